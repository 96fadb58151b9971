# What a template sees, and the functions that sprig does not have. PART is the head of a resource, and sets $s to the XR's spec.
- name: numbers have been doubles, in and out
  spec: {whole: 2.0, half: 1.5, big: 9007199254740993}
  template: |
    PART
    spec: {types: {{ typeOf $s.whole }} {{ typeOf $s.half }}, read: "{{ $s.big }}", written: 9007199254740993, spelt: 1.50}
  expect: {/resources/0/desired/spec: {types: int64 float64, read: "9007199254740992", written: 9007199254740992, spelt: 1.5}}
  contains: ['"spelt":1.5}']
- name: an empty map of the request is absent
  template: |
    PART
    spec: {has: {{ list (hasKey .observed "resources") (hasKey . "credentials") (hasKey .desired "composite") (hasKey . "input") | toJson }}}
  expect: {/resources/0/desired/spec/has: [false, false, false, true]}
- name: toYaml and fromYaml are those of yaml.v3
  template: |
    PART
    spec:
      text: {{ dict "a10" (list "yes") "a2" (dict "b" 1) | toYaml | quote }}
      types: {{ range fromYaml "[1, yes, 2001-01-02, {1: 2}]" }}{{ typeOf . }};{{ end }}
  expect:
    /resources/0/desired/spec: {text: "a2:\n    b: 1\na10:\n    - \"yes\"\n", types: "int;string;time.Time;map[interface {}]interface {};"}
- name: fromYaml refuses a key twice
  template: '{{ fromYaml "a: 1\na: 2" }}'
  status: 422
  contains: [the same key twice]
- name: a getter copies the data as it is by then
  spec: {a: 1}
  template: |
    PART
    {{- $_ := set $s "b" 2 }}{{ $copy := getCompositeResource . }}{{ $_ = set $copy.spec "c" 3 }}
    spec: {copy: {{ pick $copy.spec "a" "b" "c" | toJson }}, data: {{ pick $s "a" "b" "c" | toJson }}}
  expect: {/resources/0/desired/spec: {copy: {a: 1, b: 2, c: 3}, data: {a: 1, b: 2}}}
  absent: [/composite/desired/spec/b]
- name: conditions
  request:
    observed:
    - apiVersion: db.example.org/v1
      kind: Part
      metadata: {name: p, annotations: {crossplane.io/composition-resource-name: a}}
      status: {conditions: [{type: Ready, status: "True", reason: Available, lastTransitionTime: "2031-01-02T03:04:05+01:00"}]}
  template: |
    PART
    {{- $ready := getResourceCondition "Ready" .observed.resources.a }}
    spec:
      ready: {{ eq $ready.Status "True" }}
      since: "{{ $ready.LastTransitionTime }}"
      bare: {{ (getResourceCondition "Ready" (getComposedResource . "a")).Reason }}
      absent: {{ (getResourceCondition "Ready" .observed.resources.nothing).Status }}
      malformed: {{ (getResourceCondition "A" (fromYaml "status: {conditions: [{type: A, status: 'True'}, {status: 1}]}")).Status }}
  expect:
    /resources/0/desired/spec: {ready: true, since: 2031-01-02 02:04:05 +0000 UTC, bare: Available, absent: Unknown, malformed: Unknown}
- name: include stops past a thousand levels
  template: '{{ define "a" }}{{ include "a" . }}{{ end }}{{ include "a" . }}'
  status: 422
  expect: {/code: function_failed}
  contains: [more than 1000 levels]
- name: no name is looked up
  template: '{{ getHostByName "localhost" }}'
  status: 422
  contains: [looks up no host names]
- name: a seed gives each step values of its own
  request: {seed: s}
  steps:
  - |
    PART
    spec: {first: {{ randAlpha 20 | quote }}}
  - |
    PART
    spec: {same: {{ eq .desired.resources.a.resource.spec.first (randAlpha 20) }}}
  expect: {/resources/0/desired/spec/same: false}
  absent: [/notes]
