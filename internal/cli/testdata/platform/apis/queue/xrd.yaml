apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata: {name: queues.example.org}
spec:
  group: example.org
  scope: Cluster
  names: {kind: Queue, plural: queues}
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
              archive: {type: boolean}
              zones: {type: array, items: {type: string}}
