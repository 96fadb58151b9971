# Remove, Move, forEach, and what Set can do beyond a literal.

- name: Remove takes all that a path names, and the trace has the indexes that the items had
  path: /v1/patch?strict=true
  request:
    target: {c: [{env: [{name: A}, {name: B}, {name: A}]}, {name: proxy}, 3, {env: [{name: A}]}]}
    spec: [{type: Remove, fieldPath: "c[*].env.[name=A]"}]
  expect:
    /target: {c: [{env: [{name: B}]}, {name: proxy}, 3, {env: []}]}
    /trace/0/writes:
    - {document: target, path: "c[0].env[0]", op: remove, before: {name: A}}
    - {document: target, path: "c[0].env[2]", op: remove, before: {name: A}}
    - {document: target, path: "c[3].env[0]", op: remove, before: {name: A}}

- name: Remove takes a null, an index, a scalar item and every key
  request:
    target: {a: null, l: [1, 2], args: [-v, --debug], m: {k: 1, j: 2}}
    spec:
    - {type: Remove, fieldPath: a}
    - {type: Remove, fieldPath: "l[0]"}
    - {type: Remove, fieldPath: "args.[=--debug]"}
    - {type: Remove, fieldPath: "m[*]"}
  expect: {/target: {l: [2], args: [-v], m: {}}}

- name: Remove makes no parent, and passes over what its path does not fit
  path: /v1/patch?strict=true
  request:
    target: {s: text, z: null}
    spec: [{type: Remove, fieldPath: spec.template.debug}, {type: Remove, fieldPath: s.a}, {type: Remove, fieldPath: "z[*].a"}]
  expect: {/target: {s: text, z: null}, /trace/0/status: skipped, /trace/1/code: no_match, /trace/2/status: skipped}

- name: a Required Remove blocks
  request: {spec: [{type: Remove, fieldPath: a, policy: {fromFieldPath: Required}}]}
  status: 422
  expect: {/code: blocked}

- name: Remove hints at a near miss
  request:
    target: {c: [{image: a, labels: {example.org/team: pay}}]}
    spec:
    - {type: Remove, fieldPath: "c[*].imgae"}
    - {type: Remove, fieldPath: c.image}
    - {type: Remove, fieldPath: "c[*].labels.example.org/team"}
  expect:
    /warnings/0/message: "the target has no c[*].imgae; did you mean c[*].image?"
    /warnings/1/message: "the target has no c.image; did you mean c[*].image?"
    /warnings/2/message: "the target has no c[*].labels.example.org/team; did you mean c[*].labels[example.org/team]?"

- name: a rename keeps the key's place, and undoes nothing
  path: /v1/patch?strict=true
  request:
    target: {a: 1, old: 0, z: 2}
    spec: [{type: Set, toFieldPath: old, value: 5}, {type: Move, fromFieldPath: old, toFieldPath: new}]
  contains: ['"target":{"a":1,"new":5,"z":2}']
  expect:
    /trace/1/writes: [{document: target, path: old, op: remove, before: 5}, {document: target, path: new, op: add, after: 5}]

- name: Move makes parents, and reads both paths before either changes
  request:
    target: {a: {b: 1}, l: [x, {k: 1}], c: [{name: app}]}
    spec:
    - {type: Move, fromFieldPath: a.b, toFieldPath: d.e}
    - {type: Move, fromFieldPath: "l[0]", toFieldPath: "l[1].j"}
    - {type: Move, fromFieldPath: "c.[name=app].name", toFieldPath: "c.[name=app].id"}
  expect: {/target: {a: {}, l: [{k: 1, j: x}], c: [{id: app}], d: {e: 1}}}

- name: Move does not overwrite, even a null
  request: {target: {a: 1, b: null}, spec: [{type: Move, fromFieldPath: a, toFieldPath: b}]}
  status: 422
  contains: [which exists, policy.toFieldPath]

- name: Move replaces or merges by its policy
  request:
    target: {a: 1, b: 2, m: {k: 1}, o: {j: 2}, p: {inner: {k: 1}, j: 2}}
    spec:
    - {type: Move, fromFieldPath: a, toFieldPath: b, policy: {toFieldPath: Replace}}
    - {type: Move, fromFieldPath: m, toFieldPath: o, policy: {toFieldPath: MergeObjects}}
    - {type: Move, fromFieldPath: p.inner, toFieldPath: p, policy: {toFieldPath: MergeObjects}}
  expect: {/target: {b: 1, o: {j: 2, k: 1}, p: {j: 2, k: 1}}}

- name: a field that has been moved already is no near miss
  path: /v1/patch?strict=true
  request: {target: {color: red}, spec: [{type: Move, fromFieldPath: colour, toFieldPath: color, default: blue}]}
  expect: {/target: {color: red}, /trace/0/code: source_missing}

- name: a missing field is as for a copy
  request:
    target: {region: eu}
    spec: [{type: Move, fromFieldPath: regoin, toFieldPath: a}, {type: Move, fromFieldPath: b, toFieldPath: c, default: 1}]
  expect: {/target: {region: eu, c: 1}, /warnings/0/code: near_miss}

- name: a Required Move blocks
  request: {spec: [{type: Move, fromFieldPath: a, toFieldPath: b, policy: {fromFieldPath: Required}}]}
  status: 422
  expect: {/code: blocked}

- name: Move onto itself changes nothing
  request: {target: {a: 1}, spec: [{type: Move, fromFieldPath: a, toFieldPath: a}]}
  expect: {/target: {a: 1}}

- name: Move into itself fails
  request: {target: {a: 1}, spec: [{type: Move, fromFieldPath: a, toFieldPath: a.b}]}
  status: 422
  contains: [into itself]

- name: Move needs one place to go to
  request: {target: {a: 1, l: [{k: x}, {k: x}]}, spec: [{type: Move, fromFieldPath: a, toFieldPath: "l.[k=x].a"}]}
  status: 422
  contains: [several items match]

- name: Move with a wildcard stays in each item
  request: {target: {l: [{a: 1}, {}, {a: 2}]}, spec: [{type: Move, fromFieldPath: "l[*].a", toFieldPath: "l[*].b.c"}]}
  expect: {/target: {l: [{b: {c: 1}}, {}, {b: {c: 2}}]}, /trace/0/writes/3/path: "l[2].b.c"}

- name: Move cannot gather what a wildcard covers
  request: {spec: [{type: Move, fromFieldPath: "l[*].a", toFieldPath: b}]}
  status: 400
  contains: [forEach]

- name: Set with a wildcard makes the rest of the path in every item
  path: /v1/patch?strict=true
  request:
    target: {c: [{}, {sc: null}, {sc: {user: 1}, env: [{name: A}]}], m: {a: {l: null}, b: {l: [{}]}}}
    spec:
    - {type: Set, toFieldPath: "c[*].sc.root", value: false}
    - {type: Set, toFieldPath: "c[*].env.[name=A].value", value: v}
    - {type: Set, toFieldPath: "m[*].l[*].k", value: 1}
  expect:
    /target/c/0: {sc: {root: false}, env: [{name: A, value: v}]}
    /target/c/1: {sc: {root: false}, env: [{name: A, value: v}]}
    /target/c/2: {sc: {user: 1, root: false}, env: [{name: A, value: v}]}
    /target/m: {a: {l: null}, b: {l: [{k: 1}]}}

- name: Set with a wildcard over nothing is skipped, and makes nothing before it
  request:
    target: {empty: [], containers: [{name: a}]}
    spec:
    - {type: Set, toFieldPath: "empty[*].a", value: 1}
    - {type: Set, toFieldPath: "containers.[name=b].ports[*].a", value: 1}
    - {type: Set, toFieldPath: "contianers[*].a", value: 1}
  expect:
    /target: {empty: [], containers: [{name: a}]}
    /trace/0/status: skipped
    /warnings/0/message: "the target has no contianers[*].a; did you mean containers[*].a?"
  absent: [/warnings/1]

- name: ifAbsent writes where a field is missing or null, and evaluates nothing otherwise
  request:
    target: {c: [{m: 0}, {}, {m: null}]}
    spec:
    - {type: Set, toFieldPath: "c[*].m", value: 1, ifAbsent: true}
    - {type: Set, toFieldPath: c, expression: target.missing, ifAbsent: true}
  expect: {/target/c: [{m: 0}, {m: 1}, {m: 1}], /trace/1/code: already_set}

- name: an expression is evaluated once, and the trace has what it read
  path: /v1/patch?strict=true
  request:
    source: {k: 3}
    target: {l: [1, 1]}
    spec: [{type: Set, toFieldPath: a, value: 1}, {type: Set, toFieldPath: a, expression: target.a + 1},
      {type: Set, toFieldPath: "l[*]", expression: "target.l[0] * source.k"}]
  expect:
    /target: {l: [3, 3], a: 2}
    /trace/2/reads: [{document: target, path: "l[0]", found: true, value: 1}, {document: source, path: k, found: true, value: 3}]

- name: an expression that holds the target does not change with it
  request: {target: {a: {b: 1}}, spec: [{type: Set, toFieldPath: a.c, value: 2}, {type: Set, toFieldPath: a.d, expression: "[target.a]"}]}
  expect: {/target: {a: {b: 1, c: 2, d: [{b: 1, c: 2}]}}}

- name: an expression that names the source needs one
  request: {spec: [{type: Set, toFieldPath: a, expression: source.a}]}
  status: 400
  contains: [source is required]

- name: Set takes a value or an expression
  request: {spec: [{type: Set, toFieldPath: a, value: 1, expression: "2"}, {type: Set, toFieldPath: a}]}
  status: 400
  expect: {/errors/0/pointer: /spec/0/value, /errors/1/pointer: /spec/1/value}

- name: CEL has Kubernetes's functions
  request:
    target: {memory: 1Gi, address: "https://example.org:8443/a", version: 1.10.0}
    spec:
    - type: Set
      toFieldPath: all
      expression: >
        [quantity(target.memory).add(quantity('1Gi')).asInteger(), url(target.address).getPort(),
         cidr('10.0.0.0/8').containsIP(ip('10.1.2.3')), semver(target.version).isGreaterThan(semver('v1.9', true)),
         isQuantity('many'), string(ip('10.1.2.3'))]
  expect: {/target/all: [2147483648, "8443", true, true, false, 10.1.2.3]}

- name: their values are written as text
  request:
    spec:
    - type: Set
      toFieldPath: all
      expression: "[quantity('1Gi').add(quantity('512Mi')), url('https://example.org/a'), ip('::1'), cidr('10.1.0.0/8').masked(), semver('v1.2', true)]"
  expect: {/target/all: [1536Mi, "https://example.org/a", "::1", 10.0.0.0/8, 1.2.0]}

- name: a secret stays one when it is moved, removed or computed with
  request:
    target: {apiVersion: v1, kind: Secret, stringData: {p: made-up}}
    spec:
    - {type: Move, fromFieldPath: stringData, toFieldPath: a}
    - {type: Set, toFieldPath: b, expression: target.a.p + 'x'}
    - {type: Remove, fieldPath: "a[*]"}
    - {type: Assert, forEach: b, expression: "quantity(target).isInteger()"}
  status: 422
  lacks: [made-up]

- name: a quantity with a huge exponent is refused before it is worked out
  request: {spec: [{type: Assert, expression: "quantity('1e999999999').isLessThan(quantity('1'))"}]}
  status: 422
  expect: {/code: limit_exceeded}

- name: forEach evaluates when for each value
  path: /v1/patch?strict=true
  request:
    target: {c: [{image: hub/a}, {image: own/b}]}
    spec:
    - {type: Set, toFieldPath: image, expression: "'mirror/' + target.image", forEach: "c[*]", when: "target.image.startsWith('hub/')"}
    - {type: Set, toFieldPath: a, value: 1, forEach: "init[*]"}
  expect: {/target: {c: [{image: mirror/hub/a}, {image: own/b}]}, /trace/0/writes/0/path: "c[0].image", /trace/1/status: skipped}

- name: within comes first, then forEach, then where
  request:
    target: {text: "a: [{in: {k: 1}}, {in: {k: 2}}]\nb: {k: 1}\n"}
    spec: [{type: Set, toFieldPath: k, value: 3, within: {fieldPath: text}, forEach: "a[*]", where: {k: 1}}]
  expect: {/target/text: "a: [{in: {k: 3}}, {in: {k: 2}}]\nb: {k: 1}\n"}
  absent: [/warnings]

- name: forEach runs a whole set on each value
  path: /v1/patch?strict=true
  request:
    target: {lines: [{qty: 2, cents: 5}, {qty: 1, cents: 7}]}
    spec:
      patches: [{type: PatchSet, patchSetName: s, forEach: "lines[*]"}]
      patchSets:
      - name: s
        patches:
        - {type: Set, toFieldPath: total, expression: target.qty * target.cents}
        - {type: Move, fromFieldPath: qty, toFieldPath: quantity}
        - {type: Remove, fieldPath: cents}
  expect: {/target: {lines: [{quantity: 2, total: 10}, {quantity: 1, total: 7}]}}

- name: in a Composition the new steps work on the desired resource
  path: /v1/render?objects=false
  request:
    composite: {apiVersion: example.org/v1, kind: XApp, metadata: {name: a}}
    composition:
      spec:
        compositeTypeRef: {apiVersion: example.org/v1, kind: XApp}
        resources:
        - name: r
          base: {apiVersion: example.org/v1, kind: R, spec: {old: 1, gone: 2, l: [{k: 1}, {k: 2}]}}
          patches:
          - {type: Move, fromFieldPath: spec.old, toFieldPath: spec.new}
          - {type: Remove, fieldPath: spec.gone}
          - {type: Set, toFieldPath: k, expression: target.k * 10, forEach: "spec.l[*]", when: target.k > 1}
  expect: {/resources/0/desired/spec: {new: 1, l: [{k: 1}, {k: 20}]}}

- name: a bare JSON Patch gets one message
  request: {spec: [{op: replace, path: /a, value: 1}, {op: remove, path: /b}]}
  status: 400
  contains: ["type: JSONPatch"]
  absent: [/errors/1]
