# How the printed documents are read and taken.
- name: YAML is read as kubectl reads it
  template: |
    ---
    # nothing
    --- # a comment
    PART
    spec: {a: &a {x: 1}, b: {<<: *a, on: 010}, c: 1, c: 2, d: 2001-01-02}
    ---
    null
  expect: {/resources/0/desired/spec: {a: {x: 1}, b: {x: 1, "true": 8}, c: 2, d: "2001-01-02"}}
- name: a block scalar at the very end gets its line break
  template: "PART\nspec:\n  text: |\n    last"
  expect: {/resources/0/desired/spec/text: "last\n"}
- name: a stream of JSON
  template: >-
    {{ range list "a" "b" "c" }}{"apiVersion": "v1", "kind": "Part",
    "metadata": {"annotations": {"gotemplating.fn.crossplane.io/composition-resource-name": "{{ . }}"}}}{{ end }}
  expect: {/resources/2/name: c}
- name: text after the end of a document is dropped, with a warning
  template: |2
      apiVersion: v1
      kind: Part
      metadata: {annotations: { {{ setResourceNameAnnotation "a" }} }}
    spec: {lost: true}
  absent: [/resources/0/desired/spec]
  expect: {/warnings/code=function_defect/line: 4}
- name: a later document of the same name wins whole
  template: |
    PART
        gotemplating.fn.crossplane.io/ready: "True"
    spec: {first: {{ $s.missing }}}
    ---
    PART
    spec: {second: 1}
  expect: {/resources/0/desired/spec: {second: 1}, /resources/0/ready: false}
  lacks: [no_value]
- name: statuses merge, and the rest of the XR is ignored
  steps:
  - "{apiVersion: example.org/v1, kind: XApp, status: {a: {x: 1}, list: [1], text: t}}"
  - "{apiVersion: example.org/v1, kind: XApp, spec: {ignored: 1}, status: {a: {z: 2}, list: [], text: ''}}"
  expect: {/composite/desired/status/a: {x: 1, z: 2}, /composite/desired/status/list: [], /composite/desired/status/text: ""}
  absent: [/composite/desired/spec/ignored]
- name: an earlier step's readiness of the XR is forgotten, with a warning
  steps:
  - "{apiVersion: example.org/v1, kind: XApp, metadata: {annotations: {gotemplating.fn.crossplane.io/ready: 'False'}}}"
  - "# nothing"
  expect: {/warnings/code=function_defect/pointer: /composition/spec/pipeline/1/input/inline/template}
- name: contexts merge
  request: {context: {k: {a: 1}}}
  template: |
    {{ range list "b" "c" }}
    ---
    {apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1, kind: Context, data: {k: { {{ . }}: 2}}}
    {{ end }}
  expect: {/context/k: {a: 1, b: 2, c: 2}}
  absent: [/warnings]
- name: connection details that are not base64, or not strings
  template: |
    apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
    kind: CompositeConnectionDetails
    data: {host: db.example.org}
    ---
    apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
    kind: CompositeConnectionDetails
    data: {user: YQ==, port: 5432}
  expect: {/warnings/0/line: 3, /warnings/1/line: 7}
  contains: [pipe it through b64enc, drops all the details]
- name: conditions
  template: |
    apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
    kind: ClaimConditions
    conditions: [{type: Backed, status: maybe, reason: Waiting}]
  contains: ['"Backed"', '"Unknown"']
- name: a reserved condition
  template: |
    apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
    kind: ClaimConditions
    conditions:
    - type: Synced
  status: 422
  expect: {/errors/0/line: 4}
- name: a requirement by labels loses its namespace, with a warning
  request:
    requiredResources:
    - {apiVersion: v1, kind: ConfigMap, metadata: {name: other, namespace: elsewhere, labels: {a: b}}}
  template: |
    apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
    kind: ExtraResources
    requirements:
      maps: {apiVersion: v1, kind: ConfigMap, namespace: mine, matchLabels: {a: b}}
    ---
    PART
    spec: {found: [{{ range getExtraResources . "maps" }}{{ .resource.metadata.name }}{{ end }}]}
  expect:
    /resources/0/desired/spec/found: [other]
    /warnings/code=function_defect/line: 4
    /context/apiextensions.crossplane.io~1extra-resources/maps/items/0/resource/metadata/name: other
- name: a requirement made twice
  template: |
    {{ range 2 }}
    ---
    {apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1, kind: ExtraResources, requirements: {a: {kind: K, matchName: m}}}
    {{ end }}
  status: 422
  contains: [is made twice]
