target:
  status:
    atProvider:
      arn: arn:aws:iam::123456789012:policy/reader
source:
  status:
    accountId: "123456789012"
trace:
- step: 0
  pointer: /spec/patches/0
  type: ToCompositeFieldPath
  status: applied
  reads:
  - document: target
    path: status.atProvider.arn
    found: true
    value: arn:aws:iam::123456789012:policy/reader
  transforms:
  - type: string
    output: "123456789012"
  writes:
  - document: source
    path: status.accountId
    op: add
    after: "123456789012"
