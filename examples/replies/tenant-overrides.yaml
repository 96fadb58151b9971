target:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: shop
    labels:
      example.org/tenant: acme
  spec:
    replicas: 4
    template:
      spec:
        containers:
        - name: app
          image: shop:1.4.2
          env:
          - name: LOG_LEVEL
            value: debug
          - name: REGION
            value: eu-west-1
diff:
- op: add
  path: /metadata/labels
  value:
    example.org/tenant: acme
- op: replace
  path: /spec/replicas
  value: 4
- op: replace
  path: /spec/template/spec/containers/0/env/0/value
  value: debug
trace:
- step: 0
  name: overrides
  pointer: /spec/patches/0
  type: StrategicMergePatch
  status: applied
  reads:
  - document: source
    path: overrides
    found: true
    value:
      spec:
        replicas: 4
        template:
          spec:
            containers:
            - name: app
              env:
              - name: LOG_LEVEL
                value: debug
  writes:
  - document: target
    path: spec.replicas
    op: replace
    before: 2
    after: 4
  - document: target
    path: spec.template.spec.containers[0].env[0].value
    op: replace
    before: info
    after: debug
- step: 1
  pointer: /spec/patches/1
  type: Assert
  status: applied
- step: 2
  pointer: /spec/patches/2
  type: Assert
  status: applied
- step: 3
  pointer: /spec/patches/3
  type: FromCompositeFieldPath
  status: applied
  reads:
  - document: source
    path: tenant
    found: true
    value: acme
  writes:
  - document: target
    path: metadata.labels[example.org/tenant]
    op: add
    after: acme
