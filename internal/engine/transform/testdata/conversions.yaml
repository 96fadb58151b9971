# The requests are model-written; the outcomes were recorded from function-patch-and-transform.

- name: convert/string-to-int
  request:
    source: {in: ["42", "-7", "0"]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: convert, convert: {toType: int}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: convert, convert: {toType: int}}]}
      - {fromFieldPath: "in[2]", toFieldPath: "out[2]", transforms: [{type: convert, convert: {toType: int}}]}
  expect:
    /target: {out: [42, -7, 0]}

- name: convert/string-to-int64
  request:
    source: {in: ["9223372036854775807", "-9223372036854775808"]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: convert, convert: {toType: int64}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: convert, convert: {toType: int64}}]}
  expect:
    /target: {out: [9223372036854775807, -9223372036854775808]}

- name: convert/int-is-64-bits
  request:
    source: {spec: {in: "5000000000"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: int}}]}
  expect:
    /target: {out: 5000000000}

- name: convert/string-to-int/sign-and-zeros
  request:
    source: {in: ["+5", "010"]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: convert, convert: {toType: int}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: convert, convert: {toType: int}}]}
  expect:
    /target: {out: [5, 10]}

- name: convert/string-to-int/fraction
  request:
    source: {spec: {in: "1.0"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: int64}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: convert/string-to-int/hex
  request:
    source: {spec: {in: "0x10"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: int64}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: convert/string-to-int/too-large
  request:
    source: {spec: {in: "9223372036854775808"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: int64}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: convert/string-to-bool/true
  request:
    source: {in: ["1", t, T, "TRUE", "True", "true"]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: convert, convert: {toType: bool}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: convert, convert: {toType: bool}}]}
      - {fromFieldPath: "in[2]", toFieldPath: "out[2]", transforms: [{type: convert, convert: {toType: bool}}]}
      - {fromFieldPath: "in[3]", toFieldPath: "out[3]", transforms: [{type: convert, convert: {toType: bool}}]}
      - {fromFieldPath: "in[4]", toFieldPath: "out[4]", transforms: [{type: convert, convert: {toType: bool}}]}
      - {fromFieldPath: "in[5]", toFieldPath: "out[5]", transforms: [{type: convert, convert: {toType: bool}}]}
  expect:
    /target: {out: [true, true, true, true, true, true]}

- name: convert/string-to-bool/false
  request:
    source: {in: ["0", f, F, "FALSE", "False", "false"]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: convert, convert: {toType: bool}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: convert, convert: {toType: bool}}]}
      - {fromFieldPath: "in[2]", toFieldPath: "out[2]", transforms: [{type: convert, convert: {toType: bool}}]}
      - {fromFieldPath: "in[3]", toFieldPath: "out[3]", transforms: [{type: convert, convert: {toType: bool}}]}
      - {fromFieldPath: "in[4]", toFieldPath: "out[4]", transforms: [{type: convert, convert: {toType: bool}}]}
      - {fromFieldPath: "in[5]", toFieldPath: "out[5]", transforms: [{type: convert, convert: {toType: bool}}]}
  expect:
    /target: {out: [false, false, false, false, false, false]}

- name: convert/string-to-bool/mixed-case
  request:
    source: {spec: {in: "tRUE"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: bool}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: convert/string-to-float
  request:
    source: {in: ["2.5", "-1e3", ".5", "7"]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: convert, convert: {toType: float64}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: convert, convert: {toType: float64}}]}
      - {fromFieldPath: "in[2]", toFieldPath: "out[2]", transforms: [{type: convert, convert: {toType: float64}}]}
      - {fromFieldPath: "in[3]", toFieldPath: "out[3]", transforms: [{type: convert, convert: {toType: float64}}]}
  expect:
    /target: {out: [2.5, -1000, 0.5, 7]}

- name: convert/string-to-float/suffix
  request:
    source: {spec: {in: "1Gi"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: float64}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: convert/string-to-float/too-large
  request:
    source: {spec: {in: "1e999"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: float64}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: convert/string-to-float/nan
  request:
    source: {spec: {in: NaN}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: float64}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: convert/string-to-float/infinity
  request:
    source: {spec: {in: "-Inf"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: float64}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: convert/bool-to-string
  request:
    source: {in: [true, false]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: convert, convert: {toType: string}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: convert, convert: {toType: string}}]}
  expect:
    /target: {out: ["true", "false"]}

- name: convert/int-to-float
  request:
    source: {spec: {in: 7}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: float64}}]}
  expect:
    /target: {out: 7}

- name: convert/float-to-bool
  text: '{"source": {"in": [1.0, 0.0, 1.5]}, "spec": {"patches": [{"fromFieldPath": "in[0]", "toFieldPath": "out[0]", "transforms": [{"type": "convert", "convert": {"toType": "bool"}}]}, {"fromFieldPath": "in[1]", "toFieldPath": "out[1]", "transforms": [{"type": "convert", "convert": {"toType": "bool"}}]}, {"fromFieldPath": "in[2]", "toFieldPath": "out[2]", "transforms": [{"type": "convert", "convert": {"toType": "bool"}}]}]}}'
  expect:
    /target: {out: [true, false, false]}

- name: convert/bool-to-int
  request:
    source: {in: [true, false]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: convert, convert: {toType: int}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: convert, convert: {toType: int}}]}
  expect:
    /target: {out: [1, 0]}

- name: convert/float-to-string
  text: '{"source": {"in": [2.5, 3.0, 1e+21, 1e-07]}, "spec": {"patches": [{"fromFieldPath": "in[0]", "toFieldPath": "out[0]", "transforms": [{"type": "convert", "convert": {"toType": "string"}}]}, {"fromFieldPath": "in[1]", "toFieldPath": "out[1]", "transforms": [{"type": "convert", "convert": {"toType": "string"}}]}, {"fromFieldPath": "in[2]", "toFieldPath": "out[2]", "transforms": [{"type": "convert", "convert": {"toType": "string"}}]}, {"fromFieldPath": "in[3]", "toFieldPath": "out[3]", "transforms": [{"type": "convert", "convert": {"toType": "string"}}]}]}}'
  expect:
    /target: {out: ["2.5", "3", "1000000000000000000000", "0.0000001"]}

- name: convert/float-to-string/no-exponent
  request:
    source: {in: [1234567.5, 2.5e-08]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: convert, convert: {toType: string}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: convert, convert: {toType: string}}]}
  expect:
    /target: {out: ["1234567.5", "0.000000025"]}

- name: convert/float-to-int
  request:
    source: {in: [2.9, -2.9, 0.5]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: convert, convert: {toType: int}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: convert, convert: {toType: int}}]}
      - {fromFieldPath: "in[2]", toFieldPath: "out[2]", transforms: [{type: convert, convert: {toType: int}}]}
  expect:
    /target: {out: [2, -2, 0]}

- name: convert/float-to-int64
  text: '{"source": {"in": [7.999, 1e+18]}, "spec": {"patches": [{"fromFieldPath": "in[0]", "toFieldPath": "out[0]", "transforms": [{"type": "convert", "convert": {"toType": "int64"}}]}, {"fromFieldPath": "in[1]", "toFieldPath": "out[1]", "transforms": [{"type": "convert", "convert": {"toType": "int64"}}]}]}}'
  expect:
    /target: {out: [7, 1000000000000000000]}

- name: convert/string-to-itself
  request:
    source: {spec: {in: Ab-1}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: string}}]}
  expect:
    /target: {out: Ab-1}

- name: convert/float-to-itself
  request:
    source: {spec: {in: 2.5}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: float64}}]}
  expect:
    /target: {out: 2.5}

- name: convert/bool-to-itself
  request:
    source: {spec: {in: true}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: bool}}]}
  expect:
    /target: {out: true}

- name: convert/same-type-ignores-format
  request:
    source: {spec: {in: "1Gi"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: string, format: quantity}}]}
  expect:
    /target: {out: "1Gi"}

- name: convert/quantity/float-input
  request:
    source: {spec: {in: 1.5}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: float64, format: quantity}}]}
  expect:
    /target: {out: 1.5}

- name: convert/int-to-object
  request:
    source: {spec: {in: 42}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: object, format: json}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: convert/bool-to-array
  request:
    source: {spec: {in: true}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: array, format: json}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: convert/float-to-array
  request:
    source: {spec: {in: 2.5}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: array, format: json}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: convert/null-to-string
  request:
    source: {spec: {in: null}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: string}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: convert/null-to-int64
  request:
    source: {spec: {in: null}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: int64}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: convert/object-to-string
  request:
    source: {spec: {in: {b: "y", a: 1}}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: string}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: convert/array-to-string
  request:
    source: {spec: {in: [x, 7]}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: string}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: convert/array-to-bool
  request:
    source: {spec: {in: [x, 7]}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: bool}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: convert/object-to-float64
  request:
    source: {spec: {in: {b: "y", a: 1}}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: float64}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: convert/array-to-object
  request:
    source: {spec: {in: [x, 7]}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: object, format: json}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: convert/object-to-string-as-json
  request:
    source: {spec: {in: {b: "y", a: 1}}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: string, format: json}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: convert/string-to-object/no-format
  request:
    source: {spec: {in: "{}"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: object}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: convert/string-to-array/no-format
  request:
    source: {spec: {in: "[]"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: array}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: convert/quantity/to-int
  request:
    source: {spec: {in: "1Ki"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: int64, format: quantity}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: convert/json/to-int
  request:
    source: {spec: {in: "1"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: int, format: json}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: convert/json/object
  request:
    source: {spec: {in: ' {"a": [1, 2.5, null], "b": {"c": "\u00e9"}} '}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: object, format: json}}]}
  expect:
    /target: {out: {a: [1, 2.5, null], b: {c: "é"}}}

- name: convert/json/empty-values
  request:
    source: {o: "{}", a: "[]"}
    spec:
      patches:
      - {fromFieldPath: o, toFieldPath: o, transforms: [{type: convert, convert: {toType: object, format: json}}]}
      - {fromFieldPath: a, toFieldPath: a, transforms: [{type: convert, convert: {toType: array, format: json}}]}
  expect:
    /target: {a: [], o: {}}

- name: convert/json/array-text-to-object
  request:
    source: {spec: {in: "[1]"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: object, format: json}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: convert/json/object-text-to-array
  request:
    source: {spec: {in: "{}"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: array, format: json}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: convert/json/yaml-text
  request:
    source: {spec: {in: "a: 1"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: object, format: json}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: convert/json/trailing-text
  request:
    source: {spec: {in: "[1] x"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: array, format: json}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: convert/json/empty-text
  request:
    source: {spec: {in: ""}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: object, format: json}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: convert/json/null-text-to-array
  request:
    source: {spec: {in: "null"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: array, format: json}}]}
  expect:
    /target: {out: null}

- name: convert/json/duplicate-key-last-wins
  request:
    source: {spec: {in: '{"a":1,"a":2}'}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: object, format: json}}]}
  expect:
    /target: {out: {a: 2}}

- name: convert/quantity/binary
  request:
    source: {in: ["1Ki", "512Mi", "20Gi", "2Ti"]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: convert, convert: {toType: float64, format: quantity}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: convert, convert: {toType: float64, format: quantity}}]}
      - {fromFieldPath: "in[2]", toFieldPath: "out[2]", transforms: [{type: convert, convert: {toType: float64, format: quantity}}]}
      - {fromFieldPath: "in[3]", toFieldPath: "out[3]", transforms: [{type: convert, convert: {toType: float64, format: quantity}}]}
  expect:
    /target: {out: [1024, 536870912, 21474836480, 2199023255552]}

- name: convert/quantity/decimal
  request:
    source: {in: ["5k", "3M", "1.5G", "250m", "-2k", "12"]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: convert, convert: {toType: float64, format: quantity}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: convert, convert: {toType: float64, format: quantity}}]}
      - {fromFieldPath: "in[2]", toFieldPath: "out[2]", transforms: [{type: convert, convert: {toType: float64, format: quantity}}]}
      - {fromFieldPath: "in[3]", toFieldPath: "out[3]", transforms: [{type: convert, convert: {toType: float64, format: quantity}}]}
      - {fromFieldPath: "in[4]", toFieldPath: "out[4]", transforms: [{type: convert, convert: {toType: float64, format: quantity}}]}
      - {fromFieldPath: "in[5]", toFieldPath: "out[5]", transforms: [{type: convert, convert: {toType: float64, format: quantity}}]}
  expect:
    /target: {out: [5000, 3000000, 1500000000, 0.25, -2000, 12]}

- name: convert/quantity/exponent
  request:
    source: {in: ["1e3", "2E2", "5e-1"]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: convert, convert: {toType: float64, format: quantity}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: convert, convert: {toType: float64, format: quantity}}]}
      - {fromFieldPath: "in[2]", toFieldPath: "out[2]", transforms: [{type: convert, convert: {toType: float64, format: quantity}}]}
  expect:
    /target: {out: [1000, 200, 0.5]}

- name: convert/quantity/capital-k
  request:
    source: {spec: {in: "1K"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: float64, format: quantity}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: convert/quantity/gb
  request:
    source: {spec: {in: "10GB"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: float64, format: quantity}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: convert/quantity/space
  request:
    source: {spec: {in: "1 Gi"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: float64, format: quantity}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: convert/quantity/empty
  request:
    source: {spec: {in: ""}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: float64, format: quantity}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: convert/quantity/below-nano-rounds-up
  request:
    source: {spec: {in: "0.1n"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: float64, format: quantity}}]}
  expect:
    /target: {out: 1e-09}

- name: chain/gibibytes-to-text
  request:
    source: {spec: {in: "2Gi"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: float64, format: quantity}}, {type: convert, convert: {toType: int64}}, {type: string, string: {type: Format, fmt: "%d bytes"}}]}
  expect:
    /target: {out: "2147483648 bytes"}

- name: chain/string-math-string
  request:
    source: {spec: {in: "8"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: int}}, {type: math, math: {type: Multiply, multiply: 1024}}, {type: math, math: {type: ClampMax, clampMax: 4096}}, {type: convert, convert: {toType: string}}]}
  expect:
    /target: {out: "4096"}

- name: chain/regexp-then-map
  request:
    source: {spec: {in: eu-west-1b}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Regexp, regexp: {match: "^([a-z]+)-", group: 1}}}, {type: map, map: {eu: Europe}}, {type: string, string: {type: Convert, convert: ToUpper}}]}
  expect:
    /target: {out: EUROPE}

- name: chain/bool-to-map
  request:
    source: {spec: {in: true}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: convert, convert: {toType: string}}, {type: map, map: {"true": Enabled, "false": Suspended}}]}
  expect:
    /target: {out: Enabled}

- name: chain/map-then-join
  request:
    source: {spec: {in: dev}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: map, map: {dev: [a, b]}}, {type: string, string: {type: Join, join: {separator: "+"}}}]}
  expect:
    /target: {out: "a+b"}

- name: chain/map-then-multiply
  request:
    source: {spec: {in: s}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: map, map: {s: 20}}, {type: math, math: {type: Multiply, multiply: 3}}, {type: convert, convert: {toType: string}}]}
  expect:
    /target: {out: "60"}

- name: chain/short-hash
  request:
    source: {spec: {in: team/app}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Convert, convert: ToSha256}}, {type: string, string: {type: Format, fmt: "%.8s"}}, {type: string, string: {type: Format, fmt: "bucket-%s"}}]}
  expect:
    /target: {out: bucket-e46f7d74}

- name: chain/split-by-replace
  request:
    source: {spec: {in: "a,b"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Replace, replace: {search: ",", replace: '","'}}}, {type: string, string: {type: Format, fmt: '["%s"]'}}, {type: convert, convert: {toType: array, format: json}}]}
  expect:
    /target: {out: [a, b]}

- name: chain/second-transform-fails
  request:
    source: {spec: {in: 5}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Format, fmt: "%v"}}, {type: math, math: {type: Multiply, multiply: 2}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed
