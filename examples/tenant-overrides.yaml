# Merge a tenant's overrides into a manifest
# Containers and their variables merge by name. The JSON Patch then checks that the image is unchanged.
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
  - name: the image is ours
    type: JSONPatch
    patch:
    - {op: test, path: /spec/template/spec/containers/0/image, value: 'shop:1.4.2'}
  - fromFieldPath: tenant
    toFieldPath: metadata.labels[example.org/tenant]
