# A classic Composition with a resource for production only
# The replica's template has a `when`, so this XR gets no replica. objects=false stops at the desired state.
# POST /v1/render?objects=false
composite:
  apiVersion: example.org/v1
  kind: XDatabase
  metadata: {name: orders}
  spec: {stage: dev, storageGB: 20}
composition:
  apiVersion: apiextensions.crossplane.io/v1
  kind: Composition
  metadata: {name: database}
  spec:
    compositeTypeRef: {apiVersion: example.org/v1, kind: XDatabase}
    patchSets:
    - name: storage
      patches:
      - {fromFieldPath: spec.storageGB, toFieldPath: spec.forProvider.allocatedStorage}
    resources:
    - name: primary
      base: {apiVersion: rds.aws.upbound.io/v1beta1, kind: Instance}
      patches:
      - {type: PatchSet, patchSetName: storage}
    - name: replica
      when: source.spec.stage == 'prod'
      base: {apiVersion: rds.aws.upbound.io/v1beta1, kind: Instance}
      patches:
      - {type: PatchSet, patchSetName: storage}
