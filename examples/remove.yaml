# Remove a variable from every container
# Remove takes all that its path names. Where there is nothing, it makes nothing.
target:
  containers:
  - name: app
    env:
    - {name: DEBUG, value: "1"}
    - {name: REGION, value: eu-west-1}
  - name: proxy
spec:
- type: Remove
  fieldPath: containers[*].env.[name=DEBUG]
