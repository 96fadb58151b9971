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
