composite:
  desired:
    apiVersion: example.org/v1
    kind: XStore
    status:
      arn: arn:aws:s3:::photos
  object:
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
            f:arn: {}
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
      claimRef:
        apiVersion: example.org/v1
        kind: Store
        name: photos
        namespace: media
      resourceRefs:
      - apiVersion: iam.aws.upbound.io/v1beta1
        kind: Policy
        name: photos-03588-df3f972f1426
      - apiVersion: s3.aws.upbound.io/v1beta1
        kind: Bucket
        name: photos-03588-a9327014ccce
    status:
      conditions:
      - type: Synced
        status: "True"
        reason: ReconcileSuccess
      - type: Ready
        status: "True"
        reason: Available
      arn: arn:aws:s3:::photos
  ready: true
  connectionDetails: {}
claim:
  object:
    apiVersion: example.org/v1
    kind: Store
    metadata:
      name: photos
      namespace: media
    spec:
      region: eu-west-1
      tags:
        team: media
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
        status: "True"
        reason: Available
      arn: arn:aws:s3:::photos
resources:
- name: bucket
  status: rendered
  action: update
  ready: true
  desired:
    apiVersion: s3.aws.upbound.io/v1beta1
    kind: Bucket
    metadata:
      name: photos-03588-a9327014ccce
    spec:
      forProvider:
        region: eu-west-1
        tags:
          team: media
  object:
    apiVersion: s3.aws.upbound.io/v1beta1
    kind: Bucket
    spec:
      forProvider:
        region: eu-west-1
        tags:
          team: media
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
  unchecked: true
  diff:
  - op: remove
    path: /spec/forProvider/tags/trial
- name: policy
  status: rendered
  action: none
  ready: true
  desired:
    apiVersion: iam.aws.upbound.io/v1beta1
    kind: Policy
    metadata:
      name: photos-03588-df3f972f1426
    spec:
      forProvider:
        resource: arn:aws:s3:::photos
  object:
    apiVersion: iam.aws.upbound.io/v1beta1
    kind: Policy
    spec:
      forProvider:
        resource: arn:aws:s3:::photos
    metadata:
      generateName: photos-03588-
      name: photos-03588-df3f972f1426
      annotations:
        crossplane.io/composition-resource-name: policy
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
        apiVersion: iam.aws.upbound.io/v1beta1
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
              f:resource: {}
      - manager: provider
        operation: Apply
        apiVersion: iam.aws.upbound.io/v1beta1
        fieldsType: FieldsV1
        fieldsV1:
          f:status:
            .: {}
            f:conditions: {}
    status:
      conditions:
      - type: Ready
        status: "True"
  unchecked: true
  diff: []
environment: {}
context:
  apiextensions.crossplane.io/environment:
    apiVersion: internal.crossplane.io/v1alpha1
    kind: Environment
trace:
- step: 0
  pipelineStep: render
  resource: bucket
  pointer: /composition/spec/pipeline/0/input/resources/0/patches/0
  type: FromCompositeFieldPath
  status: applied
  reads:
  - document: source
    path: spec.region
    found: true
    value: eu-west-1
  writes:
  - document: target
    path: spec.forProvider.region
    op: add
    after: eu-west-1
- step: 1
  pipelineStep: render
  resource: bucket
  pointer: /composition/spec/pipeline/0/input/resources/0/patches/1
  type: FromCompositeFieldPath
  status: applied
  reads:
  - document: source
    path: spec.tags
    found: true
    value:
      team: media
  writes:
  - document: target
    path: spec.forProvider.tags
    op: add
    after:
      team: media
- step: 2
  pipelineStep: render
  resource: bucket
  pointer: /composition/spec/pipeline/0/input/resources/0/patches/2
  type: ToCompositeFieldPath
  status: applied
  reads:
  - document: target
    path: status.atProvider.arn
    found: true
    value: arn:aws:s3:::photos
  writes:
  - document: source
    path: status.arn
    op: add
    after: arn:aws:s3:::photos
- step: 3
  pipelineStep: render
  resource: policy
  pointer: /composition/spec/pipeline/0/input/resources/1/patches/0
  type: FromCompositeFieldPath
  status: applied
  reads:
  - document: source
    path: status.arn
    found: true
    value: arn:aws:s3:::photos
  writes:
  - document: target
    path: spec.forProvider.resource
    op: add
    after: arn:aws:s3:::photos
