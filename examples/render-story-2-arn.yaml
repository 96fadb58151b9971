# The bucket reports its ARN, and the policy appears
# The ARN reaches the XR in one pass and the policy in the next, so this request settles. The claim's status has it too.
# POST /v1/render?settle=true
claim:
  apiVersion: example.org/v1
  kind: Store
  metadata:
    name: photos
    namespace: media
  spec:
    region: eu-west-1
    tags:
      team: media
      trial: "yes"
    resourceRef:
      apiVersion: example.org/v1
      kind: XStore
      name: photos-03588
  status:
    conditions:
    - type: Synced
      status: "True"
      reason: ReconcileSuccess
    - type: Ready
      status: "False"
      reason: Waiting
      message: Claim is waiting for composite resource to become Ready
definition:
  apiVersion: apiextensions.crossplane.io/v1
  kind: CompositeResourceDefinition
  metadata:
    name: xstores.example.org
  spec:
    group: example.org
    names:
      kind: XStore
      plural: xstores
    claimNames:
      kind: Store
      plural: stores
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
                region:
                  type: string
                tags:
                  type: object
                  additionalProperties:
                    type: string
            status:
              type: object
              properties:
                arn:
                  type: string
composition:
  apiVersion: apiextensions.crossplane.io/v1
  kind: Composition
  metadata:
    name: store
  spec:
    compositeTypeRef:
      apiVersion: example.org/v1
      kind: XStore
    mode: Pipeline
    pipeline:
    - step: render
      functionRef:
        name: function-patch-and-transform
      input:
        apiVersion: pt.fn.crossplane.io/v1beta1
        kind: Resources
        resources:
        - name: bucket
          base:
            apiVersion: s3.aws.upbound.io/v1beta1
            kind: Bucket
          patches:
          - fromFieldPath: spec.region
            toFieldPath: spec.forProvider.region
          - fromFieldPath: spec.tags
            toFieldPath: spec.forProvider.tags
          - type: ToCompositeFieldPath
            fromFieldPath: status.atProvider.arn
            toFieldPath: status.arn
        - name: policy
          base:
            apiVersion: iam.aws.upbound.io/v1beta1
            kind: Policy
          patches:
          - fromFieldPath: status.arn
            toFieldPath: spec.forProvider.resource
            policy:
              fromFieldPath: Required
composite:
  apiVersion: example.org/v1
  kind: XStore
  metadata:
    name: photos-03588
    labels:
      crossplane.io/claim-name: photos
      crossplane.io/claim-namespace: media
      crossplane.io/composite: photos-03588
    managedFields:
    - manager: apiextensions.crossplane.io/claim
      operation: Apply
      apiVersion: example.org/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            f:crossplane.io/claim-name: {}
            f:crossplane.io/claim-namespace: {}
        f:spec:
          f:claimRef:
            f:apiVersion: {}
            f:kind: {}
            f:name: {}
            f:namespace: {}
          f:region: {}
          f:tags:
            f:team: {}
            f:trial: {}
    - manager: apiextensions.crossplane.io/composite
      operation: Apply
      apiVersion: example.org/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          f:resourceRefs: {}
    - manager: apiextensions.crossplane.io/composite
      operation: Apply
      apiVersion: example.org/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:status:
          f:conditions:
            k:{"type":"Ready"}:
              .: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"Synced"}:
              .: {}
              f:reason: {}
              f:status: {}
              f:type: {}
      subresource: status
    uid: a4b7964b-59ec-8ba9-8410-43dc2b6342df
  spec:
    region: eu-west-1
    tags:
      team: media
      trial: "yes"
    claimRef:
      apiVersion: example.org/v1
      kind: Store
      name: photos
      namespace: media
    resourceRefs:
    - apiVersion: s3.aws.upbound.io/v1beta1
      kind: Bucket
      name: photos-03588-a9327014ccce
  status:
    conditions:
    - type: Synced
      status: "True"
      reason: ReconcileSuccess
    - type: Ready
      status: "False"
      reason: Creating
observed:
- apiVersion: s3.aws.upbound.io/v1beta1
  kind: Bucket
  spec:
    forProvider:
      region: eu-west-1
      tags:
        team: media
        trial: "yes"
      objectLockEnabled: false
  metadata:
    generateName: photos-03588-
    name: photos-03588-a9327014ccce
    annotations:
      crossplane.io/composition-resource-name: bucket
    labels:
      crossplane.io/claim-name: photos
      crossplane.io/claim-namespace: media
      crossplane.io/composite: photos-03588
    ownerReferences:
    - apiVersion: example.org/v1
      kind: XStore
      name: photos-03588
      uid: a4b7964b-59ec-8ba9-8410-43dc2b6342df
      controller: true
      blockOwnerDeletion: true
    managedFields:
    - manager: apiextensions.crossplane.io/composed/300e87e0b22709f9f0b374fc1f6114fac5a324f8d86de60be50631e09dd3cfa1
      operation: Apply
      apiVersion: s3.aws.upbound.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:crossplane.io/composition-resource-name: {}
          f:generateName: {}
          f:labels:
            .: {}
            f:crossplane.io/claim-name: {}
            f:crossplane.io/claim-namespace: {}
            f:crossplane.io/composite: {}
          f:ownerReferences: {}
        f:spec:
          .: {}
          f:forProvider:
            .: {}
            f:region: {}
            f:tags:
              .: {}
              f:team: {}
              f:trial: {}
    - manager: provider
      operation: Apply
      apiVersion: s3.aws.upbound.io/v1beta1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          .: {}
          f:forProvider:
            .: {}
            f:objectLockEnabled: {}
        f:status:
          .: {}
          f:atProvider:
            .: {}
            f:arn: {}
          f:conditions: {}
  status:
    atProvider:
      arn: arn:aws:s3:::photos
    conditions:
    - type: Ready
      status: "True"
