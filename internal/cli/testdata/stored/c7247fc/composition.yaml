apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: store}
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: XStore}
  mode: Pipeline
  pipeline:
  - step: outside
    functionRef: {name: function-elsewhere}
    input:
      kind: Resources
      resources:
      - name: bucket
        base: {apiVersion: cloud.example.org/v1, kind: Bucket, spec: {zones: [a, b], version: "1.10"}}
        patches:
        - {fromFieldPath: spec.region, toFieldPath: spec.region}
  - step: patch
    functionRef: {name: function-patch-and-transform}
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      environment:
        patches:
        - {fromFieldPath: spec.region, toFieldPath: region}
        - {type: ToCompositeFieldPath, fromFieldPath: region, toFieldPath: status.region}
      resources:
      - name: policy
        base: {apiVersion: cloud.example.org/v1, kind: Policy}
        patches:
        - {fromFieldPath: status.arn, toFieldPath: spec.arn, policy: {fromFieldPath: Required}}
