# ThreeWayMerge as a step. How lists are merged is in document/compare.

- name: both sides keep their changes, and the trace has only the edit's
  request:
    source: {a: 2, b: 1, d: 1}
    target: {a: 1, b: 3, c: 1, e: 1}
    spec: [{type: ThreeWayMerge, base: {a: 1, b: 1, c: 1}}]
  expect:
    /target: {a: 2, b: 3, e: 1, d: 1}
    /trace/0/writes:
    - {document: target, path: a, op: replace, before: 1, after: 2}
    - {document: target, path: c, op: remove, before: 1}
    - {document: target, path: d, op: add, after: 1}

- name: the target keeps its bytes
  request:
    source:
      old: {size: 1, log: info, env: [{name: A, value: a}]}
      new: {size: 3, log: info, env: [{name: A, value: b}]}
    targetText: "# v2\nlog:   warn\nsize: 1 # pods\nenv:\n- name: NEW # first\n- name: A\n  value: a # mine\n"
    spec: [{type: ThreeWayMerge, baseFieldPath: old, fromFieldPath: new}]
  expect:
    /targetText: "# v2\nlog:   warn\nsize: 3 # pods\nenv:\n- name: NEW # first\n- name: A\n  value: b # mine\n"

- name: every conflict has its path
  request: &conflicts
    source: {a: 2, env: [{name: B, value: "2"}], c: 2}
    target: {a: 3, env: [{name: B, value: "3"}]}
    spec: [{type: ThreeWayMerge, base: {a: 1, env: [{name: B, value: "1"}], c: 1}}]
  status: 409
  expect:
    /code: conflict
    /conflicts: [{path: a}, {path: "env.[name=B].value"}, {path: c}]
    /errors/2/message: "conflict at c: the edited document changed it, and the target removed it; make them agree, or set force"

- name: a summary names no item by its value
  path: /v1/patch?trace=summary
  request: *conflicts
  status: 409
  expect: {/conflicts/1/path: "env[0].value"}
  lacks: [name=B]

- name: with force the edited document wins only the conflicts
  request:
    target: {a: 3, b: 3}
    spec: [{type: ThreeWayMerge, base: {a: 1, b: 1}, patch: {a: 2, b: 1}, force: true}]
  expect: {/target: {a: 2, b: 3}}

- name: a conflict below a narrowed step has its whole path
  request:
    target: {apps: [{id: x, size: 3}]}
    spec: [{type: ThreeWayMerge, where: {id: x}, base: {size: 1}, patch: {size: 2}}]
  status: 409
  expect: {/conflicts: [{path: "apps[0].size"}]}

- name: a built-in kind has its own keys
  request:
    target: {apiVersion: v1, kind: Service, spec: {ports: [{port: 443}, {port: 80, name: web}]}}
    spec: [{type: ThreeWayMerge, base: {spec: {ports: [{port: 80}]}}, patch: {spec: {ports: [{port: 22}, {port: 80, targetPort: 8080}]}}}]
  expect: {/target/spec/ports: [{port: 443}, {port: 22}, {port: 80, name: web, targetPort: 8080}]}

- name: a guard binds it
  request:
    target: {a: 1}
    denyWrites: [a]
    spec: [{type: ThreeWayMerge, base: {a: 1}, patch: {a: 2}}]
  status: 422
  expect: {/code: forbidden_write}

- name: a missing base skips the step
  request:
    source: {new: {a: 2}}
    target: {a: 1}
    spec: [{type: ThreeWayMerge, baseFieldPath: old, fromFieldPath: new}]
  expect: {/target: {a: 1}, /trace/0/status: skipped}

- name: it takes just one base
  request:
    source: {}
    spec: [{type: ThreeWayMerge}, {type: ThreeWayMerge, base: {}, baseFieldPath: a}]
  status: 400
  expect: {/errors/0/pointer: /spec/0/base, /errors/1/pointer: /spec/1/base}
  contains: [baseFieldPath]

- name: null for the edited document does not wipe the target
  request:
    source: {edited: null}
    target: {a: 1}
    spec: [{type: ThreeWayMerge, base: {a: 1}, fromFieldPath: edited}]
  status: 422
  contains: [would replace all of the target]
