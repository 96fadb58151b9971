- name: a Composition prints a number as a cluster has it, whatever YAML spelt
  path: /v1/render
  contentType: application/yaml
  text: |
    composite: {apiVersion: example.org/v1, kind: X, metadata: {name: x}}
    environment: {python: 3.10}
    composition:
      apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      metadata: {name: c}
      spec:
        compositeTypeRef: {apiVersion: example.org/v1, kind: X}
        mode: Pipeline
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input:
            apiVersion: pt.fn.crossplane.io/v1beta1
            kind: Resources
            resources:
            - name: app
              base: {apiVersion: example.org/v1, kind: App}
              patches:
              - type: FromEnvironmentFieldPath
                fromFieldPath: python
                toFieldPath: spec.image
                transforms: [{type: string, string: {type: Format, fmt: "python:%v"}}]
  contains: ['"image":"python:3.1"']
