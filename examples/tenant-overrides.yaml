# Merge a tenant's overrides into a manifest
# The overrides may change only the replicas and the app's variables. Try another image, or another container.
# POST /v1/patch?diff=true
source:
  tenant: acme
  overrides:
    spec:
      replicas: 4
      template:
        spec:
          containers:
          - name: app
            env:
            - {name: LOG_LEVEL, value: debug}
target:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: shop
  spec:
    replicas: 2
    template:
      spec:
        containers:
        - name: app
          image: shop:1.4.2
          env:
          - {name: LOG_LEVEL, value: info}
          - {name: REGION, value: eu-west-1}
spec:
  patches:
  - name: overrides
    type: StrategicMergePatch
    fromFieldPath: overrides
    allowWrites:
    - spec.replicas
    - spec.template.spec.containers.[name=app].env
  - type: Assert
    expression: target.spec.replicas in [1, 2, 3, 4, 5]
    message: a tenant has from 1 to 5 replicas
  - type: Assert
    forEach: spec.template.spec.containers[*].env[*]
    expression: "!has(target.valueFrom)"
    message: a tenant's variables cannot come from Secrets
  - fromFieldPath: tenant
    toFieldPath: metadata.labels[example.org/tenant]
