# The requests are model-written; the outcomes were recorded from function-patch-and-transform.

- name: default/to-field-path
  request:
    source: {spec: {a: 1}}
    target: {spec: {b: 2}}
    spec:
      patches:
      - {fromFieldPath: spec.a}
  expect:
    /target: {spec: {a: 1, b: 2}}

- name: default/to-field-path-to-composite
  request:
    source: {"n": 1}
    target: {status: {id: i-1}}
    spec:
      patches:
      - {type: ToCompositeFieldPath, fromFieldPath: status.id}
  expect:
    /target: {status: {id: i-1}}
    /source: {"n": 1, status: {id: i-1}}

- name: default/explicit-type
  request:
    source: {a: 1}
    spec:
      patches:
      - {type: FromCompositeFieldPath, fromFieldPath: a, toFieldPath: b}
  expect:
    /target: {b: 1}

- name: default/bare-list
  request:
    source: {a: 1}
    spec: [{fromFieldPath: a, toFieldPath: b}, {fromFieldPath: a, toFieldPath: c}]
  expect:
    /target: {b: 1, c: 1}

- name: default/empty-policy-and-transforms
  request:
    source: {a: 1}
    target: {b: 0}
    spec:
      patches:
      - {fromFieldPath: a, toFieldPath: b, policy: {}, transforms: []}
  expect:
    /target: {b: 1}

- name: default/no-steps
  request:
    source: {a: 1}
    target: {b: [1]}
    spec: {patches: []}
  expect:
    /target: {b: [1]}

- name: source/optional/null-is-present
  request:
    source: {v: null}
    target: {o: old}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: o, policy: {fromFieldPath: Optional}}
  expect:
    /target: {o: null}

- name: source/required/empty-string-is-present
  request:
    source: {v: ""}
    target: {o: old}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: o, policy: {fromFieldPath: Required}}
  expect:
    /target: {o: ""}

- name: source/required/zero-is-present
  request:
    source: {v: 0}
    target: {o: old}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: o, policy: {fromFieldPath: Required}}
  expect:
    /target: {o: 0}

- name: source/optional/false-is-present
  request:
    source: {v: false}
    target: {o: old}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: o, policy: {fromFieldPath: Optional}}
  expect:
    /target: {o: false}

- name: source/optional/empty-object-is-present
  request:
    source: {v: {}}
    target: {o: old}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: o, policy: {fromFieldPath: Optional}}
  expect:
    /target: {o: {}}

- name: source/required/empty-object-is-present
  request:
    source: {v: {}}
    target: {o: old}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: o, policy: {fromFieldPath: Required}}
  expect:
    /target: {o: {}}

- name: source/required/empty-array-is-present
  request:
    source: {v: []}
    target: {o: old}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: o, policy: {fromFieldPath: Required}}
  expect:
    /target: {o: []}

- name: source/optional/missing
  request:
    source: {}
    target: {o: old}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: o, policy: {fromFieldPath: Optional}}
  expect:
    /target: {o: old}
    /trace/0/status: skipped

- name: source/optional/later-steps-run
  request:
    source: {b: 2}
    spec:
      patches:
      - {fromFieldPath: a, toFieldPath: x.y}
      - {fromFieldPath: b, toFieldPath: z}
  expect:
    /target: {z: 2}
    /trace/0/status: skipped

- name: source/optional/transforms-do-not-run
  request:
    source: {}
    spec:
      patches:
      - {fromFieldPath: a, toFieldPath: o, transforms: [{type: map, map: {x: 1}}]}
  expect:
    /target: {}
    /trace/0/status: skipped

- name: source/required/missing
  request:
    source: {}
    target: {o: old}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: o, policy: {fromFieldPath: Required}}
  status: 422
  expect:
    /code: blocked
    /trace/0/status: blocked

- name: source/required/stops-the-run
  request:
    source: {a: 1}
    spec:
      patches:
      - {fromFieldPath: a}
      - {fromFieldPath: gone}
      - {fromFieldPath: b, policy: {fromFieldPath: Required}}
      - {fromFieldPath: a, toFieldPath: c}
  status: 422
  expect:
    /code: blocked
    /trace/1/status: skipped
    /trace/2/status: blocked

- name: source/required/to-composite
  request:
    source: {}
    target: {}
    spec:
      patches:
      - {type: ToCompositeFieldPath, fromFieldPath: status.id, policy: {fromFieldPath: Required}}
  status: 422
  expect:
    /code: blocked
    /trace/0/status: blocked

- name: order/reads-earlier-write
  request:
    source: {a: x}
    spec:
      patches:
      - {fromFieldPath: a, toFieldPath: t}
      - {type: ToCompositeFieldPath, fromFieldPath: t, toFieldPath: status.s, transforms: [{type: string, string: {type: Convert, convert: ToUpper}}]}
      - {fromFieldPath: status.s, toFieldPath: u, policy: {fromFieldPath: Required}}
  expect:
    /target: {t: x, u: X}
    /source: {a: x, status: {s: X}}

- name: order/to-composite-skipped-leaves-source-out
  request:
    source: {a: 1}
    target: {}
    spec:
      patches:
      - {type: ToCompositeFieldPath, fromFieldPath: x, toFieldPath: "y"}
      - {fromFieldPath: a}
  expect:
    /target: {a: 1}
    /trace/0/status: skipped

- name: order/failure-returns-no-target
  request:
    source: {a: 1}
    spec:
      patches:
      - {fromFieldPath: a}
      - {fromFieldPath: a, toFieldPath: a.b}
      - {fromFieldPath: a, toFieldPath: c}
  status: 422
  expect:
    /code: step_failed
    /trace/1/status: failed

- name: number/copy-large-integers
  request:
    source: {"n": [9007199254740993, 9223372036854775807, -9223372036854775808]}
    target: {k: 1234567890123456789}
    spec:
      patches:
      - {fromFieldPath: "n"}
  expect:
    /target: {k: 1234567890123456789, "n": [9007199254740993, 9223372036854775807, -9223372036854775808]}

- name: number/large-integer-to-composite
  request:
    source: {k: 9007199254740995}
    target: {id: 4611686018427387905}
    spec:
      patches:
      - {type: ToCompositeFieldPath, fromFieldPath: id}
  expect:
    /target: {id: 4611686018427387905}
    /source: {id: 4611686018427387905, k: 9007199254740995}

- name: number/copy-floats
  text: '{"source": {"n": [0.1, -2.5e-09, 1.5e+300]}, "spec": {"patches": [{"fromFieldPath": "n"}]}}'
  expect:
    /target: {"n": [0.1, -2.5e-09, 1.5e+300]}

- name: combine/percent-bang-in-data
  request:
    source: {a: "%!s(MISSING)", b: "%d"}
    spec:
      patches:
      - {type: CombineFromComposite, combine: {variables: [{fromFieldPath: a}, {fromFieldPath: b}], strategy: string, string: {fmt: "%s %s"}}, toFieldPath: o}
  expect:
    /target: {o: "%!s(MISSING) %d"}

- name: combine/two-strings
  request:
    source: {spec: {env: prod, name: db, "n": 3, f: 0.5, "on": true, e: "", z: null, l: [a, b]}}
    target: {keep: 1}
    spec:
      patches:
      - {type: CombineFromComposite, combine: {variables: [{fromFieldPath: spec.env}, {fromFieldPath: spec.name}], strategy: string, string: {fmt: "%s-%s"}}, toFieldPath: out}
  expect:
    /target: {keep: 1, out: prod-db}

- name: combine/one-variable
  request:
    source: {spec: {env: prod, name: db, "n": 3, f: 0.5, "on": true, e: "", z: null, l: [a, b]}}
    target: {keep: 1}
    spec:
      patches:
      - {type: CombineFromComposite, combine: {variables: [{fromFieldPath: "spec.l[1]"}], strategy: string, string: {fmt: "[%s]"}}, toFieldPath: out}
  expect:
    /target: {keep: 1, out: "[b]"}

- name: combine/mixed-types
  request:
    source: {spec: {env: prod, name: db, "n": 3, f: 0.5, "on": true, e: "", z: null, l: [a, b]}}
    target: {keep: 1}
    spec:
      patches:
      - {type: CombineFromComposite, combine: {variables: [{fromFieldPath: spec.name}, {fromFieldPath: spec.n}, {fromFieldPath: spec.f}, {fromFieldPath: spec.on}], strategy: string, string: {fmt: "%s:%d:%.2f:%t"}}, toFieldPath: out}
  expect:
    /target: {keep: 1, out: "db:3:0.50:true"}

- name: combine/empty-string-is-present
  request:
    source: {spec: {env: prod, name: db, "n": 3, f: 0.5, "on": true, e: "", z: null, l: [a, b]}}
    target: {keep: 1}
    spec:
      patches:
      - {type: CombineFromComposite, combine: {variables: [{fromFieldPath: spec.e}, {fromFieldPath: spec.name}], strategy: string, string: {fmt: "%s/%s"}}, toFieldPath: out, policy: {fromFieldPath: Required}}
  expect:
    /target: {keep: 1, out: /db}

- name: combine/then-transforms
  request:
    source: {spec: {env: prod, name: db, "n": 3, f: 0.5, "on": true, e: "", z: null, l: [a, b]}}
    target: {keep: 1}
    spec:
      patches:
      - {type: CombineFromComposite, combine: {variables: [{fromFieldPath: spec.n}, {fromFieldPath: spec.n}], strategy: string, string: {fmt: "%v%v"}}, toFieldPath: out, transforms: [{type: convert, convert: {toType: int}}, {type: math, math: {type: Multiply, multiply: 2}}]}
  expect:
    /target: {keep: 1, out: 66}

- name: combine/builds-json
  request:
    source: {spec: {env: prod, name: db, "n": 3, f: 0.5, "on": true, e: "", z: null, l: [a, b]}}
    target: {keep: 1}
    spec:
      patches:
      - {type: CombineFromComposite, combine: {variables: [{fromFieldPath: spec.env}, {fromFieldPath: spec.n}], strategy: string, string: {fmt: '{"env":%q,"n":%v}'}}, toFieldPath: out, transforms: [{type: convert, convert: {toType: object, format: json}}]}
  expect:
    /target: {keep: 1, out: {env: prod, "n": 3}}

- name: combine/reordered
  request:
    source: {spec: {env: prod, name: db, "n": 3, f: 0.5, "on": true, e: "", z: null, l: [a, b]}}
    target: {keep: 1}
    spec:
      patches:
      - {type: CombineFromComposite, combine: {variables: [{fromFieldPath: spec.env}, {fromFieldPath: spec.name}], strategy: string, string: {fmt: "%[2]s.%[1]s.%[2]s"}}, toFieldPath: out}
  expect:
    /target: {keep: 1, out: db.prod.db}

- name: combine/indexed-format-may-skip-a-variable
  request:
    source: {spec: {env: prod, name: db, "n": 3, f: 0.5, "on": true, e: "", z: null, l: [a, b]}}
    target: {keep: 1}
    spec:
      patches:
      - {type: CombineFromComposite, combine: {variables: [{fromFieldPath: spec.env}, {fromFieldPath: spec.name}], strategy: string, string: {fmt: "%[2]s"}}, toFieldPath: out}
  expect:
    /target: {keep: 1, out: db}

- name: combine/null-is-present
  request:
    source: {spec: {env: prod, name: db, "n": 3, f: 0.5, "on": true, e: "", z: null, l: [a, b]}}
    target: {keep: 1}
    spec:
      patches:
      - {type: CombineFromComposite, combine: {variables: [{fromFieldPath: spec.z}, {fromFieldPath: spec.l}], strategy: string, string: {fmt: "%v %v"}}, toFieldPath: out, policy: {fromFieldPath: Required}}
  status: 422
  contains: [cannot format null]

- name: combine/one-missing
  request:
    source: {spec: {env: prod, name: db, "n": 3, f: 0.5, "on": true, e: "", z: null, l: [a, b]}}
    target: {keep: 1}
    spec:
      patches:
      - {type: CombineFromComposite, combine: {variables: [{fromFieldPath: spec.env}, {fromFieldPath: spec.gone}], strategy: string, string: {fmt: "%s-%s"}}, toFieldPath: out}
  expect:
    /target: {keep: 1}
    /trace/0/status: skipped

- name: combine/one-missing-required
  request:
    source: {spec: {env: prod, name: db, "n": 3, f: 0.5, "on": true, e: "", z: null, l: [a, b]}}
    target: {keep: 1}
    spec:
      patches:
      - {type: CombineFromComposite, combine: {variables: [{fromFieldPath: spec.gone}, {fromFieldPath: spec.env}], strategy: string, string: {fmt: "%s-%s"}}, toFieldPath: out, policy: {fromFieldPath: Required}}
  status: 422
  expect:
    /code: blocked
    /trace/0/status: blocked

- name: combine/scalar-in-the-way
  request:
    source: {spec: {env: prod, name: db, "n": 3, f: 0.5, "on": true, e: "", z: null, l: [a, b]}}
    target: {keep: 1}
    spec:
      patches:
      - {type: CombineFromComposite, combine: {variables: [{fromFieldPath: spec.env}, {fromFieldPath: spec.name.x}], strategy: string, string: {fmt: "%s-%s"}}, toFieldPath: out}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: combine/to-composite
  request:
    source: {status: {}}
    target: {h: db.local, p: 5432}
    spec:
      patches:
      - {type: CombineToComposite, combine: {variables: [{fromFieldPath: h}, {fromFieldPath: p}], strategy: string, string: {fmt: "pg://%s:%v"}}, toFieldPath: status.url}
  expect:
    /target: {h: db.local, p: 5432}
    /source: {status: {url: "pg://db.local:5432"}}

- name: patch-set/expands-in-place
  request:
    source: {a: 1, b: 2, c: x}
    spec:
      patchSets:
      - {name: s, patches: [{fromFieldPath: b, toFieldPath: o}, {fromFieldPath: b, toFieldPath: q}, {fromFieldPath: gone}]}
      patches:
      - {fromFieldPath: a, toFieldPath: o}
      - {type: PatchSet, patchSetName: s}
      - {fromFieldPath: c, toFieldPath: q}
  expect:
    /target: {o: 2, q: x}
    /trace/3/status: skipped

- name: patch-set/two-sets
  request:
    source: {a: 1, b: 2, c: x}
    spec:
      patchSets:
      - {name: x, patches: [{fromFieldPath: a, toFieldPath: o}]}
      - {name: "y", patches: [{fromFieldPath: b, toFieldPath: o}, {fromFieldPath: c}]}
      patches:
      - {type: PatchSet, patchSetName: "y"}
      - {type: PatchSet, patchSetName: x}
  expect:
    /target: {c: x, o: 1}

- name: patch-set/unused-does-not-run
  request:
    source: {a: 1, b: 2, c: x}
    spec:
      patchSets:
      - {name: s, patches: [{fromFieldPath: gone, policy: {fromFieldPath: Required}}]}
      patches:
      - {fromFieldPath: a}
  expect:
    /target: {a: 1}

- name: patch-set/required-inside
  request:
    source: {a: 1, b: 2, c: x}
    spec:
      patchSets:
      - {name: s, patches: [{fromFieldPath: b}, {fromFieldPath: gone, policy: {fromFieldPath: Required}}]}
      patches:
      - {fromFieldPath: a}
      - {type: PatchSet, patchSetName: s}
  status: 422
  expect:
    /code: blocked
    /trace/2/status: blocked

- name: patch-set/combine-inside
  request:
    source: {a: 1, b: 2, c: x}
    spec:
      patchSets:
      - {name: s, patches: [{type: CombineFromComposite, combine: {variables: [{fromFieldPath: c}, {fromFieldPath: a}], strategy: string, string: {fmt: "%s%v"}}, toFieldPath: o}]}
      patches:
      - {type: PatchSet, patchSetName: s}
  expect:
    /target: {o: x1}

- name: patch-set/empty
  request:
    source: {a: 1, b: 2, c: x}
    spec:
      patchSets:
      - {name: s, patches: []}
      patches:
      - {type: PatchSet, patchSetName: s}
      - {fromFieldPath: a}
  expect:
    /target: {a: 1}

- name: patch-set/same-name-last-wins
  request:
    source: {a: 1, b: 2, c: x}
    spec:
      patchSets:
      - {name: s, patches: [{fromFieldPath: a}]}
      - {name: s, patches: [{fromFieldPath: b}]}
      patches:
      - {type: PatchSet, patchSetName: s}
  expect:
    /target: {b: 2}

- name: patch-set/none-defined
  request:
    source: {a: 1, b: 2, c: x}
    spec:
      patches:
      - {fromFieldPath: a}
      - {type: PatchSet, patchSetName: s}
  status: 400
  expect:
    /code: invalid_request

- name: patch-set/no-name-given
  request:
    source: {a: 1, b: 2, c: x}
    spec:
      patchSets:
      - {name: s, patches: [{fromFieldPath: a}]}
      patches:
      - {type: PatchSet}
  status: 400
  expect:
    /code: invalid_request

- name: patch-set/includes-itself
  request:
    source: {a: 1, b: 2, c: x}
    spec:
      patchSets:
      - {name: s, patches: [{type: PatchSet, patchSetName: s}]}
      patches:
      - {type: PatchSet, patchSetName: s}
  status: 400
  expect:
    /code: invalid_request

- name: patch-set/unused-but-invalid
  request:
    source: {a: 1, b: 2, c: x}
    spec:
      patchSets:
      - {name: s, patches: [{toFieldPath: x}]}
      patches:
      - {fromFieldPath: a}
  status: 400
  expect:
    /code: invalid_request

- name: environment/from-with-transform
  request:
    environment: {net: {vpc: v-1, zone: b}, tags: {a: env}}
    spec:
      patches:
      - {type: FromEnvironmentFieldPath, fromFieldPath: net.zone, toFieldPath: az, transforms: [{type: string, string: {type: Format, fmt: "eu-1%s"}}]}
  expect:
    /target: {az: eu-1b}

- name: environment/from-missing-required
  request:
    environment: {net: {vpc: v-1, zone: b}, tags: {a: env}}
    spec:
      patches:
      - {type: FromEnvironmentFieldPath, fromFieldPath: gone, toFieldPath: o, policy: {fromFieldPath: Required}}
  status: 422
  expect:
    /code: blocked
    /trace/0/status: blocked

- name: environment/combine-from
  request:
    environment: {net: {vpc: v-1, zone: b}, tags: {a: env}}
    spec:
      patches:
      - {type: CombineFromEnvironment, combine: {variables: [{fromFieldPath: net.vpc}, {fromFieldPath: net.zone}], strategy: string, string: {fmt: "%s/%s"}}, toFieldPath: o}
  expect:
    /target: {o: v-1/b}

- name: environment/to-reads-the-target
  request:
    source: {id: wrong}
    target: {id: i-9}
    environment: {net: {vpc: v-1, zone: b}, tags: {a: env}}
    spec:
      patches:
      - {type: ToEnvironmentFieldPath, fromFieldPath: id, toFieldPath: net.id}
  expect:
    /target: {id: i-9}
    /environment: {net: {id: i-9, vpc: v-1, zone: b}, tags: {a: env}}

- name: environment/combine-to
  request:
    source: {a: wrong, b: wrong}
    target: {a: x, b: "y"}
    environment: {net: {vpc: v-1, zone: b}, tags: {a: env}}
    spec:
      patches:
      - {type: CombineToEnvironment, combine: {variables: [{fromFieldPath: a}, {fromFieldPath: b}], strategy: string, string: {fmt: "%s.%s"}}, toFieldPath: host}
  expect:
    /target: {a: x, b: "y"}
    /environment: {host: x.y, net: {vpc: v-1, zone: b}, tags: {a: env}}

- name: environment/left-out/from
  request:
    source: {a: 1}
    spec:
      patches:
      - {type: FromEnvironmentFieldPath, fromFieldPath: a}
  expect:
    /target: {}
    /trace/0/status: skipped

- name: environment/all-three-written
  request:
    source: {a: s}
    environment: {}
    spec:
      patches:
      - {fromFieldPath: a, toFieldPath: t}
      - {type: ToEnvironmentFieldPath, fromFieldPath: t, toFieldPath: e}
      - {type: FromEnvironmentFieldPath, fromFieldPath: e, toFieldPath: u, transforms: [{type: string, string: {type: Convert, convert: ToUpper}}]}
      - {type: ToCompositeFieldPath, fromFieldPath: u, toFieldPath: status.u}
  expect:
    /target: {t: s, u: S}
    /source: {a: s, status: {u: S}}
    /environment: {e: s}

- name: alias/target-edit-leaves-source
  request:
    source: {o: {k: 1, l: [{"n": 1}]}, v: 9}
    spec:
      patches:
      - {fromFieldPath: o, toFieldPath: a}
      - {fromFieldPath: v, toFieldPath: a.k}
      - {fromFieldPath: v, toFieldPath: "a.l[0].n"}
      - {fromFieldPath: o, toFieldPath: b}
      - {fromFieldPath: v, toFieldPath: w}
      - {type: ToCompositeFieldPath, fromFieldPath: w}
  expect:
    /target: {a: {k: 9, l: [{"n": 9}]}, b: {k: 1, l: [{"n": 1}]}, w: 9}
    /source: {o: {k: 1, l: [{"n": 1}]}, v: 9, w: 9}

- name: alias/two-copies
  request:
    source: {o: {k: 1, l: [{"n": 1}]}, v: 9}
    spec:
      patches:
      - {fromFieldPath: o, toFieldPath: a}
      - {fromFieldPath: o, toFieldPath: b}
      - {fromFieldPath: v, toFieldPath: "a.l[0].n"}
  expect:
    /target: {a: {k: 1, l: [{"n": 9}]}, b: {k: 1, l: [{"n": 1}]}}

- name: alias/environment
  request:
    source: {v: 9}
    environment: {o: {k: 1, l: [{"n": 1}]}, v: 9}
    spec:
      patches:
      - {type: FromEnvironmentFieldPath, fromFieldPath: o, toFieldPath: a}
      - {fromFieldPath: v, toFieldPath: a.k}
      - {type: FromEnvironmentFieldPath, fromFieldPath: o, toFieldPath: b}
  expect:
    /target: {a: {k: 9, l: [{"n": 1}]}, b: {k: 1, l: [{"n": 1}]}}

- name: alias/map-result
  request:
    source: {s: x, v: 9}
    spec:
      patchSets:
      - {name: s, patches: [{fromFieldPath: s, toFieldPath: a, transforms: [{type: map, map: {x: {k: 1}}}]}]}
      patches:
      - {type: PatchSet, patchSetName: s}
      - {fromFieldPath: v, toFieldPath: a.k}
      - {type: ToCompositeFieldPath, fromFieldPath: a, toFieldPath: first}
      - {type: PatchSet, patchSetName: s}
  expect:
    /target: {a: {k: 1}}
    /source: {first: {k: 9}, s: x, v: 9}

- name: alias/copy-into-own-child
  request:
    source: {o: {k: 1}}
    spec:
      patches:
      - {fromFieldPath: o}
      - {type: ToCompositeFieldPath, fromFieldPath: o, toFieldPath: o.self}
      - {fromFieldPath: o, toFieldPath: o.again}
  expect:
    /target: {o: {again: {k: 1, self: {k: 1}}, k: 1}}
    /source: {o: {k: 1, self: {k: 1}}}

- name: alias/merge-does-not-edit-source
  request:
    source: {p: {m: {a: 1}}, q: {m: {b: 2}}}
    spec:
      patches:
      - {fromFieldPath: p, toFieldPath: o}
      - {fromFieldPath: q, toFieldPath: o, policy: {toFieldPath: MergeObjects}}
      - {fromFieldPath: p, toFieldPath: r}
  expect:
    /target: {o: {m: {a: 1, b: 2}}, r: {m: {a: 1}}}

- name: combine/a-missing-variable-comes-before-an-unreadable-one
  request:
    source: {c: {}}
    spec:
    - {type: CombineFromComposite, toFieldPath: o, combine: {strategy: string, string: {fmt: "%s%s"}, variables: [{fromFieldPath: b}, {fromFieldPath: "c[0]"}]}}
  expect: {/trace/0/status: skipped}
