target:
  apiVersion: s3.aws.upbound.io/v1beta1
  kind: Bucket
  spec:
    forProvider:
      region: eu-west-1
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
    path: spec.forProvider.region
    op: add
    after: eu-west-1
