# Warnings, notes, origins and the trace.
- name: no value, once for an action in a loop
  template: |
    PART
    spec:
      list:
      {{- range 3 }}
      - id-{{ $s.id }}
      {{- end }}
      {{ $s.key }}: 1
  expect:
    /warnings/0/message: the resource "a" has <no value> in spec.list[0], because {{ $s.id }} is missing or null
    /warnings/0/line: 5
    /warnings/1/line: 7
  absent: [/warnings/2]
- name: no value in the status
  template: "apiVersion: example.org/v1\nkind: XApp\nstatus:\n  id: {{ .observed.resources.a.resource.status.id }}"
  expect: {/warnings/code=no_value/line: 4}
- name: no value that reaches nothing
  template: |
    PART
    # {{ $s.comment }}
    spec: {a: {{ $s.replaced }}, a: 1, b: <no value>}
    ---
    {apiVersion: example.org/v1, kind: XApp, spec: {ignored: {{ $s.ignored }}}}
  lacks: [no_value]
- name: no value that a later step mends, in the first resource of a loop
  steps:
  - |
    {{ range list "a" "b" "c" }}
    ---
    {apiVersion: v1, kind: Part, metadata: {annotations: { {{ setResourceNameAnnotation . }} }}, spec: {id: {{ $.id }}}}
    {{ end }}
  - "PART\nspec: {id: 1}"
  expect: {/warnings/0/message: 'the resource "b" has <no value> in spec.id, because {{ $.id }} is missing or null'}
  absent: [/warnings/1]
- name: near misses by field, index and dig
  spec: {region: eu, vpcId: v, network: {subnets: []}}
  template: |
    PART
    spec:
      a: {{ $s.regoin | default "us" }}
      b: {{ index $s "vpcID" | default "v" }}
      c: {{ dig "network" "subnet" "s" (getCompositeResource .).spec }}
      d: {{ $s.region }}
  expect:
    /warnings/0/message: the template reads .observed.composite.resource.spec.regoin, which is missing; did you mean region?
    /warnings/0/line: 3
    /warnings/1/line: 4
    /warnings/2/line: 5
- name: a template that knows both spellings
  spec: {vpcId: v, subnets: [s]}
  template: |
    PART
    spec:
      a: {{ coalesce $s.vpcID $s.vpcId }}
      {{- if $s.subnet }}
      b: [{{ $s.subnet }}]
      {{- else }}
      b: {{ toJson $s.subnets }}
      {{- end }}
  absent: [/warnings, /notes]
- name: a field that the XRD declares is no slip
  spec: {subnets: [s]}
  request:
    definition:
      apiVersion: apiextensions.crossplane.io/v1
      kind: CompositeResourceDefinition
      metadata: {name: xapps.example.org}
      spec:
        group: example.org
        names: {kind: XApp, plural: xapps}
        versions:
        - name: v1
          served: true
          referenceable: true
          schema:
            openAPIV3Schema:
              type: object
              properties: {spec: {type: object, properties: {subnet: {type: string}, subnets: {type: array, items: {type: string}}}}}
  template: "PART\nspec: {a: {{ $s.subnet | default 1 }}}"
  absent: [/warnings]
- name: a resource that is not yet observed is no slip
  request:
    observed: [{apiVersion: v1, kind: Part, metadata: {name: p, annotations: {crossplane.io/composition-resource-name: A}}}]
  template: "PART\nspec: {seen: {{ not (empty .observed.resources.a) }}}"
  absent: [/warnings/code=near_miss]
- name: strings that YAML retypes
  path: /v1/render?strict=true
  spec: {version: "1.10", mode: "on", account: "123456789012", policy: '{"a": 1}'}
  template: |
    PART
    spec:
      version: {{ $s.version }}
      mode: {{ $s.mode }}
      account: {{ $s.account }}
      policy: {{ $s.policy }}
  expect:
    /notes/0/message: the resource "a" has a number in spec.version, though {{ $s.version }} printed a string; pipe it through quote to keep it one
    /notes/1/line: 4
    /notes/2/line: 5
    /notes/3/line: 6
- name: strings that YAML reads as nothing
  spec: {empty: "", blank: " ", colour: "#fff"}
  template: |-
    PART
    spec:
      empty: {{ $s.empty }}
      blank: {{ $s.blank }} # a comment
      colour: {{ $s.colour }}
      flow: {a: {{ $s.empty }}, b: 1}
      list:
      - {{ $s.missing | default "" }}
      last: {{ $s.empty }}
  expect:
    /notes/0/message: the resource "a" has null in spec.empty, though {{ $s.empty }} printed a string; pipe it through quote to keep it one
    /notes/0/line: 3
    /notes/1/line: 4
    /notes/2/line: 5
    /notes/3/line: 6
    /notes/4/line: 8
    /notes/5/line: 9
- name: keys that YAML spells anew
  spec: {labels: {"on": a}, version: "1.10"}
  template: |
    PART
    spec:
      labels:
      {{- range $key, $value := $s.labels }}
        {{ $key }}: {{ $value }}
      {{- end }}
      versions: { {{ $s.version }} : [a] }
  expect:
    /notes/0/message: the resource "a" has the key spec.labels.true, because the string that {{ $key }} printed is read as a boolean; pipe it through quote to keep its spelling
    /notes/0/code: retyped
    /notes/1/line: 7
- name: empty strings and keys that do no harm
  spec: {empty: "", port: "80", mode: "on"}
  template: |
    PART
    {{ define "nothing" }}{{ $.empty }}{{ end }}
    spec:
      quoted: "{{ $s.empty }}"
      prefixed: {{ $s.empty }}a
      parent: {{ $s.empty }}
        child: 1
      included: {{ include "nothing" $s }}
      unwritten: # {{ $s.empty }}
      {{ $s.empty }}
      {{ $s.port }}: a
      {{ $s.mode | quote }}: a
      {{ $s.mode }}-call: a
  absent: [/notes, /warnings]
- name: strings that stay, or are meant to be read
  spec: {version: "1.10", size: 3, tags: [a]}
  template: |
    PART
    spec:
      quoted: "{{ $s.version }}"
      piped: {{ $s.version | quote }}
      joined: v{{ $s.version }}
      number: {{ $s.size }}
      encoded: {{ toJson $s.size }}
      list: {{ toJson $s.tags }}
      chosen: {{ ternary "true" "false" true }}
      block: |
        {{ $s.version }}
  absent: [/notes, /warnings]
- name: the clock, chance and order
  template: |
    # {{ now }}
    # {{ uuidv4 }}
    # {{ keys . }}
  expect: {/notes/0/code: not_repeatable, /notes/0/line: 1, /notes/1/line: 2, /notes/2/line: 3}
- name: origins
  path: /v1/render?origins=true
  spec: {zones: [a, b]}
  template: |
    PART
    spec:
      zones:
      {{- range $s.zones }}
      - {{ . }}
      {{- end }}
      script: |
        one
        {{ "two" }}
      empty:
      anchored: &a {x: 1}
      aliased: *a
  expect:
    /resources/0/origins/spec.zones[1]: {pointer: /composition/spec/pipeline/0/input/inline/template, line: 5}
    /resources/0/origins/spec.script/line: 7
    /resources/0/origins/spec.anchored.x/line: 11
    /resources/0/origins/spec.aliased.x/line: 11
- name: the trace lists what was used, and not the way there
  spec: {region: eu}
  template: |
    PART
    spec: {region: {{ $s.region }}, again: {{ (getCompositeResource .).spec.region }}, tier: {{ $s.tier | default 1 }}}
  expect:
    /trace/0/reads/0/path: composite.resource.spec.region
    /trace/0/reads/0/value: eu
    /trace/0/reads/1/path: composite.resource.spec.tier
    /trace/0/writes/path=resources.a/op: add
  absent: [/trace/0/reads/2]
