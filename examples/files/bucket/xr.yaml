apiVersion: example.org/v1
kind: XBucket
metadata:
  name: assets
spec:
  location: EU
