# A pipeline for a v2 XR that lints clean. Model-written.
composition:
  spec:
    compositeTypeRef: {apiVersion: example.org/v1, kind: Network}
    mode: Pipeline
    pipeline:
    - step: create
      functionRef: {name: function-patch-and-transform}
      input:
        apiVersion: pt.fn.crossplane.io/v1beta1
        resources:
        - name: vpc
          base: {apiVersion: net.example.org/v1, kind: VPC}
          patches:
          - {fromFieldPath: spec.cidr, toFieldPath: spec.forProvider.cidrBlock}
          - {fromFieldPath: spec.crossplane.compositionRef.name, toFieldPath: spec.forProvider.description}
          - {type: ToCompositeFieldPath, fromFieldPath: status.atProvider.vpcId, toFieldPath: status.vpcId}
        - name: firewall
          base: {apiVersion: net.example.org/v1, kind: Firewall, spec: {forProvider: {rules: [{port: 22, source: none}]}}}
          patches:
          - {fromFieldPath: status.vpcId, toFieldPath: spec.forProvider.vpcId, policy: {fromFieldPath: Required}}
          - {fromFieldPath: spec.cidr, toFieldPath: "spec.forProvider.rules[*].source"}
          - fromFieldPath: spec.services[0].port
            toFieldPath: spec.forProvider.rules[0].port
            transforms: [{type: convert, convert: {toType: int}}]
          - type: CombineToComposite
            combine: {strategy: string, string: {fmt: "%s/%v"}, variables: [{fromFieldPath: metadata.name}, {fromFieldPath: status.atProvider.revision}]}
            toFieldPath: status.firewalls[0].reference
    - step: decorate
      functionRef: {name: function-patch-and-transform}
      input:
        apiVersion: pt.fn.crossplane.io/v1beta1
        resources:
        - name: vpc
          patches:
          - {fromFieldPath: metadata.labels, toFieldPath: spec.forProvider.tags, policy: {toFieldPath: MergeObjects}}
          - {fromFieldPath: metadata.annotations, toFieldPath: metadata.annotations}
          readinessChecks: [{type: MatchTrue, fieldPath: status.atProvider.available}]
          connectionDetails: [{name: vpc, type: FromFieldPath, fromFieldPath: status.atProvider.vpcId}]
    - {step: ready, functionRef: {name: function-auto-ready}}
definition:
  apiVersion: apiextensions.crossplane.io/v2
  kind: CompositeResourceDefinition
  metadata: {name: networks.example.org}
  spec:
    group: example.org
    names: {kind: Network, plural: networks}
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
                cidr: {type: string}
                services: {type: array, items: {type: object, properties: {port: {type: string}}}}
            status:
              type: object
              properties:
                vpcId: {type: string}
                firewalls: {type: array, items: {type: object, properties: {reference: {type: string}}}}
crds:
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: vpcs.net.example.org}
  spec:
    group: net.example.org
    names: {kind: VPC, plural: vpcs}
    scope: Cluster
    versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                forProvider:
                  type: object
                  properties:
                    cidrBlock: {type: string}
                    description: {type: string}
                    tags: {type: object, additionalProperties: {type: string}}
            status:
              type: object
              properties:
                atProvider:
                  type: object
                  properties:
                    vpcId: {type: string}
                    available: {type: boolean}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: firewalls.net.example.org}
  spec:
    group: net.example.org
    names: {kind: Firewall, plural: firewalls}
    scope: Cluster
    versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                forProvider:
                  type: object
                  properties:
                    vpcId: {type: string}
                    rules: {type: array, items: {type: object, properties: {port: {type: integer}, source: {type: string}}}}
            status:
              type: object
              properties:
                atProvider:
                  type: object
                  properties:
                    revision: {type: integer}
