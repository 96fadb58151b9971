path: /v1/render?objects=false
request:
  composite: {apiVersion: example.org/v1, kind: XApp, metadata: {name: shop}, spec: {stage: prod, size: 3}}
---
- name: a resource waits for the first that is not ready
  request:
    composition:
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input: {resources: [{name: db, base: {apiVersion: x/v1, kind: Part}}, {name: user-a, base: {apiVersion: x/v1, kind: Part}}, {name: user-b, base: {apiVersion: x/v1, kind: Part}}, {name: app, base: {apiVersion: x/v1, kind: Part}}]}
        - step: sequencer
          functionRef: {name: function-sequencer}
          input: {rules: [{sequence: [db, user-.*, app]}]}
    observed:
    - {apiVersion: x/v1, kind: Part, metadata: {name: db-1, annotations: {crossplane.io/composition-resource-name: db}}, status: {conditions: [{type: Ready, status: "True"}]}}
    - {apiVersion: x/v1, kind: Part, metadata: {name: user-a-1, annotations: {crossplane.io/composition-resource-name: user-a}}, status: {conditions: [{type: Ready, status: "True"}]}}
  expect:
    /resources/name=user-b/status: rendered
    /resources/name=app/status: blocked
    /resources/name=app/waitingFor: {resource: user-b}
    /results/0/message: Delaying creation of resource(s) matching "app" because "user-.*" is not fully ready (1 of 2)

- name: it waits for one that nothing makes
  request:
    composition:
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input: {resources: [{name: db-2, base: {apiVersion: x/v1, kind: Part}}, {name: app, base: {apiVersion: x/v1, kind: Part}}]}
        - step: sequencer
          functionRef: {name: function-sequencer}
          input: {rules: [{sequence: [db, app]}]}
  expect:
    /resources/name=app/waitingFor: {resource: db}
  contains: [does not exist yet]

- name: what exists is never held back
  request:
    composition:
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input: {resources: [{name: db, base: {apiVersion: x/v1, kind: Part}}, {name: app-a, base: {apiVersion: x/v1, kind: Part}}, {name: app-b, base: {apiVersion: x/v1, kind: Part}}]}
        - step: sequencer
          functionRef: {name: function-sequencer}
          input: {rules: [{sequence: [db, app-.]}]}
    observed:
    - {apiVersion: x/v1, kind: Part, metadata: {name: app-a-1, annotations: {crossplane.io/composition-resource-name: app-a}}, status: {conditions: [{type: Ready, status: "True"}]}}
  expect:
    /resources/name=app-a/status: rendered
    /resources/name=app-b/status: blocked

- name: an expression with an anchor gets no other
  request:
    composition:
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input: {resources: [{name: db, base: {apiVersion: x/v1, kind: Part}}, {name: apple, base: {apiVersion: x/v1, kind: Part}}]}
        - step: sequencer
          functionRef: {name: function-sequencer}
          input: {rules: [{sequence: [db, ^app]}]}
  expect:
    /resources/name=apple/status: blocked

- name: a false condition turns a rule off
  request:
    composition:
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input: {resources: [{name: db, base: {apiVersion: x/v1, kind: Part}}, {name: app, base: {apiVersion: x/v1, kind: Part}}]}
        - step: sequencer
          functionRef: {name: function-sequencer}
          input: {rules: [{sequence: [db, app], condition: "observed.composite.resource.spec.size > 3.0 || context.on"}]}
    context: {"on": false}
  expect:
    /resources/name=app/status: rendered
  contains: [evaluated to false]

- name: a condition that cannot be evaluated fails
  status: 422
  request:
    composition:
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input: {resources: [{name: db, base: {apiVersion: x/v1, kind: Part}}, {name: app, base: {apiVersion: x/v1, kind: Part}}]}
        - step: sequencer
          functionRef: {name: function-sequencer}
          input: {rules: [{sequence: [db, app], condition: context.absent}]}
  expect:
    /code: function_failed
    /errors/0/pointer: /composition/spec/pipeline/1

- name: Usages order the deletion
  request:
    composition:
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input: {resources: [{name: db, base: {apiVersion: x/v1, kind: Part}}, {name: app, base: {apiVersion: x/v1, kind: Part}}]}
        - step: sequencer
          functionRef: {name: function-sequencer}
          input: {enableDeletionSequencing: true, rules: [{sequence: [db, app], deleteOnly: true}]}
    observed:
    - {apiVersion: x/v1, kind: Part, metadata: {name: db-1, namespace: a, annotations: {crossplane.io/composition-resource-name: db}}, status: {conditions: [{type: Ready, status: "True"}]}}
    - {apiVersion: x/v1, kind: Part, metadata: {name: app-1, annotations: {crossplane.io/composition-resource-name: app}}, status: {conditions: [{type: Ready, status: "True"}]}}
  expect:
    /resources/name=app-db-usage/ready: true
    /resources/name=app-db-usage/desired:
      apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      metadata: {name: part-app-1-part-db-1-47d48d-dependency, namespace: a}
      spec:
        by: {apiVersion: x/v1, kind: Part, resourceRef: {name: app-1}}
        of: {apiVersion: x/v1, kind: Part, resourceRef: {name: db-1}}
        reason: dependency
        replayDeletion: false

- name: createOnly makes no Usage
  request:
    composition:
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input: {resources: [{name: db, base: {apiVersion: x/v1, kind: Part}}, {name: app, base: {apiVersion: x/v1, kind: Part}}]}
        - step: sequencer
          functionRef: {name: function-sequencer}
          input: {enableDeletionSequencing: true, rules: [{sequence: [db, app], createOnly: true}]}
    observed:
    - {apiVersion: x/v1, kind: Part, metadata: {name: db-1, annotations: {crossplane.io/composition-resource-name: db}}, status: {conditions: [{type: Ready, status: "True"}]}}
    - {apiVersion: x/v1, kind: Part, metadata: {name: app-1, annotations: {crossplane.io/composition-resource-name: app}}, status: {conditions: [{type: Ready, status: "True"}]}}
  absent: [/resources/2]

- name: both flags are refused
  status: 400
  request:
    composition:
      spec:
        pipeline:
        - step: sequencer
          functionRef: {name: function-sequencer}
          input: {rules: [{sequence: [a], createOnly: true, deleteOnly: true}]}
  expect:
    /errors/0/pointer: /composition/spec/pipeline/0/input/rules/0/deleteOnly

- name: what is held back keeps the XR from being ready only if the input says so
  request:
    composition:
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input: {resources: [{name: app, base: {apiVersion: x/v1, kind: Part}}]}
        - step: sequencer
          functionRef: {name: function-sequencer}
          input: {rules: [{sequence: [db, app]}]}
  expect:
    /composite/ready: true

- name: resetCompositeReadiness says so
  request:
    composition:
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input: {resources: [{name: app, base: {apiVersion: x/v1, kind: Part}}]}
        - step: sequencer
          functionRef: {name: function-sequencer}
          input: {resetCompositeReadiness: true, rules: [{sequence: [db, app]}]}
  expect:
    /composite/ready: false
