composite:
  desired: {}
  ready: false
  whyNotReady: resource "instance" does not exist yet, and no step has judged its readiness, as function-auto-ready would
  connectionDetails: {}
resources:
- name: instance
  status: rendered
  ready: false
  desired:
    apiVersion: sql.example.org/v1
    kind: Instance
    metadata:
      annotations: {}
    spec:
      region: us-east-1
      version: 15.1
      tier: <no value>
  origins:
    apiVersion:
      pointer: /composition/spec/pipeline/0/input/inline/template
      line: 2
    kind:
      pointer: /composition/spec/pipeline/0/input/inline/template
      line: 3
    metadata.annotations:
      pointer: /composition/spec/pipeline/0/input/inline/template
      line: 5
    spec.region:
      pointer: /composition/spec/pipeline/0/input/inline/template
      line: 8
    spec.version:
      pointer: /composition/spec/pipeline/0/input/inline/template
      line: 9
    spec.tier:
      pointer: /composition/spec/pipeline/0/input/inline/template
      line: 10
- name: user-reader
  status: rendered
  ready: false
  desired:
    apiVersion: sql.example.org/v1
    kind: User
    metadata:
      annotations: {}
    spec:
      name: reader
  origins:
    apiVersion:
      pointer: /composition/spec/pipeline/0/input/inline/template
      line: 13
    kind:
      pointer: /composition/spec/pipeline/0/input/inline/template
      line: 14
    metadata.annotations:
      pointer: /composition/spec/pipeline/0/input/inline/template
      line: 16
    spec.name:
      pointer: /composition/spec/pipeline/0/input/inline/template
      line: 19
- name: user-writer
  status: rendered
  ready: false
  desired:
    apiVersion: sql.example.org/v1
    kind: User
    metadata:
      annotations: {}
    spec:
      name: writer
  origins:
    apiVersion:
      pointer: /composition/spec/pipeline/0/input/inline/template
      line: 13
    kind:
      pointer: /composition/spec/pipeline/0/input/inline/template
      line: 14
    metadata.annotations:
      pointer: /composition/spec/pipeline/0/input/inline/template
      line: 16
    spec.name:
      pointer: /composition/spec/pipeline/0/input/inline/template
      line: 19
environment: {}
context: {}
trace:
- step: 0
  pipelineStep: resources
  pointer: /composition/spec/pipeline/0
  type: Function
  status: applied
  reads:
  - document: observed
    path: composite.resource.spec.regoin
    found: false
    missingAt: composite.resource.spec.regoin
  - document: observed
    path: composite.resource.spec.version
    found: true
  - document: observed
    path: composite.resource.spec.tier
    found: false
    missingAt: composite.resource.spec.tier
  - document: observed
    path: composite.resource.spec.users
    found: true
  writes:
  - document: desired
    path: composite
    op: add
  - document: desired
    path: resources.instance
    op: add
  - document: desired
    path: resources.user-reader
    op: add
  - document: desired
    path: resources.user-writer
    op: add
warnings:
- code: near_miss
  message: the template reads .observed.composite.resource.spec.regoin, which is missing; did you mean region?
  pointer: /composition/spec/pipeline/0/input/inline/template
  line: 8
- code: no_value
  message: the resource "instance" has <no value> in spec.tier, because {{ $spec.tier }} is missing or null
  pointer: /composition/spec/pipeline/0/input/inline/template
  line: 10
notes:
- code: retyped
  message: the resource "instance" has a number in spec.version, though {{ $spec.version }} printed a string; pipe it through quote to keep it one
  pointer: /composition/spec/pipeline/0/input/inline/template
  line: 9
