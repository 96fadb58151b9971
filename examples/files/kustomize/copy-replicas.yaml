apiVersion: fn.patchbay.dev/v1
kind: Patch
metadata:
  name: copy-replicas
  annotations:
    config.kubernetes.io/function: |
      exec: {path: patchbay, args: [fn, --strict]}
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
