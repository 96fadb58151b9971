# Wait for the ARN
# The Required step blocks with a 422. Give the source a status.bucketArn and it goes through.
source:
  spec:
    region: eu-west-1
target:
  apiVersion: iam.aws.upbound.io/v1beta1
  kind: Policy
spec:
  patches:
  - fromFieldPath: spec.region
    toFieldPath: metadata.labels[example.org/region]
  - fromFieldPath: status.bucketArn
    toFieldPath: spec.forProvider.policy
    policy:
      fromFieldPath: Required
    transforms:
    - type: string
      string:
        fmt: '{"Statement":[{"Effect":"Allow","Action":"s3:GetObject","Resource":"%s/*"}]}'
