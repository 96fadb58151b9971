apiVersion: storage.example.org/v1
kind: Bucket
metadata:
  name: assets-x7k2p
  generateName: assets-
  annotations:
    crossplane.io/composition-resource-name: bucket
  labels:
    crossplane.io/composite: assets
  ownerReferences:
  - apiVersion: example.org/v1
    kind: XBucket
    name: assets
    uid: 0b7e3f52-6c1d-4a57-9d0e-2f4b8c6a1e93
    controller: true
    blockOwnerDeletion: true
  managedFields:
  - manager: provider
    operation: Update
    apiVersion: storage.example.org/v1
    fieldsType: FieldsV1
    fieldsV1: {f:status: {f:atProvider: {f:arn: {}}}}
spec:
  forProvider:
    region: eu-west-1
status:
  atProvider:
    arn: arn:aws:s3:::assets-x7k2p
