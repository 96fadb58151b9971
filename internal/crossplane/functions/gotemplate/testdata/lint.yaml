path: /v1/lint
request:
  definition:
    apiVersion: apiextensions.crossplane.io/v1
    kind: CompositeResourceDefinition
    metadata: {name: xapps.example.org}
    spec:
      group: example.org
      names: {kind: XApp, plural: xapps}
      claimNames: {kind: App, plural: apps}
      versions:
      - name: v1
        served: true
        referenceable: true
        schema:
          openAPIV3Schema:
            type: object
            properties:
              spec:
                type: object
                properties:
                  region: {type: string}
                  network: {type: object, properties: {cidr: {type: string}}}
                  users: {type: array, items: {type: object, properties: {name: {type: string}}}}
                  tags: {type: object, additionalProperties: {type: string}}
                  free: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
- name: paths are followed through variables, blocks and functions
  template: |
    {{ $s := (getCompositeResource .).spec }}{{ $s.regoin }}
    {{ with $s.network | default dict }}{{ .cdir }}{{ end }}
    {{ range $i, $user := $s.users }}{{ $user.nmae }}{{ end }}
    {{ index $s "network" "range" }}
    {{ dig "spec" "size" 1 $.observed.composite.resource }}
    {{ define "a" }}{{ .mask }}{{ end }}{{ include "a" $s.network }}
  expect:
    /findings/0/code: unknown_path
    /findings/0/message: the XR has no spec.regoin, so the template always finds it missing; did you mean "region"?
    /findings/1/line: 2
    /findings/2/message: the XR has no spec.users[*].nmae, so the template always finds it missing; did you mean "name"?
    /findings/3/line: 4
    /findings/4/line: 5
    /findings/5/line: 6
  absent: [/findings/6]
- name: what may be there draws nothing
  template: |
    {{ $xr := .observed.composite.resource }}{{ $s := $xr.spec }}
    {{ $s.tags.team }} {{ $s.free.any.thing }} {{ $s.claimRef.name }} {{ $xr.metadata.labels.a }} {{ $xr.status.conditions }}
    {{ range $k, $v := $s.network }}{{ $v.unknown }}{{ end }}
    {{ $either := $s }}{{ if . }}{{ $either = .context }}{{ end }}{{ $either.other }}
    {{ $_ := set $s "added" 1 }}{{ $s.added }}
    {{ (default (dict "size" 1) $s.network).size }} {{ index $s (print "a") "b" }}
    {{ with $s.network }}{{ else }}{{ .observed.composite.resource.spec.region }}{{ end }}
  absent: [/findings/0]
- name: syntax
  template: "\n{{ if }}"
  expect: {/findings/0/severity: error, /findings/0/line: 2}
- name: templates in a folder are no fault
  steps: [{source: FileSystem, fileSystem: {dirPath: /templates}}]
  absent: [/findings/0]
