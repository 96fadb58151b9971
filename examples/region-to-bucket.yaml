# Copy a region to a bucket
# The source plays the composite and the target the composed resource.
source:
  spec:
    region: eu-west-1
target:
  apiVersion: s3.aws.upbound.io/v1beta1
  kind: Bucket
spec:
  patches:
  - type: FromCompositeFieldPath
    fromFieldPath: spec.region
    toFieldPath: spec.forProvider.region
