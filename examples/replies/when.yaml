target:
  spec:
    forProvider:
      skipFinalSnapshot: true
trace:
- step: 0
  pointer: /spec/patches/0
  type: FromCompositeFieldPath
  status: skipped
  code: condition_false
  message: the condition is false
  reads:
  - document: source
    path: spec.stage
    found: true
    value: dev
- step: 1
  pointer: /spec/patches/1
  type: MergePatch
  status: applied
  writes:
  - document: target
    path: spec
    op: add
    after:
      forProvider:
        skipFinalSnapshot: true
