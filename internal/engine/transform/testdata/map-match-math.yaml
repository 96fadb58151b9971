# The requests are model-written; the outcomes were recorded from function-patch-and-transform.

- name: math/multiply/int
  request:
    source: {spec: {in: 42}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: math, math: {type: Multiply, multiply: 3}}]}
  expect:
    /target: {out: 126}

- name: math/multiply/by-zero-and-negative
  request:
    source: {a: 7}
    spec:
      patches:
      - {fromFieldPath: a, toFieldPath: z, transforms: [{type: math, math: {type: Multiply, multiply: 0}}]}
      - {fromFieldPath: a, toFieldPath: "n", transforms: [{type: math, math: {type: Multiply, multiply: -2}}]}
  expect:
    /target: {"n": -14, z: 0}

- name: math/multiply/float-rounding
  request:
    source: {spec: {in: 0.1}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: math, math: {type: Multiply, multiply: 3}}]}
  expect:
    /target: {out: 0.30000000000000004}

- name: math/multiply/exact-past-2-53
  request:
    source: {spec: {in: 3002399751580331}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: math, math: {type: Multiply, multiply: 3}}]}
  expect:
    /target: {out: 9007199254740993}

- name: math/multiply/reaches-smallest-int64
  request:
    source: {spec: {in: -4611686018427387904}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: math, math: {type: Multiply, multiply: 2}}]}
  expect:
    /target: {out: -9223372036854775808}

- name: math/multiply/float-to-infinity
  text: '{"source": {"spec": {"in": 1e+308}}, "spec": {"patches": [{"fromFieldPath": "spec.in", "toFieldPath": "out", "transforms": [{"type": "math", "math": {"type": "Multiply", "multiply": 100}}]}]}}'
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: math/multiply/string
  request:
    source: {spec: {in: "4"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: math, math: {type: Multiply, multiply: 3}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: math/multiply/null
  request:
    source: {spec: {in: null}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: math, math: {type: Multiply, multiply: 3}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: math/multiply/array
  request:
    source: {spec: {in: [x, 7]}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: math, math: {type: Multiply, multiply: 3}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: math/multiply/object
  request:
    source: {spec: {in: {b: "y", a: 1}}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: math, math: {type: Multiply, multiply: 3}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: math/clamp-min/integers
  request:
    source: {in: [-9, 4, 5, 6]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: math, math: {type: ClampMin, clampMin: 5}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: math, math: {type: ClampMin, clampMin: 5}}]}
      - {fromFieldPath: "in[2]", toFieldPath: "out[2]", transforms: [{type: math, math: {type: ClampMin, clampMin: 5}}]}
      - {fromFieldPath: "in[3]", toFieldPath: "out[3]", transforms: [{type: math, math: {type: ClampMin, clampMin: 5}}]}
  expect:
    /target: {out: [5, 5, 5, 6]}

- name: math/clamp-max/integers
  request:
    source: {in: [-9, 5, 6]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: math, math: {type: ClampMax, clampMax: 5}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: math, math: {type: ClampMax, clampMax: 5}}]}
      - {fromFieldPath: "in[2]", toFieldPath: "out[2]", transforms: [{type: math, math: {type: ClampMax, clampMax: 5}}]}
  expect:
    /target: {out: [-9, 5, 5]}

- name: math/clamp-min/floats
  request:
    source: {in: [4.5, 5.5]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: math, math: {type: ClampMin, clampMin: 5}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: math, math: {type: ClampMin, clampMin: 5}}]}
  expect:
    /target: {out: [5, 5.5]}

- name: math/clamp-both
  request:
    source: {in: [0, 5, 99]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: math, math: {type: ClampMin, clampMin: 1}}, {type: math, math: {type: ClampMax, clampMax: 10}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: math, math: {type: ClampMin, clampMin: 1}}, {type: math, math: {type: ClampMax, clampMax: 10}}]}
      - {fromFieldPath: "in[2]", toFieldPath: "out[2]", transforms: [{type: math, math: {type: ClampMin, clampMin: 1}}, {type: math, math: {type: ClampMax, clampMax: 10}}]}
  expect:
    /target: {out: [1, 5, 10]}

- name: math/clamp-max/past-2-53
  request:
    source: {spec: {in: 9007199254740993}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: math, math: {type: ClampMax, clampMax: 9007199254740992}}]}
  expect:
    /target: {out: 9007199254740992}

- name: math/clamp-min/past-2-53
  request:
    source: {spec: {in: 9007199254740992}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: math, math: {type: ClampMin, clampMin: 9007199254740993}}]}
  expect:
    /target: {out: 9007199254740993}

- name: map/string
  request:
    source: {spec: {in: s}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: map, map: {s: text, i: 3, f: 0.5, b: false, l: [1, a], o: {k: {"n": 1}}, "": blank, "42": "n", "true": t}}]}
  expect:
    /target: {out: text}

- name: map/every-result-type
  request:
    source: {in: [i, f, b, l, o]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: map, map: {s: text, i: 3, f: 0.5, b: false, l: [1, a], o: {k: {"n": 1}}, "": blank, "42": "n", "true": t}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: map, map: {s: text, i: 3, f: 0.5, b: false, l: [1, a], o: {k: {"n": 1}}, "": blank, "42": "n", "true": t}}]}
      - {fromFieldPath: "in[2]", toFieldPath: "out[2]", transforms: [{type: map, map: {s: text, i: 3, f: 0.5, b: false, l: [1, a], o: {k: {"n": 1}}, "": blank, "42": "n", "true": t}}]}
      - {fromFieldPath: "in[3]", toFieldPath: "out[3]", transforms: [{type: map, map: {s: text, i: 3, f: 0.5, b: false, l: [1, a], o: {k: {"n": 1}}, "": blank, "42": "n", "true": t}}]}
      - {fromFieldPath: "in[4]", toFieldPath: "out[4]", transforms: [{type: map, map: {s: text, i: 3, f: 0.5, b: false, l: [1, a], o: {k: {"n": 1}}, "": blank, "42": "n", "true": t}}]}
  expect:
    /target: {out: [3, 0.5, false, [1, a], {k: {"n": 1}}]}

- name: map/empty-key
  request:
    source: {spec: {in: ""}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: map, map: {s: text, i: 3, f: 0.5, b: false, l: [1, a], o: {k: {"n": 1}}, "": blank, "42": "n", "true": t}}]}
  expect:
    /target: {out: blank}

- name: map/int
  request:
    source: {spec: {in: 42}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: map, map: {s: text, i: 3, f: 0.5, b: false, l: [1, a], o: {k: {"n": 1}}, "": blank, "42": "n", "true": t}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: map/float
  request:
    source: {spec: {in: 2.5}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: map, map: {s: text, i: 3, f: 0.5, b: false, l: [1, a], o: {k: {"n": 1}}, "": blank, "42": "n", "true": t}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: map/bool
  request:
    source: {spec: {in: true}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: map, map: {s: text, i: 3, f: 0.5, b: false, l: [1, a], o: {k: {"n": 1}}, "": blank, "42": "n", "true": t}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: map/null
  request:
    source: {spec: {in: null}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: map, map: {s: text, i: 3, f: 0.5, b: false, l: [1, a], o: {k: {"n": 1}}, "": blank, "42": "n", "true": t}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: map/array
  request:
    source: {spec: {in: [x, 7]}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: map, map: {s: text, i: 3, f: 0.5, b: false, l: [1, a], o: {k: {"n": 1}}, "": blank, "42": "n", "true": t}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: map/object
  request:
    source: {spec: {in: {b: "y", a: 1}}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: map, map: {s: text, i: 3, f: 0.5, b: false, l: [1, a], o: {k: {"n": 1}}, "": blank, "42": "n", "true": t}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: match/regexp
  request:
    source: {spec: {in: protest}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: match, match: {patterns: [{type: literal, literal: prod, result: P}, {type: regexp, regexp: "^pro", result: starts}, {type: regexp, regexp: st, result: {tier: [2]}}]}}]}
  expect:
    /target: {out: starts}

- name: match/fallback-value
  request:
    source: {spec: {in: dev}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: match, match: {patterns: [{type: literal, literal: prod, result: P}, {type: regexp, regexp: "^pro", result: starts}, {type: regexp, regexp: st, result: {tier: [2]}}], fallbackTo: Value, fallbackValue: false}}]}
  expect:
    /target: {out: false}

- name: match/fallback-input
  request:
    source: {spec: {in: dev}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: match, match: {patterns: [{type: literal, literal: prod, result: P}, {type: regexp, regexp: "^pro", result: starts}, {type: regexp, regexp: st, result: {tier: [2]}}], fallbackTo: Input}}]}
  expect:
    /target: {out: dev}

- name: match/regexp-is-not-anchored
  request:
    source: {spec: {in: testing}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: match, match: {patterns: [{type: literal, literal: prod, result: P}, {type: regexp, regexp: "^pro", result: starts}, {type: regexp, regexp: st, result: {tier: [2]}}]}}]}
  expect:
    /target: {out: {tier: [2]}}

- name: match/fallback-value-alone
  request:
    source: {spec: {in: Prod}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: match, match: {patterns: [{type: literal, literal: prod, result: P}, {type: regexp, regexp: "^pro", result: starts}, {type: regexp, regexp: st, result: {tier: [2]}}], fallbackValue: [d]}}]}
  expect:
    /target: {out: [d]}

- name: match/no-fallback-writes-null
  request:
    source: {a: dev}
    target: {o: old}
    spec:
      patches:
      - {fromFieldPath: a, toFieldPath: o, transforms: [{type: match, match: {patterns: [{type: literal, literal: prod, result: P}, {type: regexp, regexp: "^pro", result: starts}, {type: regexp, regexp: st, result: {tier: [2]}}]}}]}
  expect:
    /target: {o: null}

- name: match/fallback-to-value-without-value
  request:
    source: {spec: {in: dev}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: match, match: {patterns: [{type: literal, literal: prod, result: P}, {type: regexp, regexp: "^pro", result: starts}, {type: regexp, regexp: st, result: {tier: [2]}}], fallbackTo: Value}}]}
  expect:
    /target: {out: null}

- name: match/null-result
  request:
    source: {spec: {in: a}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: match, match: {patterns: [{type: literal, literal: a, result: null}], fallbackValue: f}}]}
  expect:
    /target: {out: null}

- name: match/both-fallbacks/no-match
  request:
    source: {spec: {in: dev}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: match, match: {patterns: [{type: literal, literal: prod, result: P}, {type: regexp, regexp: "^pro", result: starts}, {type: regexp, regexp: st, result: {tier: [2]}}], fallbackTo: Input, fallbackValue: f}}]}
  status: 422
  expect:
    /code: step_failed
    /errors/0/pointer: /spec/patches/0
    /errors/0/message: 'transform 0 (match): no pattern matches, and fallbackValue and fallbackTo: Input contradict each other'

- name: match/bool
  request:
    source: {spec: {in: true}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: match, match: {patterns: [{type: literal, literal: "42", result: 1}], fallbackTo: Input}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: match/null
  request:
    source: {spec: {in: null}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: match, match: {patterns: [{type: regexp, regexp: ".*", result: 1}], fallbackTo: Input}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: match/array
  request:
    source: {spec: {in: [x, 7]}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: match, match: {patterns: [{type: literal, literal: "42", result: 1}], fallbackTo: Input}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed
