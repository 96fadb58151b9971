request:
  composite: {apiVersion: example.org/v1, kind: XApp, metadata: {name: shop}}
  observed:
  - apiVersion: x/v1
    kind: A
    metadata: {name: a-1, annotations: {crossplane.io/composition-resource-name: a}}
    status: {id: "", phase: Up, nodes: 3.0, healthy: true, degraded: false, conditions: [{type: Healthy, status: "True"}]}
---
- name: with no checks the Ready condition counts
  request:
    input: {resources: [{name: a, base: {apiVersion: x/v1, kind: A}}]}
  expect:
    /resources/0/ready: false
    /composite/object/status/conditions/1: {type: Ready, status: "False", reason: Creating, message: "Unready resources: a"}

- name: every kind of check passes
  request:
    input:
      resources:
      - name: a
        base: {apiVersion: x/v1, kind: A}
        readinessChecks:
        - {type: None}
        - {type: NonEmpty, fieldPath: status.id}
        - {type: MatchString, fieldPath: status.phase, matchString: Up}
        - {type: MatchInteger, fieldPath: status.nodes, matchInteger: 3}
        - {type: MatchTrue, fieldPath: status.healthy}
        - {type: MatchFalse, fieldPath: status.degraded}
        - {type: MatchCondition, matchCondition: {type: Healthy}}
        - {type: MatchCondition, matchCondition: {type: Other, status: Unknown}}
  expect: {/resources/0/ready: true, /composite/ready: true}

- name: one check that fails is enough
  request:
    input:
      resources:
      - {name: a, base: {apiVersion: x/v1, kind: A}, readinessChecks: [{type: None}, {type: MatchTrue, fieldPath: status.degraded}]}
  expect: {/resources/0/ready: false}

- name: a missing field is not false
  request:
    input: {resources: [{name: a, base: {apiVersion: x/v1, kind: A}, readinessChecks: [{type: MatchFalse, fieldPath: status.other}]}]}
  expect: {/resources/0/ready: false}

- name: a field of another type is a warning
  request:
    input: {resources: [{name: a, base: {apiVersion: x/v1, kind: A}, readinessChecks: [{type: MatchTrue, fieldPath: status.phase}]}]}
  expect: {/resources/0/ready: false}
  warnings: [readiness_unknown]

- name: None needs an observed resource
  request:
    input: {resources: [{name: b, base: {apiVersion: x/v1, kind: A}, readinessChecks: [{type: None}]}]}
  expect: {/resources/name=b/ready: false}

- name: a later template decides again
  request:
    input: {resources: [{name: a, base: {apiVersion: x/v1, kind: A}, readinessChecks: [{type: None}]}, {name: a}]}
  expect: {/resources/0/ready: false}
