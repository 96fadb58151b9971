# Copy a setting from one resource into others
# A Patch as the function config runs any spec from the source item into each of the targets.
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
    replicas: 1 # enough for a laptop
functionConfig:
  apiVersion: fn.patchbay.dev/v1
  kind: Patch
  metadata:
    name: copy-replicas
  source: {kind: ConfigMap, name: environment}
  targets:
  - kind: Deployment
  spec:
    patches:
    - fromFieldPath: data.replicas
      toFieldPath: spec.replicas
      transforms:
      - type: convert
        convert: {toType: int64}
