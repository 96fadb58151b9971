apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: bucket
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: XBucket}
  mode: Pipeline
  pipeline:
  - step: patch
    functionRef: {name: function-patch-and-transform}
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      resources:
      - name: bucket
        base: {apiVersion: storage.example.org/v1, kind: Bucket}
        patches:
        - fromFieldPath: spec.location
          toFieldPath: spec.forProvider.region
          transforms:
          - type: map
            map: {EU: eu-north-1, US: us-east-2}
        - type: ToCompositeFieldPath
          fromFieldPath: status.atProvider.arn
          toFieldPath: status.arn
      - name: policy
        base: {apiVersion: storage.example.org/v1, kind: Policy}
        patches:
        - fromFieldPath: status.arn
          toFieldPath: spec.forProvider.bucketArn
          policy: {fromFieldPath: Required}
