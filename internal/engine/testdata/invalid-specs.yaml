# The requests are model-written; the outcomes were recorded from function-patch-and-transform.

- name: invalid/unknown-from-policy
  request:
    source: {a: x}
    spec:
      patches:
      - {fromFieldPath: a, policy: {fromFieldPath: Maybe}}
  status: 400
  expect:
    /code: invalid_request

- name: invalid/unknown-transform
  request:
    source: {a: x}
    spec:
      patches:
      - {fromFieldPath: a, toFieldPath: o, transforms: [{type: reverse}]}
  status: 400
  expect:
    /code: invalid_request

- name: invalid/unknown-string-type
  request:
    source: {a: x}
    spec:
      patches:
      - {fromFieldPath: a, toFieldPath: o, transforms: [{type: string, string: {type: Split, fmt: "%s"}}]}
  status: 400
  expect:
    /code: invalid_request

- name: invalid/unknown-pattern-type
  request:
    source: {a: x}
    spec:
      patches:
      - {fromFieldPath: a, toFieldPath: o, transforms: [{type: match, match: {patterns: [{type: glob, literal: x, result: 1}]}}]}
  status: 400
  expect:
    /code: invalid_request

- name: invalid/unknown-convert-format
  request:
    source: {a: x}
    spec:
      patches:
      - {fromFieldPath: a, toFieldPath: o, transforms: [{type: convert, convert: {toType: object, format: yaml}}]}
  status: 400
  expect:
    /code: invalid_request

- name: invalid/unknown-combine-strategy
  request:
    source: {a: x}
    spec:
      patches:
      - {type: CombineFromComposite, toFieldPath: o, combine: {variables: [{fromFieldPath: a}], strategy: concat, string: {fmt: "%s"}}}
  status: 400
  expect:
    /code: invalid_request

- name: invalid/unknown-string-conversion
  request:
    source: {a: x}
    spec:
      patches:
      - {fromFieldPath: a, toFieldPath: o, transforms: [{type: string, string: {type: Convert, convert: ToKebab}}]}
  status: 400
  expect:
    /code: invalid_request

- name: invalid/no-from-field-path
  request:
    source: {a: x}
    spec:
      patches:
      - {toFieldPath: o}
  status: 400
  expect:
    /code: invalid_request

- name: invalid/multiply-without-factor
  request:
    source: {a: x}
    spec:
      patches:
      - {fromFieldPath: a, toFieldPath: o, transforms: [{type: math, math: {type: Multiply}}]}
  status: 400
  expect:
    /code: invalid_request

- name: invalid/format-without-fmt
  request:
    source: {a: x}
    spec:
      patches:
      - {fromFieldPath: a, toFieldPath: o, transforms: [{type: string, string: {type: Format}}]}
  status: 400
  expect:
    /code: invalid_request

- name: invalid/trim-without-text
  request:
    source: {a: x}
    spec:
      patches:
      - {fromFieldPath: a, toFieldPath: o, transforms: [{type: string, string: {type: TrimPrefix}}]}
  status: 400
  expect:
    /code: invalid_request

- name: invalid/pattern-without-literal
  request:
    source: {a: x}
    spec:
      patches:
      - {fromFieldPath: a, toFieldPath: o, transforms: [{type: match, match: {patterns: [{type: literal, result: 1}]}}]}
  status: 400
  expect:
    /code: invalid_request

- name: invalid/combine-without-settings
  request:
    source: {a: x}
    spec:
      patches:
      - {type: CombineFromComposite, toFieldPath: o}
  status: 400
  expect:
    /code: invalid_request

- name: invalid/combine-without-to-field-path
  request:
    source: {a: x}
    spec:
      patches:
      - {type: CombineFromComposite, combine: {variables: [{fromFieldPath: a}], strategy: string, string: {fmt: "%s"}}}
  status: 400
  expect:
    /code: invalid_request

- name: invalid/empty-map
  request:
    source: {a: x}
    spec:
      patches:
      - {fromFieldPath: a, toFieldPath: o, transforms: [{type: map, map: {}}]}
  status: 400
  expect:
    /code: invalid_request

- name: invalid/no-patterns
  request:
    source: {a: x}
    spec:
      patches:
      - {fromFieldPath: a, toFieldPath: o, transforms: [{type: match, match: {patterns: [], fallbackValue: 1}}]}
  status: 400
  expect:
    /code: invalid_request

- name: invalid/empty-search
  request:
    source: {a: x}
    spec:
      patches:
      - {fromFieldPath: a, toFieldPath: o, transforms: [{type: string, string: {type: Replace, replace: {search: "", replace: x}}}]}
  status: 400
  expect:
    /code: invalid_request

- name: invalid/bad-regexp
  request:
    source: {a: x}
    spec:
      patches:
      - {fromFieldPath: a, toFieldPath: o, transforms: [{type: string, string: {type: Regexp, regexp: {match: "(a"}}}]}
  status: 400
  expect:
    /code: invalid_request

- name: invalid/regexp-lookahead
  request:
    source: {a: x}
    spec:
      patches:
      - {fromFieldPath: a, toFieldPath: o, transforms: [{type: string, string: {type: Regexp, regexp: {match: "a(?=b)"}}}]}
  status: 400
  expect:
    /code: invalid_request

- name: invalid/regexp-repeat-too-large
  request:
    source: {a: x}
    spec:
      patches:
      - {fromFieldPath: a, toFieldPath: o, transforms: [{type: string, string: {type: Regexp, regexp: {match: "(x{1000}){1000}"}}}]}
  status: 400
  expect:
    /code: invalid_request

- name: invalid/fractional-factor
  request:
    source: {a: x}
    spec:
      patches:
      - {fromFieldPath: a, toFieldPath: o, transforms: [{type: math, math: {type: Multiply, multiply: 1.5}}]}
  status: 400
  expect:
    /code: invalid_request

- name: invalid/factor-as-string
  request:
    source: {a: x}
    spec:
      patches:
      - {fromFieldPath: a, toFieldPath: o, transforms: [{type: math, math: {type: Multiply, multiply: "2"}}]}
  status: 400
  expect:
    /code: invalid_request

- name: invalid/misplaced-field
  request:
    source: {a: x}
    spec:
      patches:
      - {fromFieldPath: a, fmt: "%s"}
  status: 400
  expect:
    /code: invalid_request

- name: invalid/found-though-source-is-missing
  request:
    source: {}
    spec:
      patches:
      - {fromFieldPath: a, toFieldPath: o, transforms: [{type: string, string: {type: Regexp, regexp: {match: "("}}}]}
  status: 400
  expect:
    /code: invalid_request

- name: invalid/found-before-a-blocked-step
  request:
    source: {}
    spec:
      patches:
      - {fromFieldPath: a, policy: {fromFieldPath: Required}}
      - {fromFieldPath: b, toFieldPath: o, transforms: [{type: map, map: {}}]}
  status: 400
  expect:
    /code: invalid_request
