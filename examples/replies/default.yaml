target:
  spec:
    forProvider:
      memoryMB: 2048
trace:
- step: 0
  pointer: /spec/patches/0
  type: FromCompositeFieldPath
  status: applied
  reads:
  - document: source
    path: spec.memoryGB
    found: false
    missingAt: spec.memoryGB
    default: 2
  transforms:
  - type: math
    output: 2048
  writes:
  - document: target
    path: spec.forProvider.memoryMB
    op: add
    after: 2048
