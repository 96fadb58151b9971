# Take an account id from a policy ARN
# The trace shows the value after each transform.
source: {}
target:
  status:
    atProvider:
      arn: arn:aws:iam::123456789012:policy/reader
spec:
  patches:
  - type: ToCompositeFieldPath
    fromFieldPath: status.atProvider.arn
    toFieldPath: status.accountId
    transforms:
    - type: string
      string:
        type: Regexp
        regexp:
          match: '^arn:aws:iam::(\d+):'
          group: 1
