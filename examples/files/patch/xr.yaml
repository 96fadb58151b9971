metadata:
  name: orders
spec:
  region: eu-west-1
  size: large
