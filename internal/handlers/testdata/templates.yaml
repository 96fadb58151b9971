# Templates that use much of the language at once. They also seed the tests of the budget.

- name: a template with loops, calls and regexps
  path: /v1/render?origins=true&settle=true
  request:
    composite: {apiVersion: example.org/v1, kind: XApp, metadata: {name: app}, spec: {zones: [a, b], tags: {team: web}, size: "3"}}
    seed: a
    now: "2030-01-31T12:00:00Z"
    composition: &composition
      apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      metadata: {name: app}
      spec:
        compositeTypeRef: {apiVersion: example.org/v1, kind: XApp}
        mode: Pipeline
        pipeline:
        - step: disks
          functionRef: {name: function-go-templating}
          input:
            apiVersion: gotemplating.fn.crossplane.io/v1beta1
            kind: GoTemplate
            source: Inline
            inline:
              template: |
                {{- define "name" }}{{ printf "%s-%02d" .zone .i }}{{ end }}
                {{- $spec := .observed.composite.resource.spec }}
                {{- range $i, $zone := $spec.zones }}
                ---
                apiVersion: example.org/v1
                kind: Disk
                metadata:
                  annotations:
                    {{ setResourceNameAnnotation (include "name" (dict "zone" $zone "i" $i)) }}
                spec:
                  tags: {{ mergeOverwrite (deepCopy $spec.tags) (dict "zone" $zone) | toYaml | nindent 4 }}
                  slots: {{ until (atoi $spec.size) | uniq | toJson }}
                  label: {{ regexReplaceAll "(a)+" (repeat 2 $zone) "${1}x" | upper | quote }}
                  digest: {{ $zone | b64enc | sha256sum | trunc 8 | quote }}
                  recent: {{ semverCompare ">=1.2" "1.3.0" }}
                {{- end }}
        - step: ready
          functionRef: {name: function-auto-ready}
  expect:
    /resources/0/name: a-00
    /resources/0/desired/spec/label: AX
    /resources/1/desired/spec/slots: [0, 1, 2]

- name: the same template is sound to lint
  path: /v1/lint
  request: {composition: *composition}
  expect: {/findings: []}
