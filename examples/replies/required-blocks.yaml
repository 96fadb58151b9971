type: about:blank
title: Unprocessable Entity
status: 422
detail: "/spec/patches/1: the step is Required, and the source has no status.bucketArn"
code: blocked
errors:
- pointer: /spec/patches/1
  message: the step is Required, and the source has no status.bucketArn
  related:
  - relation: field
    pointer: /spec/patches/1/fromFieldPath
trace:
- step: 0
  pointer: /spec/patches/0
  type: FromCompositeFieldPath
  status: applied
  reads:
  - document: source
    path: spec.region
    found: true
    value: eu-west-1
  writes:
  - document: target
    path: metadata.labels[example.org/region]
    op: add
    after: eu-west-1
- step: 1
  pointer: /spec/patches/1
  type: FromCompositeFieldPath
  status: blocked
  code: source_missing
  message: the step is Required, and the source has no status.bucketArn
  reads:
  - document: source
    path: status.bucketArn
    found: false
    missingAt: status
