# Each mistake gives the real function's result, and a warning with its line.
path: /v1/render?objects=false
spec: {zones: [a, b], one: [a], none: [], tags: {team: pay}, size: 1}
---
- name: two documents with one name
  template: "PART\n---\nPART"
  expect: {/warnings/0/code: duplicate_name, /warnings/0/line: 3}
  contains: [give each its own]
- name: one name in a range
  template: "{{ range until 3 }}\n---\nPART\nspec: {i: {{ . }} }\n{{ end }}"
  expect: {/warnings/0/code: duplicate_name, /warnings/0/line: 3, /resources/0/desired/spec/i: 2}
  contains: [in a range]
  absent: [/warnings/1]
- name: a missing separator
  template: "kind: Lost\nspec: {}\nPART"
  expect: {/warnings/0/code: overwritten, /warnings/0/line: 3}
- name: references have kinds too
  template: "PART\nspec:\n  from:\n    kind: A\n  to:\n    kind: B\n  text: |\n    kind: C"
  absent: [/warnings]

- name: a list in Go's notation
  template: "PART\nspec:\n  zones: {{ $s.zones }}"
  expect: {/warnings/0/line: 3, /resources/0/desired/spec/zones: [a b]}
  contains: ["in spec.zones, because {{ $s.zones }} printed a list or a map in Go's notation"]
- name: a map, quoted, by way of a variable and an include
  template: "{{ define \"f\" }}a: 1, tags: {{ . }}{{ end }}PART{{ $t := quote $s.tags }}\nspec: { {{ include \"f\" $t }} }"
  contains: ["wrong value in spec.tags"]
- name: notation that comes out right, or goes no further
  template: |
    PART
    spec:
      one: {{ $s.one }}
      none: {{ $s.none }}
      hash: {{ $s.tags | toString | sha1sum | quote }}
      zones: {{ $s.zones | toString | replace " " ", " }}
      json: {{ toJson $s.zones }}
  absent: [/warnings]
- name: a verb that does not fit
  template: "PART\nspec:\n  id: {{ printf \"db-%s\" $s.size }}"
  expect: {/warnings/0/line: 3, /resources/0/desired/spec/id: "db-%!s(int64=1)"}

- name: a write to the XR outside status
  template: "apiVersion: example.org/v1\nkind: XApp\nspec:\n  size: 2"
  expect: {/warnings/0/code: ignored_write, /warnings/0/line: 4}
- name: what the XR has already
  template: |
    apiVersion: example.org/v1
    kind: XApp
    metadata: {name: app, annotations: {gotemplating.fn.crossplane.io/ready: "True"}}
    spec: {size: 1}
    status: {a: 1}
  absent: [/warnings]

- name: connection details on an XR of Crossplane 2
  spec: {crossplane: {}}
  template: &details "apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1\nkind: CompositeConnectionDetails\ndata: {host: ZGI=}"
  expect: {/warnings/0/code: ignored_write, /warnings/0/line: 2}
- name: unless a later step puts them in a Secret
  spec: {crossplane: {}}
  steps:
  - *details
  - "apiVersion: v1\nkind: Secret\nmetadata: {annotations: { {{ setResourceNameAnnotation \"s\" }} }}\ndata: {{ toJson .desired.composite.connectionDetails }}"
  absent: [/warnings]
- name: on one of Crossplane 1 they count
  template: *details
  absent: [/warnings]

- name: a requirement with no name and no labels
  template: "apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1\nkind: ExtraResources\nrequirements:\n  all: {apiVersion: v1, kind: ConfigMap}"
  expect: {/warnings/0/line: 4}
  contains: [selects everything]
- name: a name without its namespace
  request: {requiredResources: [{apiVersion: v1, kind: ConfigMap, metadata: {name: conf, namespace: team}}]}
  template: "apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1\nkind: ExtraResources\nrequirements:\n  c: {apiVersion: v1, kind: ConfigMap, matchName: conf}"
  expect: {/warnings/0/code: no_match, /warnings/0/line: 4}

- name: ready may be Unknown
  template: "PART\n    gotemplating.fn.crossplane.io/ready: Unknown"
  expect: {/resources/0/ready: false}
