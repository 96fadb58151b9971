target:
  apiVersion: rds.aws.upbound.io/v1beta1
  kind: Instance
  spec:
    forProvider:
      engine: postgres
      instanceClass: db.m6g.xlarge
      allocatedStorage: 20
  metadata:
    annotations:
      crossplane.io/external-name: orders-eu-west-1
trace:
- step: 0
  pointer: /spec/patches/0
  type: FromCompositeFieldPath
  status: applied
  reads:
  - document: source
    path: spec.size
    found: true
    value: large
  transforms:
  - type: map
    output: m6g.xlarge
  - type: string
    output: db.m6g.xlarge
  writes:
  - document: target
    path: spec.forProvider.instanceClass
    op: replace
    before: db.t3.micro
    after: db.m6g.xlarge
- step: 1
  pointer: /spec/patches/1
  type: FromCompositeFieldPath
  status: skipped
  code: source_missing
  message: the source has no spec.regoin; did you mean spec.region?
  reads:
  - document: source
    path: spec.regoin
    found: false
    missingAt: spec.regoin
- step: 2
  pointer: /spec/patches/2
  type: FromCompositeFieldPath
  status: applied
  reads:
  - document: source
    path: spec.storageGB
    found: true
    value: 20
  writes:
  - document: target
    path: spec.forProvider.allocatedStorage
    op: add
    after: 20
- step: 3
  pointer: /spec/patches/3
  type: CombineFromComposite
  status: applied
  reads:
  - document: source
    path: metadata.name
    found: true
    value: orders
  - document: source
    path: spec.region
    found: true
    value: eu-west-1
  writes:
  - document: target
    path: metadata.annotations[crossplane.io/external-name]
    op: add
    after: orders-eu-west-1
warnings:
- code: near_miss
  message: the source has no spec.regoin; did you mean spec.region?
  pointer: /spec/patches/1
  related:
  - relation: field
    pointer: /spec/patches/1/fromFieldPath
