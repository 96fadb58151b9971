# JSONPatch (RFC 6902) and MergePatch (RFC 7386).

- name: each operation reports its writes
  request:
    target: {l: [a, c], m: {k: 1}, old: x}
    spec:
    - type: JSONPatch
      patch:
      - {op: add, path: /l/1, value: b}
      - {op: add, path: /l/-, value: d}
      - {op: replace, path: /m/k, value: null}
      - {op: move, from: /old, path: /a~1b~0}
      - {op: copy, from: /l/0, path: /first, ignored: true}
      - {op: test, path: /l, value: [a, b, c, d]}
      - {op: remove, path: /l/0}
  expect:
    /target: {l: [b, c, d], m: {k: null}, a/b~: x, first: a}
    /trace/0/writes:
    - {document: target, path: "l[1]", op: add, after: b}
    - {document: target, path: "l[3]", op: add, after: d}
    - {document: target, path: m.k, op: replace, before: 1, after: null}
    - {document: target, path: old, op: remove, before: x}
    - {document: target, path: a/b~, op: add, after: x}
    - {document: target, path: first, op: add, after: a}
    - {document: target, path: "l[0]", op: remove, before: a}

- name: the whole document is replaced
  request: {target: {a: 1}, spec: [{type: JSONPatch, patch: [{op: replace, path: "", value: [1]}]}]}
  expect: {/target: [1]}

- name: a test compares numbers by value
  text: '{"target": {"n": 1.0}, "spec": [{"type": "JSONPatch", "patch": [{"op": "test", "path": "/n", "value": 10e-1}]}]}'
  contains: ['{"n":1.0}']

- name: a failed test fails the request
  request: {target: {a: 1}, spec: [{type: JSONPatch, patch: [{op: add, path: /b, value: 2}, {op: test, path: /a, value: "1"}]}]}
  status: 422
  contains: ["operation 1 (test)"]

- name: an absent parent is not made, and its look-alike is named
  request: {target: {spec: {}}, spec: [{type: JSONPatch, patch: [{op: add, path: /sepc/a, value: 1}]}]}
  status: 422
  contains: ['did you mean \"spec\"']

- name: an index with a leading zero
  request: {target: [1, 2], spec: [{type: JSONPatch, patch: [{op: remove, path: /01}]}]}
  status: 422

- name: a move into itself
  request: {target: {a: {}}, spec: [{type: JSONPatch, patch: [{op: move, from: /a, path: /a/b}]}]}
  status: 422

- name: malformed operations are all found before the run
  request: {spec: [{type: JSONPatch, patch: [{op: ad, path: /a}, {op: add, path: a, value: 1}, {op: add, path: /a}, {op: copy, path: /a}]}]}
  status: 400
  expect:
    /errors/0/pointer: /spec/0/patch/0/op
    /errors/1/pointer: /spec/0/patch/1/path
    /errors/2/pointer: /spec/0/patch/2/value
    /errors/3/pointer: /spec/0/patch/3/from

- name: the source is the patch
  request: {source: [{op: add, path: /a, value: 1}], spec: [{type: JSONPatch}]}
  expect: {/target: {a: 1}}

- name: a source that is no patch fails the step
  request: {source: {a: 1}, spec: [{type: JSONPatch}]}
  status: 422
  expect: {/code: step_failed}

- name: a merge patch merges objects, replaces the rest and drops nulls
  request:
    target: {keep: 1, gone: 2, list: [1], deep: {a: 1}, scalar: 1}
    spec: [{type: MergePatch, patch: {gone: null, never: null, list: [null], deep: {b: 2}, scalar: {x: null, z: 1}}}]
  expect: {/target: {keep: 1, list: [null], deep: {a: 1, b: 2}, scalar: {z: 1}}, /trace/0/writes/2/path: deep.b}

- name: null is a merge patch
  request: {source: {a: 2}, target: {a: 1}, spec: [{type: MergePatch, patch: null}]}
  expect: {/target: null}

- name: a patch that the source lacks is skipped, or blocks
  request: {source: {}, spec: [{type: MergePatch, fromFieldPath: p}, {type: MergePatch, fromFieldPath: p, policy: {fromFieldPath: Required}}]}
  status: 422
  expect: {/code: blocked, /trace/0/status: skipped}

- name: a field of another kind of step is refused
  request: {spec: [{type: MergePatch, patch: {}, toFieldPath: spec}]}
  status: 400
  expect: {/errors/0/pointer: /spec/0/toFieldPath}

- name: two patches at once are refused
  request: {source: {}, spec: [{type: MergePatch, patch: {}, fromFieldPath: p}]}
  status: 400
