apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: environment
  data:
    replicas: "3"
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: shop
  spec:
    replicas: 3
functionConfig:
  apiVersion: fn.patchbay.dev/v1
  kind: Patch
  metadata:
    name: copy-replicas
  source:
    kind: ConfigMap
    name: environment
  targets:
  - kind: Deployment
  spec:
    patches:
    - fromFieldPath: data.replicas
      toFieldPath: spec.replicas
      transforms:
      - type: convert
        convert:
          toType: int64
results:
- message: replaced the value
  severity: info
  resourceRef:
    apiVersion: apps/v1
    kind: Deployment
    name: shop
  field:
    path: spec.replicas
    currentValue: 1
    proposedValue: 3
