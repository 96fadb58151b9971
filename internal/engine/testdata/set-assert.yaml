# The Set and Assert steps.

- name: Set writes a literal and makes its parents
  request: {target: {a: 1}, spec: [{type: Set, toFieldPath: b.c, value: [1, null]}]}
  expect:
    /target: {a: 1, b: {c: [1, null]}}
    /trace/0/writes: [{document: target, path: b.c, op: add, after: [1, null]}]
  absent: [/trace/0/reads]

- name: null, false and the empty string are values
  request:
    spec:
    - {type: Set, toFieldPath: a, value: null}
    - {type: Set, toFieldPath: b, value: false}
    - {type: Set, toFieldPath: c, value: ""}
  expect: {/target: {a: null, b: false, c: ""}}

- name: Set takes wildcards, selectors and a merge policy
  request:
    target: {items: [{name: a, tags: {x: 1}}, {name: b, tags: {}}]}
    spec:
    - {type: Set, toFieldPath: "items[*].tags", value: {x: 2, z: 3}, policy: {toFieldPath: MergeObjects}}
    - {type: Set, toFieldPath: "items.[name=c].size", value: 1}
  expect:
    /target/items: [{name: a, tags: {x: 1, z: 3}}, {name: b, tags: {x: 2, z: 3}}, {name: c, size: 1}]

- name: Set takes a null field for a missing parent
  request:
    target: {labels: null, ports: null, env: null}
    spec:
    - {type: Set, toFieldPath: labels.a.b, value: 1}
    - {type: Set, toFieldPath: "ports[0]", value: 80}
    - {type: Set, toFieldPath: "env.[name=A].value", value: a}
  expect: {/target: {labels: {a: {b: 1}}, ports: [80], env: [{name: A, value: a}]}}

- name: Crossplane's patches still fail on a null field
  request: {source: {a: 1}, target: {labels: null}, spec: [{fromFieldPath: a, toFieldPath: labels.a}]}
  status: 422
  contains: [labels is null]

- name: Set does not write through a scalar
  request: {target: {labels: ""}, spec: [{type: Set, toFieldPath: labels.a, value: 1}]}
  status: 422

- name: a guard sees what Set writes in the place of null
  request: {target: {labels: null}, denyWrites: [labels.a], spec: [{type: Set, toFieldPath: labels.a, value: 1}]}
  status: 422
  expect: {/code: forbidden_write}

- name: Set needs a path and a value, and takes no transforms
  request: {spec: [{type: Set, toFieldPath: a}, {type: Set, value: 1}, {type: Set, toFieldPath: a, value: 1, transforms: []}]}
  status: 400
  expect: {/errors/0/pointer: /spec/0/value, /errors/1/pointer: /spec/1/toFieldPath, /errors/2/pointer: /spec/2/transforms}

- name: an assertion sees the target as it stands and as it was sent
  request:
    target: {size: 2}
    environment: {factor: 2}
    spec:
    - {type: Set, toFieldPath: size, value: 4}
    - {type: Assert, expression: target.size == original.size * environment.factor}
  expect: {/target/size: 4, /trace/1/status: applied}

- name: a false assertion gives its message and shows what it read
  request:
    target: {size: 2}
    spec:
    - {type: Set, toFieldPath: size, value: 5}
    - {type: Assert, expression: target.size <= original.size * 2, message: at most 100% more}
  status: 422
  expect:
    /code: assertion_failed
    /errors: [{pointer: /spec/1, message: at most 100% more, related: [{relation: field, pointer: /spec/1/expression}]}]
    /trace/1/code: assertion_failed
    /trace/1/reads: [{document: target, path: size, found: true, value: 5}]
  absent: [/target]

- name: an assertion that cannot be decided does not pass
  request: {spec: [{type: Assert, expression: target.size < 3}]}
  status: 422
  expect: {/code: step_failed, /trace/0/reads/0/found: false}

- name: an assertion must be a condition, and only it has original
  request: {spec: [{type: Assert, expression: "1"}, {type: Assert}, {type: Set, toFieldPath: a, value: 1, when: has(original.a)}]}
  status: 400
  expect: {/errors/0/pointer: /spec/0/expression, /errors/1/pointer: /spec/1/expression, /errors/2/pointer: /spec/2/when}

- name: an assertion about the source needs one
  request: {spec: [{type: Assert, expression: source.a == 1}]}
  status: 400
  expect: {/errors/0/pointer: /source}
