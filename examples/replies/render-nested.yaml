composite:
  desired:
    apiVersion: example.org/v1
    kind: XShop
  ready: false
  whyNotReady: resource "storage" is an XR that is not ready
  connectionDetails: {}
resources:
- name: storage
  status: rendered
  ready: false
  desired:
    apiVersion: example.org/v1
    kind: XStorage
    spec:
      location: eu-north-1
  unchecked: true
  children:
    composite:
      desired:
        apiVersion: example.org/v1
        kind: XStorage
      ready: false
      whyNotReady: resource "policy" waits for status.arn
      connectionDetails: {}
    resources:
    - name: bucket
      status: rendered
      ready: false
      desired:
        apiVersion: s3.example.org/v1
        kind: Bucket
        spec:
          forProvider:
            region: eu-north-1
    - name: policy
      status: blocked
      ready: false
      waitingFor:
        document: source
        path: status.arn
- name: app
  status: rendered
  ready: false
  desired:
    apiVersion: run.example.org/v1
    kind: App
    spec:
      region: eu-north-1
environment: {}
context:
  apiextensions.crossplane.io/environment:
    apiVersion: internal.crossplane.io/v1alpha1
    kind: Environment
results:
- pipelineStep: patch-and-transform
  severity: Warning
  message: "not adding new composed resource \"policy\" to desired state because \"FromCompositeFieldPath\" patch at index 0 has 'policy.fromFieldPath: Required': status: no such field"
trace:
- step: 0
  pipelineStep: patch-and-transform
  resource: storage
  pointer: /composition/spec/resources/0/patches/0
  type: FromCompositeFieldPath
  status: applied
  reads:
  - document: source
    path: spec.region
    found: true
  writes:
  - document: target
    path: spec.location
    op: add
- step: 1
  pipelineStep: patch-and-transform
  resource: app
  pointer: /composition/spec/resources/1/patches/0
  type: FromCompositeFieldPath
  status: applied
  reads:
  - document: source
    path: spec.region
    found: true
  writes:
  - document: target
    path: spec.region
    op: add
- step: 2
  pipelineStep: patch-and-transform
  resource: bucket
  nestedIn:
  - storage
  pointer: /compositions/0/spec/resources/0/patches/0
  type: FromCompositeFieldPath
  status: applied
  reads:
  - document: source
    path: spec.location
    found: true
  writes:
  - document: target
    path: spec.forProvider.region
    op: add
- step: 3
  pipelineStep: patch-and-transform
  resource: bucket
  nestedIn:
  - storage
  pointer: /compositions/0/spec/resources/0/patches/1
  type: ToCompositeFieldPath
  status: skipped
  code: not_observed
  message: the resource does not exist yet, so there is nothing to read
- step: 4
  pipelineStep: patch-and-transform
  resource: policy
  nestedIn:
  - storage
  pointer: /compositions/0/spec/resources/1/patches/0
  type: FromCompositeFieldPath
  status: blocked
  code: source_missing
  message: the step is Required, and the source has no status.arn
  reads:
  - document: source
    path: status.arn
    found: false
    missingAt: status
