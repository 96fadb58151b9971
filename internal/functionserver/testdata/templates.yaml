request:
  observed: {composite: {resource: {apiVersion: example.org/v1, kind: XApp, spec: {size: 3}}}}
---
- name: a template
  request:
    input:
      kind: GoTemplate
      source: Inline
      inline:
        template: &template |
          apiVersion: v1
          kind: A
          metadata: {annotations: {gotemplating.fn.crossplane.io/composition-resource-name: a}}
          spec: {size: {{ add 1 .observed.composite.resource.spec.size }}}
  expect: {/desired/resources/a/resource/spec/size: 4}
  absent: [/results]

- name: a requirement goes back to Crossplane
  request:
    input:
      kind: GoTemplate
      source: Inline
      inline:
        template: |
          apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
          kind: ExtraResources
          requirements: {peer: {apiVersion: v1, kind: A, matchName: b}}
  expect: {/requirements/resources/peer: {apiVersion: v1, kind: A, matchName: b}}

- name: an error has its line, and no secret
  request:
    credentials: {cloud: {credentialData: {data: {password: aHVudGVyMg==}}}}
    input:
      kind: GoTemplate
      source: Inline
      inline:
        template: |
          # one
          {{ fail (printf "bad login %s" (getCredentialData . "cloud").password) }}
  expect: {/results/0/severity: SEVERITY_FATAL}
  contains: ["input.inline.template, line 2", bad login]
  lacks: [hunter2]

- name: a template that would fill the memory
  request: {input: {kind: GoTemplate, source: Inline, inline: {template: '{{ repeat 2000000000 "x" }}'}}}
  expect: {/results/0/severity: SEVERITY_FATAL, /results/0/reason: LimitExceeded}

- name: no folder is read unless the operator names it
  request: {input: &folder {kind: GoTemplate, source: FileSystem, fileSystem: {dirPath: /templates}}}
  expect: {/results/0/severity: SEVERITY_FATAL}
  contains: [--template-dir]

- name: a folder
  files: {templates/a.yaml: *template}
  request: {input: *folder}
  expect: {/desired/resources/a/resource/spec/size: 4}

- name: an error in a folder has its file
  files: {templates/a.yaml: *template, templates/b.yaml: "\n{{ fail \"no\" }}"}
  request: {input: *folder}
  contains: ["b.yaml, line 2"]

- name: the default source serves a step with no input
  files: {templates/a.yaml: *template}
  defaultSource: /templates
  expect: {/desired/resources/a/resource/spec/size: 4}

- name: the default options
  defaultOptions: [missingkey=error]
  request: {input: {kind: GoTemplate, source: Inline, inline: {template: "# {{ .nothing }}"}}}
  expect: {/results/0/severity: SEVERITY_FATAL}

- name: an input's own options replace them
  defaultOptions: [missingkey=error]
  request: {input: {kind: GoTemplate, source: Inline, inline: {template: "# {{ .nothing }}"}, options: []}}
  absent: [/results]
