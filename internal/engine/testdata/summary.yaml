# A summary shows no value of any document. hunter2 stands for a secret.
path: /v1/patch?trace=summary
lacks: [hunter2]
---
- name: a conflict hides the keys of list items
  request:
    source: {apiVersion: v1, kind: Pod, spec: {containers: [{name: hunter2, image: a}]}}
    target: {apiVersion: v1, kind: Pod, spec: {containers: [{name: hunter2, image: b}]}}
    spec: [{type: ServerSideApply}]
  status: 409
  expect: {/conflicts: [{manager: before-first-apply, path: ".spec.containers[name=*].image"}]}

- name: a selector's hint hides the value that was meant
  request:
    source: {users: [{name: hunter2}]}
    target: {users: [{name: hunter2}]}
    spec:
    - {type: Set, toFieldPath: "users.[name=hutner2].role", value: x}
    - {fromFieldPath: "users.[name=hutner2].role"}
    - {fromFieldPath: "users.[name=hutner2].role", policy: {fromFieldPath: Required}}
  status: 422
  expect: {/warnings/0/code: near_miss, /warnings/2/code: near_miss, /code: blocked}

- name: a guard names an item by its position
  request:
    target: {users: [{name: hunter2, role: hunter2}]}
    allowWrites: ["users.[name=a]"]
    spec: [{type: Set, toFieldPath: "users[0].role", value: x}]
  status: 422
  contains: ["users[0].role"]

- name: a condition and an assertion show only which fields they read
  request:
    target: {a: hunter2}
    spec: [{type: Set, toFieldPath: b, value: 1, when: target.a == ''}, {type: Assert, expression: "target[target.a] == 1"}]
  status: 422
  expect: {/trace/0/reads: [{document: target, path: a, found: true}]}

- name: a strategic merge warns and fails by position
  request:
    source:
      repeats: {spec: {containers: [{name: hunter2, image: a}, {name: hunter2, image: hunter2}]}}
      keyless: {spec: {containers: [{image: hunter2}]}}
    target: {apiVersion: v1, kind: Pod, spec: {containers: []}}
    spec: [{type: StrategicMergePatch, fromFieldPath: repeats}, {type: StrategicMergePatch, fromFieldPath: keyless}]
  status: 422
  expect: {/warnings/0/code: lossy_merge}
