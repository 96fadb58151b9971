# What an error says.

- name: faults in shape and in meaning come together, without echoes
  request:
    source: {}
    taget: {}
    spec:
      patches:
      - {fromFieldpath: a}
      - {fromFieldPath: a..b, transforms: [{type: string, string: {type: Convert}}]}
      - {fromFieldPath: 7, policy: {fromFieldPath: required}}
  status: 400
  expect:
    /errors:
    - {pointer: /taget, message: 'unknown field "taget"; did you mean "target"?'}
    - {pointer: /spec/patches/0/fromFieldpath, message: 'unknown field "fromFieldpath"; did you mean "fromFieldPath"?'}
    - {pointer: /spec/patches/2/fromFieldPath, message: "fromFieldPath must be a string, not a number; put it in quotes"}
    - {pointer: /spec/patches/2/policy/fromFieldPath, message: 'fromFieldPath cannot be "required"; did you mean "Required"?'}
    - {pointer: /spec/patches/1/fromFieldPath, message: 'field path "a..b" is invalid at character 2: a dot must stand between two keys'}
    - {pointer: /spec/patches/1/transforms/0/string/convert, message: convert is required when type is Convert}

- name: no spec
  request: {target: {}}
  status: 400
  expect: {/errors: [{pointer: /spec, message: spec is required}]}

- name: a spec that is neither object nor list
  request: {spec: patches.yaml}
  status: 400
  contains: [must be an object or an array]

- name: a body that is no object
  text: "[1]"
  status: 400
  expect: {/code: invalid_request}

- name: a misspelt patch set
  request: {spec: {patchSets: [{name: common, patches: []}], patches: [{type: PatchSet, patchSetName: comon}]}}
  status: 400
  contains: ['did you mean \"common\"']

- name: YAML's empty fields count as left out
  contentType: application/yaml
  text: "source: {a: 1}\nenvironment:\nspec:\n  patchSets:\n  patches:\n  - fromFieldPath: a\n    transforms:\n    policy:\n"
  expect: {/target: {a: 1}}

- name: a syntax error has its line and column
  contentType: application/yaml
  text: "target:\n  a: [1, 2\n  b: }\n"
  status: 400
  expect: {/code: malformed_body, /errors/0/line: 2, /errors/0/column: 6}

- name: a misspelt query parameter
  path: /v1/patch?stict=true
  request: {spec: []}
  status: 400
  contains: ['did you mean \"strict\"']

- name: a proxy's query parameter passes
  path: /v1/patch?correlation=1
  request: {spec: []}
  expect: {/target: {}}

- name: a boolean that is not one
  path: /v1/patch?diff=maybe
  request: {spec: []}
  status: 400

- name: an unknown content type
  contentType: application/xml
  text: <a/>
  status: 415
  expect: {/code: unsupported_media_type}

- name: a conflict names the manager and the path
  request:
    spec:
    - {type: ServerSideApply, manager: ci, patch: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {k: "1"}}}
    - {type: ServerSideApply, manager: ops, patch: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {k: "2"}}}
  status: 409
  expect: {/conflicts: [{manager: ci, path: .data.k}], /errors/0/pointer: /spec/1, /trace/1/status: failed}

- name: strict turns a warning into the error
  path: /v1/patch?strict=true
  request: {source: {o: {public: true}}, target: {o: {public: false}}, spec: [{fromFieldPath: o, policy: {toFieldPath: MergeObjects}}]}
  status: 422
  expect: {/code: strict_warning, /warnings/0/code: empty_value_replaced}

- name: a YAML file sent with curl -d
  contentType: application/x-www-form-urlencoded
  text: "target:  kind: Bucketspec: []"
  status: 400
  contains: [--data-binary]
