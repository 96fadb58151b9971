apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: database
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: XDatabase}
  mode: Pipeline
  pipeline:
  - step: resources
    functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      kind: GoTemplate
      source: Inline
      inline:
        # This template has three mistakes, for Patchbay to point out.
        template: |
          {{- $spec := .observed.composite.resource.spec }}
          apiVersion: sql.example.org/v1
          kind: Instance
          metadata:
            annotations:
              {{ setResourceNameAnnotation "instance" }}
          spec:
            region: {{ $spec.regoin | default "us-east-1" }}
            version: {{ $spec.version }}
            tier: {{ $spec.tier }}
          {{- range $spec.users }}
          ---
          apiVersion: sql.example.org/v1
          kind: User
          metadata:
            annotations:
              {{ setResourceNameAnnotation (print "user-" .) }}
          spec:
            name: {{ . }}
          {{- end }}
