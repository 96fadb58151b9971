# Give an absent field a default
# The default goes through the transforms like any value.
source:
  spec: {}
spec:
  patches:
  - fromFieldPath: spec.memoryGB
    default: 2
    toFieldPath: spec.forProvider.memoryMB
    transforms:
    - type: math
      math: {multiply: 1024}
