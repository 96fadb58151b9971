apiVersion: example.org/v1
kind: XDatabase
metadata:
  name: orders
spec:
  region: eu-north-1
  version: "15.10"
  users: [reader, writer]
