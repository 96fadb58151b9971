# Secrets that stand where a path or a kind does not plainly say so.

- name: the items of a SecretList need not say their kind
  path: &changes /v1/patch?changes=true
  request:
    targetText: "apiVersion: v1\nkind: SecretList\nitems: [{data: {p: old}}]\n"
    spec: [{type: Set, toFieldPath: data.p, value: new}]
  expect: &hidden {/changes/0/before: (secret), /changes/0/after: (secret), /trace/0/writes/0/before: (secret)}

- name: redact hides a path that misses only by its form
  path: *changes
  request:
    target: {a: [{p: old}], b: [{p: old}, {p: old}], c: {x.y: old}}
    redact: [a.p, b.1.p, c.x.y]
    spec: [{type: SearchReplace, byValue: old, putValue: new}]
  expect:
    /changes:
    - {op: replace, path: "a[0].p", before: (secret), after: (secret), step: 0}
    - {op: replace, path: "b[0].p", before: old, after: new, step: 0}
    - {op: replace, path: "b[1].p", before: (secret), after: (secret), step: 0}
    - {op: replace, path: "c[x.y]", before: (secret), after: (secret), step: 0}

- name: and holds in each item of a List that is patched whole
  path: *changes
  request:
    target: {apiVersion: v1, kind: List, items: [{kind: A, p: old}]}
    redact: [p]
    spec: [{type: Set, toFieldPath: "items[0].p", value: new}]
  expect: *hidden

- name: a value that is moved into a secret is hidden where it was
  path: *changes
  request:
    target: {kind: Secret, p: old, q: plain}
    spec: [{type: Move, fromFieldPath: p, toFieldPath: stringData.p}, {type: Remove, fieldPath: q}]
  expect: {/changes/0/before: (secret), /changes/1/before: plain}

- name: so is the old text of a string with a secret inside
  path: *changes
  request:
    target: {values: "password: old\nsize: 1\n"}
    redact: [password]
    spec: [{type: Set, within: {fieldPath: values}, toFieldPath: size, value: 2}]
  expect: {/changes/0/before: (secret), /changes/0/after: (secret)}

- name: a merge that fails hides what was meant for a secret
  request:
    source: {base: {stringData: {p: first}}, edited: {stringData: {p: second}, type: Opaque}}
    target: &secret {kind: Secret, stringData: {p: old}}
    spec: [{type: ThreeWayMerge, baseFieldPath: base, fromFieldPath: edited}]
  status: 409
  expect:
    /trace/0/reads/0/value: {stringData: {p: (secret)}}
    /trace/0/reads/1/value: {stringData: {p: (secret)}, type: Opaque}

- name: and so does a JSON Patch
  request:
    source: [{op: test, path: /stringData/p, value: first}, {op: replace, path: /stringData/p, value: second}]
    target: *secret
    spec: [{type: JSONPatch}]
  status: 422
  expect: {/trace/0/reads/0/value/0/value: (secret), /trace/0/reads/0/value/1/value: (secret)}

- name: and a copy to a selector
  request:
    source: {p: hunter2}
    target: {env: []}
    redact: ["env.[name=P].value"]
    spec: [{fromFieldPath: p, toFieldPath: "env.[name=P].value", transforms: &fails [{type: convert, convert: {toType: int}}]}]
  status: 422
  lacks: [hunter2]

- name: to a wildcard
  request:
    source: {p: hunter2}
    target: *secret
    spec: [{fromFieldPath: p, toFieldPath: "stringData[*]", transforms: *fails}]
  status: 422
  lacks: [hunter2]

- name: and to a Secret's whole data
  request:
    source: {p: {a: hunter2}}
    target: *secret
    spec: [{fromFieldPath: p, toFieldPath: stringData, transforms: *fails}]
  status: 422
  lacks: [hunter2]

- name: but not a copy to another item
  request:
    source: {p: plain}
    target: {env: []}
    redact: ["env.[name=P].value"]
    spec: [{fromFieldPath: p, toFieldPath: "env.[name=Q].value", transforms: *fails}]
  status: 422
  expect: {/trace/0/reads/0/value: plain}

- name: what goes into a secret is hidden from the steps that only look at it
  request:
    source: {db: {p: hunter2, user: app}}
    target: *secret
    spec:
    - {type: Set, when: size(source.db.p) < 3, toFieldPath: weak, value: true}
    - {fromFieldPath: db.p, toFieldPath: stringData.p}
    - {type: Assert, expression: size(source.db) == 3}
  status: 422
  expect: {/trace/0/reads/0/value: (secret), /trace/2/reads/0/value: {p: (secret), user: app}}

- name: and where a JSON Patch has parked it
  request:
    target: *secret
    spec: [{type: JSONPatch, patch: [{op: add, path: /p, value: hunter2}, {op: move, from: /p, path: /stringData/p}]}]
  expect: {/trace/0/writes/0/after: (secret)}

- name: a violation names the keys that the schema declares, and none that is made from a secret
  request:
    source: {kind: Secret, stringData: {p: hunter2}}
    schemas: {target: {properties: {m: {properties: {a: {type: integer}}, additionalProperties: {type: integer}, required: [b]}}}}
    spec: [{type: Set, toFieldPath: m, expression: "{'a': 'x', source.stringData.p: 'x'}"}]
  status: 422
  expect:
    /errors/0/pointer: /target/m/a
    /errors/1/pointer: /target/m/b
    /errors/2/pointer: /target/m/(secret)
    /errors/2/message: m.(secret) must be an integer, not a string (written by the step at /spec/0)
