apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: store
  labels: {cloud: one}
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: XStore}
  mode: Pipeline
  pipeline:
  - step: patch
    functionRef: {name: function-patch-and-transform}
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      resources:
      - name: bucket
        base:
          apiVersion: cloud.example.org/v1
          kind: Bucket
          spec:
            private: true
            tier: cold
        patches:
        - fromFieldPath: spec.region
          toFieldPath: spec.region
          transforms:
          - type: map
            map:
              eu: eu-west-1
              us: us-east-2
        - fromFieldPath: spec.size
          toFieldPath: spec.size
      - name: policy
        base:
          apiVersion: cloud.example.org/v1
          kind: Policy
          spec: {effect: allow}
        patches:
        - fromFieldPath: status.arn
          toFieldPath: spec.arn
          policy: {fromFieldPath: Required}
