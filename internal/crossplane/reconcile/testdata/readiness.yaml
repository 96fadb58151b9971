composite: {apiVersion: example.org/v1, kind: XApp, metadata: {name: shop}}
observed:
- apiVersion: x/v1
  kind: A
  metadata: {name: a-1, annotations: {crossplane.io/composition-resource-name: a}}
  status: {id: "", phase: Up, nodes: 3.0, healthy: true, degraded: false, conditions: [{type: Healthy, status: "True"}]}
---
name: with no checks the Ready condition counts
input: {resources: [{name: a, base: {apiVersion: x/v1, kind: A}}]}
want:
  /resources/0/ready: false
  /composite/object/status/conditions/1: {type: Ready, status: "False", reason: Creating, message: "Unready resources: a"}
---
name: every kind of check passes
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
want: {/resources/0/ready: true, /composite/ready: true}
---
name: one check that fails is enough
input:
  resources:
  - {name: a, base: {apiVersion: x/v1, kind: A}, readinessChecks: [{type: None}, {type: MatchTrue, fieldPath: status.degraded}]}
want: {/resources/0/ready: false}
---
name: a missing field is not false
input: {resources: [{name: a, base: {apiVersion: x/v1, kind: A}, readinessChecks: [{type: MatchFalse, fieldPath: status.other}]}]}
want: {/resources/0/ready: false}
---
name: a field of another type is a warning
input: {resources: [{name: a, base: {apiVersion: x/v1, kind: A}, readinessChecks: [{type: MatchTrue, fieldPath: status.phase}]}]}
want: {/resources/0/ready: false}
warnings: [readiness_unknown]
---
name: None needs an observed resource
input: {resources: [{name: b, base: {apiVersion: x/v1, kind: A}, readinessChecks: [{type: None}]}]}
want: {/resources/name=b/ready: false}
---
name: a later template decides again
input: {resources: [{name: a, base: {apiVersion: x/v1, kind: A}, readinessChecks: [{type: None}]}, {name: a}]}
want: {/resources/0/ready: false}
