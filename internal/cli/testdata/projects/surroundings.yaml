args: test p/app/...
files:
  p/app/composition.yaml: |
    apiVersion: apiextensions.crossplane.io/v1
    kind: Composition
    metadata: {name: app}
    spec:
      compositeTypeRef: {apiVersion: example.org/v1, kind: App}
      pipeline:
      - step: environment
        functionRef: {name: function-environment-configs}
        input:
          apiVersion: environmentconfigs.fn.crossplane.io/v1beta1
          kind: Input
          spec:
            environmentConfigs: [{type: Selector, selector: {matchLabels: [{key: stage, type: Value, value: dev}]}}]
      - step: render
        functionRef: {name: acme-shoprender}
  p/app/upbound.yaml: "{kind: Project, spec: {repository: registry.example.org/acme/shop}}"
  p/app/functions/render/bucket.yaml.gotmpl: |
    apiVersion: cloud.example.org/v1
    kind: Bucket
    metadata: {annotations: { {{ setResourceNameAnnotation "bucket" }} }}
    spec:
      region: {{ index .context "apiextensions.crossplane.io/environment" "region" }}
    {{- if .observed.composite.resource.spec.refused }}
    {{- fail "refused" }} # patchbay:ignore function_failed
    {{- end }}
    {{- if .observed.composite.resource.spec.broken }}
    {{- fail "broken" }}
    {{- end }}
  p/app/examples/xr.yaml: "{apiVersion: example.org/v1, kind: App, metadata: {name: a}, spec: {}}"
  p/app/examples/near.yaml: "{apiVersion: apiextensions.crossplane.io/v1beta1, kind: EnvironmentConfig, metadata: {name: near, labels: {stage: dev}}, data: {region: north}}"
  p/app/lab/far.yaml: "{apiVersion: apiextensions.crossplane.io/v1beta1, kind: EnvironmentConfig, metadata: {name: far, labels: {stage: dev}}, data: {region: south}}"
---
- name: an embedded function runs, with the EnvironmentConfig beside the example
  args: test p/app/... --update
  written: {p/app/examples/xr.yaml.snap: ["region: north"]}

- name: two EnvironmentConfigs beside the example are one too many
  files:
    p/app/examples/twin.yaml: "{apiVersion: apiextensions.crossplane.io/v1beta1, kind: EnvironmentConfig, metadata: {name: twin, labels: {stage: dev}}, data: {}}"
  exit: 1
  contains: ["must match, and 2 of"]

- name: a CompositionTest gets the EnvironmentConfig beside its XR
  files:
    p/app/tests/test.yaml: |
      kind: CompositionTest
      spec:
        compositionPath: composition.yaml
        xrPath: examples/xr.yaml
        assertResources: [{apiVersion: cloud.example.org/v1, kind: Bucket, spec: {region: north}}]
  contains: [2 passed]

- name: a fault has the line of its template's file
  edits: [[app/examples/xr.yaml, "{}", "{broken: true}"]]
  exit: 1
  contains: ["p/app/functions/render/bucket.yaml.gotmpl:10: error"]

- name: a comment in a template's file ignores a fault
  edits: [[app/examples/xr.yaml, "{}", "{refused: true}"]]
  contains: [1 passed]

- name: a render in the project runs it too
  args: render p/app/examples/xr.yaml p/app/...
  contains: ["region: north"]

- name: a far EnvironmentConfig stays if it is named
  edits:
  - [app/composition.yaml, "{type: Selector, selector: {", "{ref: {name: far}}, {type: Selector, selector: {mode: Multiple, "]
  contains: [1 passed]
