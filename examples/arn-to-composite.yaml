# Copy the bucket's ARN back
# A To... step reads the target and writes the source, so the reply holds the source too.
source:
  spec:
    region: eu-west-1
target:
  apiVersion: s3.aws.upbound.io/v1beta1
  kind: Bucket
  status:
    atProvider:
      arn: arn:aws:s3:::logs
spec:
  patches:
  - type: ToCompositeFieldPath
    fromFieldPath: status.atProvider.arn
    toFieldPath: status.bucketArn
