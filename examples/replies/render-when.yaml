composite:
  desired:
    apiVersion: example.org/v1
    kind: XDatabase
  ready: false
  whyNotReady: resource "primary" does not exist yet
  connectionDetails: {}
resources:
- name: primary
  status: rendered
  ready: false
  desired:
    apiVersion: rds.aws.upbound.io/v1beta1
    kind: Instance
    spec:
      forProvider:
        allocatedStorage: 20
- name: replica
  status: skipped
  ready: false
environment: {}
context:
  apiextensions.crossplane.io/environment:
    apiVersion: internal.crossplane.io/v1alpha1
    kind: Environment
trace:
- step: 0
  pipelineStep: patch-and-transform
  resource: primary
  pointer: /composition/spec/patchSets/0/patches/0
  type: FromCompositeFieldPath
  status: applied
  reads:
  - document: source
    path: spec.storageGB
    found: true
    value: 20
  writes:
  - document: target
    path: spec.forProvider.allocatedStorage
    op: add
    after: 20
- step: 1
  pipelineStep: patch-and-transform
  resource: replica
  pointer: /composition/spec/patchSets/0/patches/0
  type: FromCompositeFieldPath
  status: skipped
  code: condition_false
  message: the condition is false
