# A claim creates a bucket while its policy waits
# The policy needs the bucket's ARN, so it is blocked, and waitingFor names the field.
# The examples that follow send this reply's objects back.
claim:
  apiVersion: example.org/v1
  kind: Store
  metadata: {name: photos, namespace: media}
  spec:
    region: eu-west-1
    tags: {team: media, trial: "yes"}
definition:
  apiVersion: apiextensions.crossplane.io/v1
  kind: CompositeResourceDefinition
  metadata: {name: xstores.example.org}
  spec:
    group: example.org
    names: {kind: XStore, plural: xstores}
    claimNames: {kind: Store, plural: stores}
    versions:
    - name: v1
      served: true
      referenceable: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                region: {type: string}
                tags: {type: object, additionalProperties: {type: string}}
            status:
              type: object
              properties:
                arn: {type: string}
composition:
  apiVersion: apiextensions.crossplane.io/v1
  kind: Composition
  metadata: {name: store}
  spec:
    compositeTypeRef: {apiVersion: example.org/v1, kind: XStore}
    mode: Pipeline
    pipeline:
    - step: render
      functionRef: {name: function-patch-and-transform}
      input:
        apiVersion: pt.fn.crossplane.io/v1beta1
        kind: Resources
        resources:
        - name: bucket
          base: {apiVersion: s3.aws.upbound.io/v1beta1, kind: Bucket}
          patches:
          - {fromFieldPath: spec.region, toFieldPath: spec.forProvider.region}
          - {fromFieldPath: spec.tags, toFieldPath: spec.forProvider.tags}
          - {type: ToCompositeFieldPath, fromFieldPath: status.atProvider.arn, toFieldPath: status.arn}
        - name: policy
          base: {apiVersion: iam.aws.upbound.io/v1beta1, kind: Policy}
          patches:
          - fromFieldPath: status.arn
            toFieldPath: spec.forProvider.resource
            policy: {fromFieldPath: Required}
