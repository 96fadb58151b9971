target:
  apiVersion: s3.aws.upbound.io/v1beta1
  kind: Bucket
  status:
    atProvider:
      arn: arn:aws:s3:::logs
source:
  spec:
    region: eu-west-1
  status:
    bucketArn: arn:aws:s3:::logs
trace:
- step: 0
  pointer: /spec/patches/0
  type: ToCompositeFieldPath
  status: applied
  reads:
  - document: target
    path: status.atProvider.arn
    found: true
    value: arn:aws:s3:::logs
  writes:
  - document: source
    path: status.bucketArn
    op: add
    after: arn:aws:s3:::logs
