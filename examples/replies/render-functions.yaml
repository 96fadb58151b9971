composite:
  desired:
    apiVersion: example.org/v1
    kind: XShop
  ready: false
  whyNotReady: resource "database" does not exist yet
  connectionDetails: {}
resources:
- name: database
  status: rendered
  ready: false
  desired:
    apiVersion: sql.example.org/v1
    kind: Database
    spec:
      region: eu-north-1
  origins:
    apiVersion:
      pointer: /composition/spec/pipeline/1/input/resources/0/base
    kind:
      pointer: /composition/spec/pipeline/1/input/resources/0/base
    spec.region:
      pointer: /composition/spec/pipeline/1/input/resources/0/patches/0
- name: app
  status: blocked
  ready: false
  waitingFor:
    resource: database
environment:
  region: eu-north-1
context:
  apiextensions.crossplane.io/environment:
    region: eu-north-1
    apiVersion: internal.crossplane.io/v1alpha1
    kind: Environment
results:
- pipelineStep: order
  severity: Normal
  message: Delaying creation of resource(s) matching "app" because "database" is not fully ready (0 of 1)
trace:
- step: 0
  pipelineStep: environment
  pointer: /composition/spec/pipeline/0
  type: Function
  status: applied
  reads:
  - document: observed
    path: composite.resource.spec.stage
    found: true
- step: 1
  pipelineStep: environment
  pointer: /composition/spec/pipeline/0
  type: Function
  status: applied
  reads:
  - document: requiredResources
    path: environment-config-0
    found: true
  - document: observed
    path: composite.resource.spec.stage
    found: true
  writes:
  - document: context
    path: "[apiextensions.crossplane.io/environment]"
    op: add
- step: 2
  pipelineStep: resources
  resource: database
  pointer: /composition/spec/pipeline/1/input/resources/0/patches/0
  type: FromEnvironmentFieldPath
  status: applied
  reads:
  - document: environment
    path: region
    found: true
  writes:
  - document: target
    path: spec.region
    op: add
- step: 3
  pipelineStep: order
  pointer: /composition/spec/pipeline/2
  type: Function
  status: applied
  writes:
  - document: desired
    path: resources.app
    op: remove
