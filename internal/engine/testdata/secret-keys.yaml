# A key that an expression makes from a secret is secret in the paths that later steps find.

- name: a wildcard, a forEach and a search
  path: /v1/patch?changes=true
  request:
    source: &secret {apiVersion: v1, kind: Secret, stringData: {p: hunter2}}
    spec:
    - &make {type: Set, toFieldPath: m, expression: "{source.stringData.p: {'a': 'x'}}"}
    - {type: Set, toFieldPath: "m[*].b", value: 1}
    - {fromFieldPath: kind, toFieldPath: c, forEach: "m[*]"}
    - {type: SearchReplace, byValue: x, putValue: z}
    - {type: Remove, fieldPath: "m[*]"}
  expect: {/target: {m: {}}}
  lacks: [hunter2]

- name: and a failure
  request:
    source: *secret
    spec: [*make, {type: Assert, forEach: "m[*]", expression: "target.a == 'y'"}]
  status: 422
  lacks: [hunter2]

- name: a hint
  request:
    source: *secret
    spec: [*make, {type: Remove, fieldPath: m.hunted2}, {type: Remove, fieldPath: m.a}, {type: Remove, fieldPath: m}]
  expect: {/warnings/0/code: near_miss}
  lacks: [hunter2]

- name: a guard
  request:
    source: *secret
    allowWrites: [m.b]
    spec: [*make]
  status: 422
  expect: {/errors/0/path: m.(secret)}
  lacks: [hunter2]

- name: but not a key that the guard names
  request:
    target: {db: {password: old}}
    redact: [db]
    denyWrites: [db.password]
    spec: [{type: Set, toFieldPath: db.password, value: new}]
  status: 422
  expect: {/errors/0/path: db.password}
