- name: a stream is edited where it is selected
  request:
    targetText: &stream "kind: A\nsize: 1\n---\n---\n# second\nkind: B\nsize:   1 # few\n"
    select: [{kind: B}, {kind: C}]
    spec: [{type: Set, toFieldPath: size, value: 3}]
  expect:
    /targetText: "kind: A\nsize: 1\n---\n---\n# second\nkind: B\nsize:   3 # few\n"
    /trace/0/targetIndex: 1
    /warnings/0/code: no_match
    /warnings/0/pointer: /select/1
  absent: [/target, /trace/1, /warnings/1]

- name: one document comes back as a value too, with its diff
  path: /v1/patch?diff=true
  request:
    targetText: '{"size": 1}'
    spec: [{type: Set, toFieldPath: size, value: 3}]
  expect:
    /targetText: '{"size": 3}'
    /target: {size: 3}
    /trace/0/targetIndex: 0
    /diff: [{op: replace, path: /size, value: 3}]

- name: each document starts from the same source and environment
  request:
    targetText: "a: 1\n---\nb: 2\n"
    source: {}
    spec:
    - {type: ToEnvironmentFieldPath, fromFieldPath: a}
    - {type: ToCompositeFieldPath, fromFieldPath: a}
    - {type: FromEnvironmentFieldPath, fromFieldPath: a, toFieldPath: c}
    - {type: FromCompositeFieldPath, fromFieldPath: a, toFieldPath: d}
  expect:
    /targetText: "a: 1\nc: 1\nd: 1\n---\nb: 2\n"
  absent: [/source, /environment]

- name: a search that matches in any document draws no warning
  path: /v1/patch?strict=true
  request:
    targetText: *stream
    spec: [{type: SearchReplace, byValue: B, putValue: C}]
  contains: ["kind: C"]

- name: a search that matches in none draws one
  request:
    targetText: *stream
    spec: [{type: SearchReplace, byValue: Z, putValue: C}]
  expect: {/warnings/0/code: no_match}
  absent: [/warnings/1]

- name: a failure names its document, and there is no text
  request:
    targetText: *stream
    spec: [{type: Assert, expression: "target.kind == 'A'", message: only A}]
  status: 422
  expect:
    /errors/0/pointer: /spec/0
  contains: ["the document at /targetText/1: "]
  absent: [/targetText]

- name: a schema's verdict has its line in the text
  request:
    targetText: *stream
    spec: []
    schemas: {target: {type: object, properties: {kind: {type: string, enum: [A]}}}}
  status: 422
  expect:
    /errors/0/pointer: /targetText/1/kind
    /errors/0/line: 6

- name: a text that does not parse
  request:
    targetText: "a: 1\nb: 'open\nc: 1\n"
    spec: []
  status: 400
  expect:
    /code: malformed_body
    /errors/0/pointer: /targetText
    /errors/0/line: 2

- name: a target cannot be both a value and a text
  request: {target: {}, targetText: "", spec: []}
  status: 400
  expect: {/errors/0/pointer: /targetText}

- name: select opens a List that came as a value
  request:
    target: {apiVersion: v1, kind: List, items: [{kind: A}, {kind: B}]}
    select: [{kind: B}]
    spec: [{type: Set, toFieldPath: size, value: 3}]
  expect:
    /target: {apiVersion: v1, kind: List, items: [{kind: A}, {kind: B, size: 3}]}

- name: an alias that follows is held to the schema
  request:
    targetText: &anchored "name: &n a\ncopy: *n\n"
    aliases: follow
    spec: [{type: Set, toFieldPath: name, value: b}]
    schemas: {target: {type: object, properties: {copy: {type: string, enum: [a]}}}}
  status: 422
  expect: {/errors/0/pointer: /targetText/0/copy}

- name: an alias is no way round a request's guard
  request:
    targetText: *anchored
    aliases: follow
    denyWrites: [copy]
    spec: [{type: Set, toFieldPath: name, value: b}]
  expect: {/target: {name: b, copy: a}}

- name: JSON objects that follow one another are a stream
  request:
    targetText: "{\"a\":1,\"old\":0}\n{\n  \"a\": 2,\n  \"old\": 0\n}\n"
    spec: [{type: MergePatch, patch: {old: null, b: [x]}}]
  expect:
    /targetText: "{\"a\":1,\"b\":[\"x\"]}\n{\n  \"a\": 2,\n  \"b\": [\n    \"x\"\n  ]\n}\n"
    /trace/1/targetIndex: 1

- name: other text after a JSON object is refused
  request: {targetText: "{\"a\":1}\n{\"a\":", spec: []}
  status: 400
  expect: {/code: malformed_body}

- name: the items of a List that is patched whole are checked as built-in kinds
  request:
    target:
      apiVersion: v1
      kind: List
      items: [{apiVersion: v1, kind: ConfigMap}, {apiVersion: apps/v1, kind: Deployment}]
    spec: [{type: Set, toFieldPath: "items[1].spec.replicas", value: three}]
    schemas: {target: kubernetes}
  status: 422
  expect: {/code: schema_violation, /errors/0/pointer: /target/items/1/spec/replicas}
  contains: [written by the step at /spec/0]
