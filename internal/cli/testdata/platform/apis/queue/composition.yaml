apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: queue}
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: Queue}
  mode: Pipeline
  pipeline:
  - step: render
    functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      kind: GoTemplate
      source: Inline
      inline:
        template: |
          {{- $spec := .observed.composite.resource.spec }}
          apiVersion: cloud.example.org/v1
          kind: Topic
          metadata:
            annotations:
              {{ setResourceNameAnnotation "topic" }}
          spec:
            token: t{{ randAlpha 8 }}
            zones: {{ $spec.zones | default list | toJson }}
            retention: 7
          {{- if $spec.archive }}
            archive: true
          {{- end }}
