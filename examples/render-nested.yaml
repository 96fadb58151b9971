# An XR that composes another XR
# The shop's storage is an XR too, with a Composition of its own. The region goes down two levels to the bucket.
# POST /v1/render?objects=false&trace=summary
composite:
  apiVersion: example.org/v1
  kind: XShop
  metadata: {name: books}
  spec: {region: eu-north-1}
composition:
  apiVersion: apiextensions.crossplane.io/v1
  kind: Composition
  metadata: {name: shop}
  spec:
    compositeTypeRef: {apiVersion: example.org/v1, kind: XShop}
    resources:
    - name: storage
      base: {apiVersion: example.org/v1, kind: XStorage}
      patches:
      - fromFieldPath: spec.region
        toFieldPath: spec.location
    - name: app
      base: {apiVersion: run.example.org/v1, kind: App}
      patches:
      - fromFieldPath: spec.region
compositions:
- apiVersion: apiextensions.crossplane.io/v1
  kind: Composition
  metadata: {name: storage}
  spec:
    compositeTypeRef: {apiVersion: example.org/v1, kind: XStorage}
    resources:
    - name: bucket
      base: {apiVersion: s3.example.org/v1, kind: Bucket}
      patches:
      - fromFieldPath: spec.location
        toFieldPath: spec.forProvider.region
      - type: ToCompositeFieldPath
        fromFieldPath: status.atProvider.arn
        toFieldPath: status.arn
    - name: policy
      base: {apiVersion: iam.example.org/v1, kind: Policy}
      patches:
      - fromFieldPath: status.arn
        toFieldPath: spec.forProvider.resource
        policy: {fromFieldPath: Required}
