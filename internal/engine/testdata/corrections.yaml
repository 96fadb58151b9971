# Where function-patch-and-transform is wrong and Patchbay differs on purpose. See docs/differences.md.

- name: corrected/integer-verb/after-map
  request:
    source: {spec: {in: m}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: map, map: {m: 20}}, {type: string, string: {type: Format, fmt: "%dGi"}}]}
  expect:
    /target: {out: "20Gi"}

- name: corrected/integer-verb/after-match
  request:
    source: {spec: {in: m}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: match, match: {patterns: [{type: literal, literal: m, result: 7}]}}, {type: string, string: {type: Format, fmt: "%03d"}}]}
  expect:
    /target: {out: "007"}

- name: corrected/integer-verb/combine
  text: '{"source": {"h": "db", "p": 5432.0}, "spec": {"patches": [{"type": "CombineFromComposite", "combine": {"variables": [{"fromFieldPath": "h"}, {"fromFieldPath": "p"}], "strategy": "string", "string": {"fmt": "%s:%d"}}, "toFieldPath": "out"}]}}'
  expect:
    /target: {out: "db:5432"}

- name: corrected/hex-verb/whole-float
  text: '{"source": {"spec": {"in": 255.0}}, "spec": {"patches": [{"fromFieldPath": "spec.in", "toFieldPath": "out", "transforms": [{"type": "string", "string": {"type": "Format", "fmt": "%x"}}]}]}}'
  expect:
    /target: {out: ff}

- name: corrected/float-verb/two-decimals
  request:
    source: {spec: {in: 3}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Format, fmt: "%.2f"}}]}
  expect:
    /target: {out: "3.00"}

- name: corrected/float-verb/exponent
  request:
    source: {spec: {in: 1500}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Format, fmt: "%.1e"}}]}
  expect:
    /target: {out: "1.5e+03"}

- name: corrected/float-verb/after-clamp
  request:
    source: {spec: {in: 0.5}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: math, math: {type: ClampMin, clampMin: 2}}, {type: string, string: {type: Format, fmt: "%.1f"}}]}
  expect:
    /target: {out: "2.0"}

- name: corrected/float-verb/combine
  request:
    source: {a: 20, b: 1.5}
    spec:
      patches:
      - {type: CombineFromComposite, combine: {variables: [{fromFieldPath: a}, {fromFieldPath: b}], strategy: string, string: {fmt: "%.0fGi/%.1f"}}, toFieldPath: out}
  expect:
    /target: {out: "20Gi/1.5"}

- name: corrected/s-verb-number/integer
  request:
    source: {spec: {in: 1000000}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Format, fmt: "%s"}}]}
  expect:
    /target: {out: "1000000"}

- name: corrected/s-verb-number/float
  request:
    source: {spec: {in: 2.5}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Format, fmt: "v%s"}}]}
  expect:
    /target: {out: v2.5}

- name: corrected/s-verb-number/width
  request:
    source: {spec: {in: 42}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Format, fmt: "%5s|"}}]}
  expect:
    /target: {out: "   42|"}

- name: corrected/s-verb-number/combine
  request:
    source: {h: db, p: 5432}
    spec:
      patches:
      - {type: CombineFromComposite, combine: {variables: [{fromFieldPath: h}, {fromFieldPath: p}], strategy: string, string: {fmt: "%s:%s"}}, toFieldPath: out}
  expect:
    /target: {out: "db:5432"}

- name: corrected/s-verb-bool/true
  request:
    source: {spec: {in: true}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Format, fmt: "%s"}}]}
  expect:
    /target: {out: "true"}

- name: corrected/s-verb-bool/combine
  request:
    source: {k: tls, v: false}
    spec:
      patches:
      - {type: CombineFromComposite, combine: {variables: [{fromFieldPath: k}, {fromFieldPath: v}], strategy: string, string: {fmt: "%s=%s"}}, toFieldPath: out}
  expect:
    /target: {out: "tls=false"}

- name: corrected/no-exponent-in-format/whole-float
  text: '{"source": {"spec": {"in": 1000000.0}}, "spec": {"patches": [{"fromFieldPath": "spec.in", "toFieldPath": "out", "transforms": [{"type": "string", "string": {"type": "Format", "fmt": "%v"}}]}]}}'
  expect:
    /target: {out: "1000000"}

- name: corrected/no-exponent-in-format/fraction
  request:
    source: {spec: {in: 1234567.5}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Format, fmt: "%v"}}]}
  expect:
    /target: {out: "1234567.5"}

- name: corrected/no-exponent-in-format/account-id
  request:
    source: {spec: {in: 123456789012}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Format, fmt: "arn:%v"}}]}
  expect:
    /target: {out: "arn:123456789012"}

- name: corrected/no-exponent-in-format/after-quantity
  request:
    source: {spec: {in: "1Gi"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: float64, format: quantity}}, {type: string, string: {type: Format, fmt: "%v"}}]}
  expect:
    /target: {out: "1073741824"}

- name: corrected/no-exponent-in-text/to-base64
  text: '{"source": {"spec": {"in": 1000000.0}}, "spec": {"patches": [{"fromFieldPath": "spec.in", "toFieldPath": "out", "transforms": [{"type": "string", "string": {"type": "Convert", "convert": "ToBase64"}}]}]}}'
  expect:
    /target: {out: "MTAwMDAwMA=="}

- name: corrected/no-exponent-in-text/trim-suffix
  request:
    source: {spec: {in: "5M"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: float64, format: quantity}}, {type: string, string: {type: TrimSuffix, trim: "000"}}]}
  expect:
    /target: {out: "5000"}

- name: corrected/no-exponent-in-text/join
  request:
    source: {spec: {in: "[1000000,2500000.5]"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: array, format: json}}, {type: string, string: {type: Join, join: {separator: ","}}}]}
  expect:
    /target: {out: "1000000,2500000.5"}

- name: corrected/no-exponent-in-text/regexp
  text: '{"source": {"spec": {"in": 98765432.0}}, "spec": {"patches": [{"fromFieldPath": "spec.in", "toFieldPath": "out", "transforms": [{"type": "string", "string": {"type": "Regexp", "regexp": {"match": "^\\d{4}"}}}]}]}}'
  expect:
    /target: {out: "9876"}

- name: corrected/no-exponent-in-text/replace
  request:
    source: {spec: {in: 1234567.5}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Replace, replace: {search: ".", replace: ","}}}]}
  expect:
    /target: {out: "1234567,5"}

- name: corrected/format-wrong-type/d-with-bool
  request:
    source: {spec: {in: true}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Format, fmt: "%d"}}]}
  status: 422
  expect:
    /code: step_failed
    /errors/0/pointer: /spec/patches/0
    /errors/0/message: 'transform 0 (string): %d cannot format a boolean'

- name: corrected/format-wrong-type/f-with-string
  request:
    source: {spec: {in: "1.5"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Format, fmt: "%f"}}]}
  status: 422
  expect:
    /code: step_failed
    /errors/0/pointer: /spec/patches/0
    /errors/0/message: 'transform 0 (string): %f cannot format a string'

- name: corrected/format-wrong-type/combine
  request:
    source: {a: x, b: "y"}
    spec:
      patches:
      - {type: CombineFromComposite, combine: {variables: [{fromFieldPath: a}, {fromFieldPath: b}], strategy: string, string: {fmt: "%s%d"}}, toFieldPath: out}
  status: 422
  expect:
    /code: step_failed
    /errors/0/pointer: /spec/patches/0
    /errors/0/message: 'combine: %d cannot format a string'

- name: corrected/format-fraction/d
  request:
    source: {spec: {in: 2.5}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Format, fmt: "%d"}}]}
  status: 422
  expect:
    /code: step_failed
    /errors/0/pointer: /spec/patches/0
    /errors/0/message: 'transform 0 (string): %d cannot format a number that has a fraction or is too large'

- name: corrected/format-fraction/d-after-quantity
  request:
    source: {spec: {in: "500m"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: float64, format: quantity}}, {type: string, string: {type: Format, fmt: "%d"}}]}
  status: 422
  expect:
    /code: step_failed
    /errors/0/pointer: /spec/patches/0
    /errors/0/message: 'transform 1 (string): %d cannot format a number that has a fraction or is too large'

- name: corrected/format-null/s
  request:
    source: {spec: {in: null}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Format, fmt: "x-%s"}}]}
  status: 422
  expect:
    /code: step_failed
    /errors/0/pointer: /spec/patches/0
    /errors/0/message: 'transform 0 (string): cannot format null, which has no text; skip the step with `when`, or give it a value with a cel transform'

- name: corrected/format-too-few-verbs/none
  request:
    source: {spec: {in: a}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Format, fmt: constant}}]}
  status: 400
  expect:
    /code: invalid_request
    /errors/0/pointer: /spec/patches/0/transforms/0/string/fmt
    /errors/0/message: 'the format "constant" has too few verbs for 1 value(s); %.0s uses one up without printing it'

- name: corrected/format-too-few-verbs/empty
  request:
    source: {spec: {in: a}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Format, fmt: ""}}]}
  status: 400
  expect:
    /code: invalid_request
    /errors/0/pointer: /spec/patches/0/transforms/0/string/fmt
    /errors/0/message: 'the format "" has too few verbs for 1 value(s); %.0s uses one up without printing it'

- name: corrected/format-too-many-verbs/two
  request:
    source: {spec: {in: a}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Format, fmt: "%s-%s"}}]}
  status: 400
  expect:
    /code: invalid_request
    /errors/0/pointer: /spec/patches/0/transforms/0/string/fmt
    /errors/0/message: 'the format "%s-%s" has too many verbs for 1 value(s); %[1]s repeats one, and %% is a percent sign'

- name: corrected/format-too-many-verbs/bad-index
  request:
    source: {spec: {in: a}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Format, fmt: "%[2]s"}}]}
  status: 400
  expect:
    /code: invalid_request
    /errors/0/pointer: /spec/patches/0/transforms/0/string/fmt
    /errors/0/message: 'the format "%[2]s" has an index that is not between 1 and 1'

- name: corrected/format-bad-verb/trailing-percent
  request:
    source: {spec: {in: "50"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Format, fmt: "%s%"}}]}
  status: 400
  expect:
    /code: invalid_request
    /errors/0/pointer: /spec/patches/0/transforms/0/string/fmt
    /errors/0/message: 'the format "%s%" has a malformed verb, width or precision; write %% for a percent sign'

- name: corrected/format-bad-verb/unknown
  request:
    source: {spec: {in: a}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Format, fmt: "%z"}}]}
  status: 400
  expect:
    /code: invalid_request
    /errors/0/pointer: /spec/patches/0/transforms/0/string/fmt
    /errors/0/message: 'the format "%z" has an unknown verb; write %% for a percent sign'

- name: corrected/format-bad-verb/url-escape
  request:
    source: {spec: {in: a}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Format, fmt: "%s%2Fb"}}]}
  status: 400
  expect:
    /code: invalid_request
    /errors/0/pointer: /spec/patches/0/transforms/0/string/fmt
    /errors/0/message: 'the format "%s%2Fb" has too many verbs for 1 value(s); %[1]s repeats one, and %% is a percent sign'

- name: corrected/exact-integer/map-result
  request:
    source: {spec: {in: k}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: map, map: {k: 9007199254740993}}]}
  expect:
    /target: {out: 9007199254740993}

- name: corrected/exact-integer/match-result
  request:
    source: {spec: {in: k}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: match, match: {patterns: [{type: literal, literal: k, result: {id: 1234567890123456789}}]}}]}
  expect:
    /target: {out: {id: 1234567890123456789}}

- name: corrected/exact-integer/fallback-value
  request:
    source: {spec: {in: z}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: match, match: {patterns: [{type: literal, literal: k, result: 1}], fallbackValue: -9007199254740993}}]}
  expect:
    /target: {out: -9007199254740993}

- name: corrected/exact-integer/json-array
  request:
    source: {spec: {in: "[9223372036854775807]"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: array, format: json}}]}
  expect:
    /target: {out: [9223372036854775807]}

- name: corrected/exact-integer/plain-copy
  request:
    source: {spec: {in: 9007199254740995}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out}
  expect:
    /target: {out: 9007199254740995}

- name: corrected/multiply-overflow/positive
  request:
    source: {spec: {in: 4611686018427387904}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: math, math: {type: Multiply, multiply: 2}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: corrected/multiply-overflow/wraps-to-zero
  request:
    source: {spec: {in: 4294967296}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: math, math: {type: Multiply, multiply: 4294967296}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: corrected/multiply-overflow/in-a-chain
  request:
    source: {spec: {in: 1000000}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: math, math: {type: Multiply, multiply: 1000000}}, {type: math, math: {type: Multiply, multiply: 1000000}}, {type: math, math: {type: Multiply, multiply: 1000000}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: corrected/convert-overflow/negative-float
  text: '{"source": {"spec": {"in": -1e+30}}, "spec": {"patches": [{"fromFieldPath": "spec.in", "toFieldPath": "out", "transforms": [{"type": "convert", "convert": {"toType": "int"}}]}]}}'
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: corrected/convert-overflow/two-to-the-63
  request:
    source: {spec: {in: "9223372036854775808"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: float64}}, {type: convert, convert: {toType: int64}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: corrected/convert-overflow/quantity
  request:
    source: {spec: {in: "20E"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: float64, format: quantity}}, {type: convert, convert: {toType: int64}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: corrected/not-finite/nan-to-int
  request:
    source: {spec: {in: NaN}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: float64}}, {type: convert, convert: {toType: int64}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: corrected/not-finite/infinity-to-string
  request:
    source: {spec: {in: Inf}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: float64}}, {type: convert, convert: {toType: string}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: corrected/not-finite/nan-to-bool
  request:
    source: {spec: {in: nan}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: float64}}, {type: convert, convert: {toType: bool}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: corrected/not-finite/quantity-then-format
  request:
    source: {spec: {in: "1e400"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: float64, format: quantity}}, {type: string, string: {type: Format, fmt: "%.0f"}}]}
  status: 422

- name: corrected/join-separator/one-item
  request:
    source: {spec: {in: [a]}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Join, join: {separator: "--"}}}]}
  expect:
    /target: {out: a}

- name: corrected/join-separator/crlf
  request:
    source: {spec: {in: [1, 2]}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Join, join: {separator: "\r\n"}}}]}
  expect:
    /target: {out: "1\r\n2"}

- name: corrected/clamp-float/min-just-below-zero
  request:
    source: {spec: {in: -0.5}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: math, math: {type: ClampMin, clampMin: 0}}]}
  expect:
    /target: {out: 0}

- name: corrected/clamp-float/max-huge
  text: '{"source": {"spec": {"in": 1e+30}}, "spec": {"patches": [{"fromFieldPath": "spec.in", "toFieldPath": "out", "transforms": [{"type": "math", "math": {"type": "ClampMax", "clampMax": 10}}]}]}}'
  expect:
    /target: {out: 10}

- name: corrected/clamp-float/min-huge
  text: '{"source": {"spec": {"in": 1e+30}}, "spec": {"patches": [{"fromFieldPath": "spec.in", "toFieldPath": "out", "transforms": [{"type": "math", "math": {"type": "ClampMin", "clampMin": 10}}]}]}}'
  expect:
    /target: {out: 1e+30}

- name: corrected/negative-group/minus-one
  request:
    source: {spec: {in: ab}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Regexp, regexp: {match: "(a)", group: -1}}}]}
  status: 400
  expect:
    /code: invalid_request
    /errors/0/pointer: /spec/patches/0/transforms/0/string/regexp/group
    /errors/0/message: 'group: number must be at least 0'

- name: corrected/negative-group/minus-five
  request:
    source: {spec: {in: ab}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Regexp, regexp: {match: b, group: -5}}}]}
  status: 400
  expect:
    /code: invalid_request
    /errors/0/pointer: /spec/patches/0/transforms/0/string/regexp/group
    /errors/0/message: 'group: number must be at least 0'

- name: corrected/invalid-utf8/written
  request:
    source: {spec: {in: "/w+A"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Convert, convert: FromBase64}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: corrected/invalid-utf8/cut-character
  request:
    source: {spec: {in: YWLD}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Convert, convert: FromBase64}}, {type: string, string: {type: Format, fmt: "<%s>"}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: corrected/quantity-rounding/700m
  request:
    source: {spec: {in: "700m"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: float64, format: quantity}}]}
  expect:
    /target: {out: 0.7}

- name: corrected/quantity-rounding/gibibytes
  request:
    source: {spec: {in: "7.5Gi"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: float64, format: quantity}}]}
  expect:
    /target: {out: 8053063680}

- name: corrected/quantity-rounding/to-string
  request:
    source: {spec: {in: "350m"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: float64, format: quantity}}, {type: convert, convert: {toType: string}}]}
  expect:
    /target: {out: "0.35"}

- name: corrected/quantity-rounding/fractional-tebibytes
  request:
    source: {spec: {in: "14.5Ti"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: float64, format: quantity}}, {type: convert, convert: {toType: string}}]}
  expect:
    /target: {out: "15942918602752"}

- name: corrected/quantity-exponent/wraps-at-32-bits
  request:
    source: {spec: {in: "1e4294967296"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: float64, format: quantity}}]}
  status: 422

- name: corrected/quantity-exponent/wraps-to-thousand
  request:
    source: {spec: {in: "5e4294967299"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: float64, format: quantity}}]}
  status: 422

- name: corrected/quantity-of-integer/integer
  request:
    source: {spec: {in: 2}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: float64, format: quantity}}]}
  expect:
    /target: {out: 2}

- name: corrected/quantity-of-integer/after-multiply
  request:
    source: {spec: {in: 4}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: math, math: {type: Multiply, multiply: 2}}, {type: convert, convert: {toType: float64, format: quantity}}]}
  expect:
    /target: {out: 8}

- name: corrected/convert-same-type/array
  request:
    source: {spec: {in: [1, a]}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: array}}]}
  expect:
    /target: {out: [1, a]}

- name: corrected/convert-same-type/object-with-json-format
  request:
    source: {spec: {in: {a: 1}}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: object, format: json}}]}
  expect:
    /target: {out: {a: 1}}

- name: corrected/map-null-result/then-to-json
  request:
    source: {spec: {in: k}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: map, map: {k: null}}, {type: string, string: {type: Convert, convert: ToJson}}]}
  expect:
    /target: {out: "null"}

- name: corrected/append-empty-to-empty/force
  request:
    source: {v: []}
    target: {l: []}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: l, policy: {toFieldPath: ForceMergeObjectsAppendArrays}}
  expect:
    /target: {l: []}

- name: corrected/append-empty-to-empty/keep
  request:
    source: {v: []}
    target: {a: {l: []}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: a.l, policy: {toFieldPath: MergeObjectsAppendArrays}}
  expect:
    /target: {a: {l: []}}

- name: corrected/append-equal-numbers/whole-float
  text: '{"source": {"v": [80, 443]}, "target": {"l": [80.0]}, "spec": {"patches": [{"fromFieldPath": "v", "toFieldPath": "l", "policy": {"toFieldPath": "ForceMergeObjectsAppendArrays"}}]}}'
  expect:
    /target: {l: [80, 443]}

- name: corrected/append-equal-numbers/inside-objects
  text: '{"source": {"v": [{"p": 1}]}, "target": {"l": [{"p": 1.0}]}, "spec": {"patches": [{"fromFieldPath": "v", "toFieldPath": "l", "policy": {"toFieldPath": "ForceMergeObjectsAppendArrays"}}]}}'
  expect:
    /target: {l: [{p: 1}]}

- name: corrected/wildcard-star-key/leaf
  request:
    source: {v: new}
    target: {hosts: {"*": {tls: 0}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "hosts[*].tls"}
  expect:
    /target: {hosts: {"*": {tls: new}}}

- name: corrected/wildcard-odd-key/brackets
  request:
    source: {v: new}
    target: {m: {"a[0]": 1}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "m[*]"}
  expect:
    /target: {m: {"a[0]": new}}

- name: corrected/wildcard-odd-key/quotes
  request:
    source: {v: new}
    target: {m: {"'q'": 1, b: 2}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "m[*]"}
  expect:
    /target: {m: {"'q'": new, b: new}}

- name: corrected/wildcard-odd-key/empty
  request:
    source: {v: new}
    target: {m: {"": 1}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "m[*]"}
  expect:
    /target: {m: {"": new}}

- name: corrected/wildcard-odd-key/close-bracket
  request:
    source: {v: new}
    target: {m: {"x]": {r: 1}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "m[*].r"}
  expect:
    /target: {m: {"x]": {r: new}}}

- name: corrected/checked-up-front/bad-to-path
  request:
    source: {}
    spec:
      patches:
      - {fromFieldPath: gone, toFieldPath: a..b}
  status: 400
  expect:
    /code: invalid_request

- name: corrected/checked-up-front/unknown-conversion
  request:
    source: {}
    spec:
      patches:
      - {fromFieldPath: gone, toFieldPath: o, transforms: [{type: string, string: {type: Convert, convert: ToKebab}}]}
  status: 400
  expect:
    /code: invalid_request

- name: corrected/checked-up-front/bad-second-variable
  request:
    source: {}
    spec:
      patches:
      - {type: CombineFromComposite, combine: {variables: [{fromFieldPath: gone}, {fromFieldPath: "a["}], strategy: string, string: {fmt: "%s%s"}}, toFieldPath: o}
  status: 400
  expect:
    /code: invalid_request

- name: corrected/checked-up-front/combine-bad-regexp
  request:
    source: {}
    spec:
      patches:
      - {type: CombineFromComposite, combine: {variables: [{fromFieldPath: gone}], strategy: string, string: {fmt: "%s"}}, toFieldPath: o, transforms: [{type: string, string: {type: Regexp, regexp: {match: "("}}}]}
  status: 400
  expect:
    /code: invalid_request

- name: corrected/checked-up-front/combine-unknown-policy
  request:
    source: {}
    spec:
      patches:
      - {type: CombineFromComposite, combine: {variables: [{fromFieldPath: gone}], strategy: string, string: {fmt: "%s"}}, toFieldPath: o, policy: {fromFieldPath: Always}}
  status: 400
  expect:
    /code: invalid_request

- name: corrected/quantity-tiny-exponent/answers-promptly
  request:
    source: {spec: {in: "1e-999999999"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: float64, format: quantity}}]}
  status: 422
  expect:
    /code: step_failed
    /errors/0/pointer: /spec/patches/0
    /errors/0/message: 'transform 0 (convert): the quantity is out of range: "1e-999999999"'
