# The requests are model-written; the outcomes were recorded from function-patch-and-transform.

- name: path/read/nested-fields
  request:
    source: {spec: {db: {size: large}}}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: spec.db.size, toFieldPath: out}
  expect:
    /target: {keep: 1, out: large}

- name: path/read/array-index
  request:
    source: {zones: [{id: a}, {id: b}]}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: "zones[1].id", toFieldPath: out}
  expect:
    /target: {keep: 1, out: b}

- name: path/read/array-of-arrays
  request:
    source: {grid: [[1, 2], [3, [4, 5]]]}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: "grid[1][1][0]", toFieldPath: out}
  expect:
    /target: {keep: 1, out: 4}

- name: path/read/bracket-dotted-key
  request:
    source: {labels: {app.example.org/tier: web, plain: p, "two words": w, ".hidden.rc": h}}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: "labels[app.example.org/tier]", toFieldPath: out}
  expect:
    /target: {keep: 1, out: web}

- name: path/read/bracket-leading-dot
  request:
    source: {labels: {app.example.org/tier: web, plain: p, "two words": w, ".hidden.rc": h}}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: "labels[.hidden.rc]", toFieldPath: out}
  expect:
    /target: {keep: 1, out: h}

- name: path/read/bracket-first
  request:
    source: {labels: {app.example.org/tier: web, plain: p, "two words": w, ".hidden.rc": h}}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: "[labels][plain]", toFieldPath: out}
  expect:
    /target: {keep: 1, out: p}

- name: path/read/bracket-single-quotes
  request:
    source: {labels: {app.example.org/tier: web, plain: p, "two words": w, ".hidden.rc": h}}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: "labels['app.example.org/tier']", toFieldPath: out}
  expect:
    /target: {keep: 1, out: web}

- name: path/write/quotes-outside-brackets
  request:
    source: {v: new}
    target: {}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: 'a."b"'}
  expect:
    /target: {a: {b: new}}

- name: path/read/unmatched-quotes
  request:
    source: {labels: {app.example.org/tier: web, plain: p, "two words": w, ".hidden.rc": h}}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: "labels[\"'plain']", toFieldPath: out}
  expect:
    /target: {keep: 1, out: p}

- name: path/read/space-in-key
  request:
    source: {labels: {app.example.org/tier: web, plain: p, "two words": w, ".hidden.rc": h}}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: "labels.two words", toFieldPath: out}
  expect:
    /target: {keep: 1, out: w}

- name: path/write/odd-characters
  request:
    source: {v: new}
    target: {}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "a/b.c~d.it's $é 日本"}
  expect:
    /target: {a/b: {"c~d": {"it's $é 日本": new}}}

- name: path/write/quotes-do-not-protect-dots
  request:
    source: {v: new}
    target: {}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: 'a."b.c"'}
  expect:
    /target: {a: {b: {c: new}}}

- name: path/read/no-dot-after-bracket
  request:
    source: {l: [{"n": 5}]}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: "l[0]n", toFieldPath: out}
  expect:
    /target: {keep: 1, out: 5}

- name: path/write/no-dot-after-bracket
  request:
    source: {v: new}
    target: {}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "m[a.b]c"}
  expect:
    /target: {m: {a.b: {c: new}}}

- name: path/read/numeric-key-with-dot
  request:
    source: {ports: {"80": http, "-1": any, "4294967296": big}, l: [x, "y"]}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: ports.80, toFieldPath: out}
  expect:
    /target: {keep: 1, out: http}

- name: path/write/numeric-key-with-dot
  request:
    source: {v: new}
    target: {}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: ports.443}
  expect:
    /target: {ports: {"443": new}}

- name: path/write/numeric-key-quoted
  request:
    source: {v: new}
    target: {ports: {}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: 'ports["443"]'}
  expect:
    /target: {ports: {"443": new}}

- name: path/write/index-on-object
  request:
    source: {v: new}
    target: {ports: {"80": x}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "ports[80]"}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: path/read/dotted-number-on-array
  request:
    source: {ports: {"80": http, "-1": any, "4294967296": big}, l: [x, "y"]}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: l.0, toFieldPath: out}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: path/write/dotted-number-on-array
  request:
    source: {v: new}
    target: {l: [x]}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: l.0}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: path/read/negative-is-a-key
  request:
    source: {ports: {"80": http, "-1": any, "4294967296": big}, l: [x, "y"]}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: "ports[-1]", toFieldPath: out}
  expect:
    /target: {keep: 1, out: any}

- name: path/write/negative-is-a-key
  request:
    source: {v: new}
    target: {}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "l[-1]"}
  expect:
    /target: {l: {"-1": new}}

- name: path/read/past-32-bits-is-a-key
  request:
    source: {ports: {"80": http, "-1": any, "4294967296": big}, l: [x, "y"]}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: "ports[4294967296]", toFieldPath: out}
  expect:
    /target: {keep: 1, out: big}

- name: path/write/past-32-bits-is-a-key
  request:
    source: {v: new}
    target: {}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "m[99999999999]"}
  expect:
    /target: {m: {"99999999999": new}}

- name: path/read/leading-zero-index
  request:
    source: {ports: {"80": http, "-1": any, "4294967296": big}, l: [x, "y"]}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: "l[01]", toFieldPath: out}
  expect:
    /target: {keep: 1, out: "y"}

- name: path/write/leading-zero-index
  request:
    source: {v: new}
    target: {}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "l[002]"}
  expect:
    /target: {l: [null, null, new]}

- name: path/read/index-past-end
  request:
    source: {ports: {"80": http, "-1": any, "4294967296": big}, l: [x, "y"]}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: "l[2]", toFieldPath: out}
  expect:
    /target: {keep: 1}
    /trace/0/status: skipped

- name: path/read/index-past-end-required
  request:
    source: {ports: {"80": http, "-1": any, "4294967296": big}, l: [x, "y"]}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: "l[2]", toFieldPath: out, policy: {fromFieldPath: Required}}
  status: 422
  expect:
    /code: blocked
    /trace/0/status: blocked

- name: path/read/huge-index-is-just-missing
  request:
    source: {ports: {"80": http, "-1": any, "4294967296": big}, l: [x, "y"]}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: "l[5000]", toFieldPath: out}
  expect:
    /target: {keep: 1}
    /trace/0/status: skipped

- name: path/read/null-in-middle
  request:
    source: {a: null}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: a.b.c, toFieldPath: out}
  expect:
    /target: {keep: 1}
    /trace/0/status: skipped

- name: path/read/null-in-middle-required
  request:
    source: {a: {b: null}}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: a.b.c, toFieldPath: out, policy: {fromFieldPath: Required}}
  status: 422
  expect:
    /code: blocked
    /trace/0/status: blocked

- name: path/read/null-element-in-middle
  request:
    source: {l: [null]}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: "l[0].a", toFieldPath: out}
  expect:
    /target: {keep: 1}
    /trace/0/status: skipped

- name: path/read/index-on-null
  request:
    source: {a: null}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: "a[0]", toFieldPath: out}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: path/read/index-on-null-required
  request:
    source: {a: [null]}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: "a[0][0]", toFieldPath: out, policy: {fromFieldPath: Required}}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: path/read/number-in-middle-required
  request:
    source: {a: {b: 0}}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: a.b.c, toFieldPath: out, policy: {fromFieldPath: Required}}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: path/read/index-on-string
  request:
    source: {a: text}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: "a[0]", toFieldPath: out}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: path/read/keys-are-case-sensitive
  request:
    source: {spec: {Region: x}}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: spec.region, toFieldPath: out}
  expect:
    /target: {keep: 1}
    /trace/0/status: skipped

- name: path/read/missing-parent
  request:
    source: {}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: "spec.a[3].b", toFieldPath: out}
  expect:
    /target: {keep: 1}
    /trace/0/status: skipped

- name: path/read/star-on-array
  request:
    source: {ports: {"80": http, "-1": any, "4294967296": big}, l: [x, "y"]}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: "l[*]", toFieldPath: out}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: path/read/star-on-map-is-missing
  request:
    source: {m: {a: 1}}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: "m[*]", toFieldPath: out}
  expect:
    /target: {keep: 1}
    /trace/0/status: skipped

- name: path/write/keeps-siblings
  request:
    source: {v: new}
    target: {spec: {a: 1, b: {c: 2}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.b.d}
  expect:
    /target: {spec: {a: 1, b: {c: 2, d: new}}}

- name: path/write/target-left-out
  request:
    source: {v: new}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: a.b}
  expect:
    /target: {a: {b: new}}

- name: path/write/scalar-over-object
  request:
    source: {v: new}
    target: {a: {b: 1}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: a}
  expect:
    /target: {a: new}

- name: path/write/object-over-scalar
  request:
    source: {v: {b: [1]}}
    target: {a: 5}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: a}
  expect:
    /target: {a: {b: [1]}}

- name: path/write/annotation-key
  request:
    source: {v: new}
    target: {metadata: {name: "n"}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "metadata.annotations[example.org/owner]"}
  expect:
    /target: {metadata: {annotations: {example.org/owner: new}, name: "n"}}

- name: path/write/creates-array
  request:
    source: {v: new}
    target: {}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "l[0]"}
  expect:
    /target: {l: [new]}

- name: path/write/one-past-end
  request:
    source: {v: new}
    target: {l: [1]}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "l[1].name"}
  expect:
    /target: {l: [1, {name: new}]}

- name: path/write/pads-new-array
  request:
    source: {v: new}
    target: {}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "l[3]"}
  expect:
    /target: {l: [null, null, null, new]}

- name: path/write/pads-existing-array
  request:
    source: {v: new}
    target: {l: [a]}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "l[3].n"}
  expect:
    /target: {l: [a, null, null, {"n": new}]}

- name: path/write/pads-nested-arrays
  request:
    source: {v: new}
    target: {g: [[1]]}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "g[2][1][1]"}
  expect:
    /target: {g: [[1], null, [null, [null, new]]]}

- name: path/write/null-element-becomes-array
  request:
    source: {v: new}
    target: {l: [null]}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "l[0][1]"}
  expect:
    /target: {l: [[null, new]]}

- name: path/write/null-field-in-middle
  request:
    source: {v: new}
    target: {a: null}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: a.b}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: path/write/over-null-leaf
  request:
    source: {v: new}
    target: {a: null}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: a}
  expect:
    /target: {a: new}

- name: path/write/string-in-middle
  request:
    source: {v: new}
    target: {a: s}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: a.b}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: path/write/index-on-number
  request:
    source: {v: new}
    target: {a: 0}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "a[0]"}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: path/write/scalar-element-in-middle
  request:
    source: {v: new}
    target: {l: [false]}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "l[0].a"}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: path/write/index-on-root-object
  request:
    source: {v: new}
    target: {}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "[0]"}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: path/write/empty-key
  request:
    source: {v: new}
    target: {}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "m['']"}
  expect:
    /target: {m: {"": new}}

- name: path/read/empty-key
  request:
    source: {m: {"": blank}}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: 'm[""]', toFieldPath: out}
  expect:
    /target: {keep: 1, out: blank}

- name: path/write/spaces-in-brackets-count
  request:
    source: {v: new}
    target: {}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "m[ 0 ]"}
  expect:
    /target: {m: {" 0 ": new}}

- name: path/write/depth-50
  request:
    source: {v: new}
    target: {}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n.n}
  expect:
    /target: {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": {"n": new}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}

- name: path/invalid/from/leading-dot
  request:
    source: {spec: {a: [1]}}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: ".spec.a", toFieldPath: out}
  status: 400
  expect:
    /code: invalid_request

- name: path/invalid/to/leading-dot
  request:
    source: {v: new}
    target: {spec: {}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: ".spec.a"}
  status: 400
  expect:
    /code: invalid_request

- name: path/invalid/from/trailing-dot
  request:
    source: {spec: {a: [1]}}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: spec.a., toFieldPath: out}
  status: 400
  expect:
    /code: invalid_request

- name: path/invalid/to/trailing-dot
  request:
    source: {v: new}
    target: {spec: {}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.a.}
  status: 400
  expect:
    /code: invalid_request

- name: path/invalid/from/double-dot
  request:
    source: {spec: {a: [1]}}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: spec..a, toFieldPath: out}
  status: 400
  expect:
    /code: invalid_request

- name: path/invalid/to/double-dot
  request:
    source: {v: new}
    target: {spec: {}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec..a}
  status: 400
  expect:
    /code: invalid_request

- name: path/invalid/from/empty-brackets
  request:
    source: {spec: {a: [1]}}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: "spec.a[]", toFieldPath: out}
  status: 400
  expect:
    /code: invalid_request

- name: path/invalid/from/dot-before-bracket
  request:
    source: {spec: {a: [1]}}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: "spec.a.[0]", toFieldPath: out}
  status: 400
  expect:
    /code: invalid_request

- name: path/invalid/to/unclosed-bracket
  request:
    source: {v: new}
    target: {spec: {}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "spec.a[0"}
  status: 400
  expect:
    /code: invalid_request

- name: path/invalid/to/stray-close-bracket
  request:
    source: {v: new}
    target: {spec: {}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "spec.a]"}
  status: 400
  expect:
    /code: invalid_request

- name: path/invalid/from/nested-brackets
  request:
    source: {spec: {a: [1]}}
    target: {keep: 1}
    spec:
      patches:
      - {fromFieldPath: "spec[a[0]]", toFieldPath: out}
  status: 400
  expect:
    /code: invalid_request

- name: path/invalid/quotes-do-not-protect-brackets
  request:
    source: {v: new}
    target: {}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: 'm["a]b"]'}
  status: 400
  expect:
    /code: invalid_request

- name: path/invalid/combine-variable
  request:
    source: {a: x}
    spec:
      patches:
      - {type: CombineFromComposite, combine: {variables: [{fromFieldPath: a}, {fromFieldPath: b..c}], strategy: string, string: {fmt: "%s%s"}}, toFieldPath: o}
  status: 400
  expect:
    /code: invalid_request
