path: /v1/render?objects=false
request:
  composite: {apiVersion: example.org/v1, kind: XApp, metadata: {name: shop}, spec: {stage: prod, size: 3}}
  observed:
  - {apiVersion: x/v1, kind: Part, metadata: {name: db-1, annotations: {crossplane.io/composition-resource-name: db}}, status: {copies: 3, conditions: [{type: Ready, status: "True"}]}}
---
- name: the Ready condition decides, and the trace says so
  request:
    composition:
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input: {resources: [{name: db, base: {apiVersion: x/v1, kind: Part}, readinessChecks: [{type: NonEmpty, fieldPath: status.never}]}]}
        - step: auto
          functionRef: {name: function-auto-ready}
  expect:
    /resources/0/ready: true
    /trace/0/writes: [{document: desired, path: resources.db.ready, op: add, after: true}]

- name: a rule outranks it, and sees numbers as doubles
  request:
    composition:
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input: {resources: [{name: db, base: {apiVersion: x/v1, kind: Part}, readinessChecks: [{type: NonEmpty, fieldPath: status.never}]}]}
        - step: auto
          functionRef: {name: function-auto-ready}
          input: {celHealthCheckCustomization: {x_v1_Part: "object.status.copies / 2.0 < 1.5"}}
  expect:
    /resources/0/ready: false
  absent: [/results]

- name: a rule that fails falls through
  request:
    composition:
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input: {resources: [{name: db, base: {apiVersion: x/v1, kind: Part}, readinessChecks: [{type: NonEmpty, fieldPath: status.never}]}]}
        - step: auto
          functionRef: {name: function-auto-ready}
          input: {celHealthCheckCustomization: {x_v1_Part: "object.status.phase == 1"}}
  expect:
    /resources/0/ready: true
    /results/0/severity: Warning
    /notes/0/code: readiness_unknown
  absent: [/warnings]

- name: so does one that is not known to be boolean
  request:
    composition:
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input: {resources: [{name: db, base: {apiVersion: x/v1, kind: Part}, readinessChecks: [{type: NonEmpty, fieldPath: status.never}]}]}
        - step: auto
          functionRef: {name: function-auto-ready}
          input: {celHealthCheckCustomization: {x_v1_Part: "object.status.copies"}}
  expect:
    /resources/0/ready: true
  contains: [known to give a boolean]

- name: rules come from the context
  request:
    composition:
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input: {resources: [{name: db, base: {apiVersion: x/v1, kind: Part}, readinessChecks: [{type: NonEmpty, fieldPath: status.never}]}]}
        - step: auto
          functionRef: {name: function-auto-ready}
          input: {celHealthCheckCustomizationFrom: "[example.org/checks].rules"}
    context: {example.org/checks: {rules: {x_v1_Part: "false"}}}
  expect:
    /resources/0/ready: false

- name: and those of the input win
  request:
    composition:
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input: {resources: [{name: db, base: {apiVersion: x/v1, kind: Part}, readinessChecks: [{type: NonEmpty, fieldPath: status.never}]}]}
        - step: auto
          functionRef: {name: function-auto-ready}
          input: {celHealthCheckCustomizationFrom: "[example.org/checks].rules", celHealthCheckCustomization: {x_v1_Part: "true"}}
    context: {example.org/checks: {rules: {x_v1_Part: "false"}}}
  expect:
    /resources/0/ready: true

- name: both with no rules in the context fail
  status: 422
  request:
    composition:
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input: {resources: [{name: db, base: {apiVersion: x/v1, kind: Part}, readinessChecks: [{type: NonEmpty, fieldPath: status.never}]}]}
        - step: auto
          functionRef: {name: function-auto-ready}
          input: {celHealthCheckCustomizationFrom: "[example.org/checks].rules", celHealthCheckCustomization: {x_v1_Part: "true"}}
  expect:
    /code: function_failed

- name: what an earlier step said stays
  request:
    composition:
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input: {resources: [{name: db, base: {apiVersion: x/v1, kind: Part}, readinessChecks: [{type: NonEmpty, fieldPath: status.never}]}]}
        - step: auto
          functionRef: {name: function-auto-ready}
          input: {celHealthCheckCustomization: {x_v1_Part: "false"}}
        - step: auto-again
          functionRef: {name: function-auto-ready}
  expect:
    /resources/0/ready: false

- name: a bad ttl is refused
  status: 400
  request:
    composition:
      spec:
        pipeline:
        - step: auto
          functionRef: {name: function-auto-ready}
          input: {ttl: soon}
  expect:
    /errors/0/pointer: /composition/spec/pipeline/0/input/ttl
