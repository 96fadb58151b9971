# The fields of a Composition and of an XRD, in Crossplane 1 or 2. What a render compiles is left open here.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: compositions.apiextensions.crossplane.io}
spec:
  group: apiextensions.crossplane.io
  scope: Cluster
  names: {kind: Composition, plural: compositions}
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
            required: [compositeTypeRef]
            properties:
              compositeTypeRef: {type: object, properties: {apiVersion: &text {type: string}, kind: *text}}
              mode: *text
              resources: &openList {type: array, items: &open {type: object, x-kubernetes-preserve-unknown-fields: true}}
              patchSets: *openList
              environment: *open
              writeConnectionSecretsToNamespace: *text
              publishConnectionDetailsWithStoreConfigRef: &named {type: object, required: [name], properties: {name: *text}}
              pipeline:
                type: array
                maxItems: 99
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [step]
                items:
                  type: object
                  properties:
                    step: *text
                    functionRef: *named
                    input: {type: object, required: [apiVersion, kind], properties: {apiVersion: *text, kind: *text}, x-kubernetes-preserve-unknown-fields: true}
                    credentials:
                      type: array
                      items:
                        type: object
                        required: [source]
                        properties:
                          name: *text
                          source: {type: string, enum: [None, Secret]}
                          secretRef: {type: object, required: [namespace], properties: {name: *text, namespace: *text}}
                    requirements:
                      type: object
                      properties:
                        requiredResources:
                          type: array
                          items:
                            type: object
                            properties: {requirementName: *text, apiVersion: *text, kind: *text, namespace: *text, name: *text, matchLabels: *open}
                        requiredSchemas:
                          type: array
                          items: {type: object, properties: {requirementName: *text, apiVersion: *text, kind: *text}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: compositeresourcedefinitions.apiextensions.crossplane.io}
spec:
  group: apiextensions.crossplane.io
  scope: Cluster
  names: {kind: CompositeResourceDefinition, plural: compositeresourcedefinitions}
  versions:
  - name: v1
    served: true
    storage: true
    schema: &schema
      openAPIV3Schema:
        type: object
        properties:
          status: &open {type: object, x-kubernetes-preserve-unknown-fields: true}
          spec:
            type: object
            required: [group, names, versions]
            properties:
              group: &text {type: string}
              scope: *text
              names: &names
                type: object
                required: [kind, plural]
                properties:
                  kind: *text
                  listKind: *text
                  plural: &lowerCase {type: string, pattern: '^[^A-Z]*$'}
                  singular: *lowerCase
                  shortNames: &texts {type: array, items: *text}
                  categories: *texts
              claimNames: *names
              connectionSecretKeys: *texts
              conversion: *open
              defaultCompositeDeletePolicy: {type: string, enum: [Background, Foreground]}
              defaultCompositionUpdatePolicy: {type: string, enum: [Automatic, Manual]}
              defaultCompositionRef: &named {type: object, required: [name], properties: {name: *text}}
              enforcedCompositionRef: *named
              defaultCompositionRevisionSelector: *open
              metadata: {type: object, properties: {labels: *open, annotations: *open}}
              versions:
                type: array
                items:
                  type: object
                  required: [name, served, referenceable]
                  properties:
                    name: *text
                    served: &flag {type: boolean}
                    referenceable: *flag
                    deprecated: *flag
                    deprecationWarning: {type: string, maxLength: 256}
                    schema: {type: object, properties: {openAPIV3Schema: *open}}
                    subresources: {type: object, properties: {scale: *open}}
                    additionalPrinterColumns:
                      type: array
                      items:
                        type: object
                        required: [name, type, jsonPath]
                        properties: {name: *text, type: *text, jsonPath: *text, description: *text, format: *text, priority: {type: integer}}
  - {name: v2, served: true, storage: false, schema: *schema}
