# A Go template, with three mistakes that Patchbay points out
# The template misspells a field, prints one that is missing, and turns the version "15.10" into a number. Each is reported with its line.
# POST /v1/render?objects=false&origins=true&trace=summary
composite:
  apiVersion: example.org/v1
  kind: XDatabase
  metadata:
    name: orders
  spec:
    region: eu-north-1
    version: "15.10"
    users: [reader, writer]
composition:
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
