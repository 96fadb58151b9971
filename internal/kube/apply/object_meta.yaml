# What every resource has, whatever its definition says. The API server reads null in metadata as absent.
apiVersion: {type: string}
kind: {type: string}
metadata:
  type: object
  nullable: true
  properties:
    name: &string {type: string, nullable: true}
    generateName: *string
    namespace: *string
    selfLink: *string
    uid: *string
    resourceVersion: *string
    generation: &integer {type: integer, nullable: true}
    creationTimestamp: *string
    deletionTimestamp: *string
    deletionGracePeriodSeconds: *integer
    labels: &strings {type: object, nullable: true, additionalProperties: *string}
    annotations: *strings
    finalizers: {type: array, nullable: true, x-kubernetes-list-type: set, items: {type: string}}
    ownerReferences:
      type: array
      nullable: true
      x-kubernetes-list-type: map
      x-kubernetes-list-map-keys: [uid]
      items:
        type: object
        x-kubernetes-map-type: atomic
        properties:
          apiVersion: *string
          kind: *string
          name: *string
          uid: *string
          controller: &boolean {type: boolean, nullable: true}
          blockOwnerDeletion: *boolean
    managedFields:
      type: array
      nullable: true
      items: {type: object, x-kubernetes-preserve-unknown-fields: true}
