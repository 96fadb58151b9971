# A pipeline of three functions, and what wrote each field
# One step selects an EnvironmentConfig by the XR's stage, one patches from it, and the sequencer holds the app back until its database is ready.
# POST /v1/render?objects=false&origins=true&trace=summary
composite:
  apiVersion: example.org/v1
  kind: XShop
  metadata: {name: books}
  spec: {stage: prod}
requiredResources:
- apiVersion: apiextensions.crossplane.io/v1beta1
  kind: EnvironmentConfig
  metadata: {name: production, labels: {stage: prod}}
  data: {region: eu-north-1}
composition:
  apiVersion: apiextensions.crossplane.io/v1
  kind: Composition
  metadata: {name: shop}
  spec:
    compositeTypeRef: {apiVersion: example.org/v1, kind: XShop}
    mode: Pipeline
    pipeline:
    - step: environment
      functionRef: {name: function-environment-configs}
      input:
        apiVersion: environmentconfigs.fn.crossplane.io/v1beta1
        kind: Input
        spec:
          environmentConfigs:
          - type: Selector
            selector:
              matchLabels: [{key: stage, valueFromFieldPath: spec.stage}]
    - step: resources
      functionRef: {name: function-patch-and-transform}
      input:
        apiVersion: pt.fn.crossplane.io/v1beta1
        kind: Resources
        resources:
        - name: database
          base: {apiVersion: sql.example.org/v1, kind: Database}
          patches:
          - {type: FromEnvironmentFieldPath, fromFieldPath: region, toFieldPath: spec.region}
        - name: app
          base: {apiVersion: run.example.org/v1, kind: App}
    - step: order
      functionRef: {name: function-sequencer}
      input:
        apiVersion: sequencer.fn.crossplane.io/v1beta1
        kind: Input
        rules:
        - sequence: [database, app]
