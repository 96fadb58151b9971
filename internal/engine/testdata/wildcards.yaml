# The requests are model-written; the outcomes were recorded from function-patch-and-transform.

- name: wildcard/array/then-index
  request:
    source: {v: new}
    target: {l: [[1, 2], [3, 4]]}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "l[*][1]"}
  expect:
    /target: {l: [[1, new], [3, new]]}

- name: wildcard/array/object-value
  request:
    source: {v: {a: [1]}}
    target: {l: [{t: 1}, {t: 2}]}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "l[*].t"}
  expect:
    /target: {l: [{t: {a: [1]}}, {t: {a: [1]}}]}

- name: wildcard/map/leaf
  request:
    source: {v: new}
    target: {m: {a: {r: 1}, b: {r: 2, k: 3}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "m[*].r"}
  expect:
    /target: {m: {a: {r: new}, b: {k: 3, r: new}}}

- name: wildcard/map/dotted-and-numeric-keys
  request:
    source: {v: new}
    target: {m: {a.b/c: 1, "80": 2}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "m[*]"}
  expect:
    /target: {m: {"80": new, a.b/c: new}}

- name: wildcard/nested/arrays
  request:
    source: {v: new}
    target: {r: [{c: [{ip: 1}, {ip: 2}]}, {c: [{ip: 3}]}]}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "r[*].c[*].ip"}
  expect:
    /target: {r: [{c: [{ip: new}, {ip: new}]}, {c: [{ip: new}]}]}

- name: wildcard/nested/map-of-arrays
  request:
    source: {v: new}
    target: {m: {a: [1, 2], b: [3]}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "m[*][*]"}
  expect:
    /target: {m: {a: [new, new], b: [new]}}

- name: wildcard/missing-leaf/some
  request:
    source: {v: new}
    target: {l: [{r: 1}, {k: 2}, {r: null}]}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "l[*].r"}
  expect:
    /target: {l: [{r: new}, {k: 2}, {r: new}]}

- name: wildcard/missing-leaf/index-past-end
  request:
    source: {v: new}
    target: {l: [[1], [2, 3]]}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "l[*][1]"}
  expect:
    /target: {l: [[1], [2, new]]}

- name: wildcard/missing-leaf/some-inner-arrays
  request:
    source: {v: new}
    target: {r: [{c: []}, {}, {c: [1]}]}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "r[*].c[*]"}
  expect:
    /target: {r: [{c: []}, {}, {c: [new]}]}

- name: wildcard/null-element-passed-over
  request:
    source: {v: new}
    target: {l: [null, {r: 1}]}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "l[*].r"}
  expect:
    /target: {l: [null, {r: new}]}

- name: wildcard/no-match/empty-array
  request:
    source: {v: new}
    target: {l: []}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "l[*]"}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: wildcard/no-match/absent-array
  request:
    source: {v: new}
    target: {}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "spec.l[*].a"}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: wildcard/on-null-is-skipped
  request:
    source: {v: new}
    target: {l: null}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "l[*].a"}
  expect:
    /target: {l: null}
    /trace/0/status: skipped

- name: wildcard/on-scalar
  request:
    source: {v: new}
    target: {l: s}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "l[*]"}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: wildcard/scalar-element-in-middle
  request:
    source: {v: new}
    target: {l: [{r: 1}, 7]}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "l[*].r"}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: wildcard/dot-star-is-a-plain-key
  request:
    source: {v: new}
    target: {m: {a: 1}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "m.*"}
  expect:
    /target: {m: {"*": new, a: 1}}

- name: wildcard/quoted-star-is-a-plain-key
  request:
    source: {v: new}
    target: {m: {a: 1}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "m['*']"}
  expect:
    /target: {m: {"*": new, a: 1}}

- name: wildcard/missing-source-comes-first
  request:
    source: {}
    target: {l: []}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "l[*]"}
  expect:
    /target: {l: []}
    /trace/0/status: skipped

- name: wildcard/with-merge
  request:
    source: {v: {a: 9, z: 9}}
    target: {l: [{t: {a: 1}}, {t: {b: 2}}]}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "l[*].t", policy: {toFieldPath: MergeObjects}}
  expect:
    /target: {l: [{t: {a: 1, z: 9}}, {t: {a: 9, b: 2, z: 9}}]}

- name: wildcard/to-environment
  request:
    target: {z: b}
    environment: {zones: [a, a]}
    spec:
      patches:
      - {type: ToEnvironmentFieldPath, fromFieldPath: z, toFieldPath: "zones[*]"}
  expect:
    /target: {z: b}
    /environment: {zones: [b, b]}

- name: wildcard/combine-does-not-expand/array
  request:
    source: {a: x}
    target: {l: [1]}
    spec:
      patches:
      - {type: CombineFromComposite, combine: {variables: [{fromFieldPath: a}], strategy: string, string: {fmt: "%s!"}}, toFieldPath: "l[*]"}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: wildcard/combine-does-not-expand/map
  request:
    source: {a: x}
    target: {m: {k: 1}}
    spec:
      patches:
      - {type: CombineFromComposite, combine: {variables: [{fromFieldPath: a}], strategy: string, string: {fmt: "%s!"}}, toFieldPath: "m[*]"}
  expect:
    /target: {m: {"*": "x!", k: 1}}
