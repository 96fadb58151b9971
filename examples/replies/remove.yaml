target:
  containers:
  - name: app
    env:
    - name: REGION
      value: eu-west-1
  - name: proxy
trace:
- step: 0
  pointer: /spec/0
  type: Remove
  status: applied
  writes:
  - document: target
    path: containers[0].env[0]
    op: remove
    before:
      name: DEBUG
      value: "1"
