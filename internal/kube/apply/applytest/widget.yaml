# A kind with every list and map type. Its second version merges three fields differently.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.org}
spec:
  group: example.org
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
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
            properties: &fields
              title: &string {type: string}
              note: {type: string, nullable: true}
              replicas: {type: integer, default: 1}
              port: {x-kubernetes-int-or-string: true}
              args: &atomicList {type: array, items: *string}
              zones: &set {type: array, x-kubernetes-list-type: set, items: *string}
              sizes: {type: array, x-kubernetes-list-type: set, items: {type: integer}}
              rules:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name]
                items:
                  type: object
                  required: [name]
                  properties: {name: *string, days: {type: integer}, enabled: {type: boolean, default: true}, tags: *set}
              ports:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [protocol, port]
                items:
                  type: object
                  required: [port]
                  properties: {port: {type: integer}, protocol: {type: string, default: a}, name: *string}
              peers:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name]
                items:
                  type: object
                  x-kubernetes-map-type: atomic
                  required: [name]
                  properties: {name: *string, address: *string}
              options: &granularMap {type: object, additionalProperties: *string}
              selector: &atomicMap {type: object, x-kubernetes-map-type: atomic, additionalProperties: *string}
              secret: {type: object, x-kubernetes-map-type: atomic, properties: {name: *string, key: *string}}
              backup: {type: object, properties: {schedule: *string, keep: {type: integer, default: 3}}}
              pools:
                type: object
                additionalProperties: {type: object, properties: {size: {type: integer}, zones: *set}}
              values: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {hosts: *set}}
              template:
                type: object
                x-kubernetes-embedded-resource: true
                x-kubernetes-preserve-unknown-fields: true
  - name: v2
    served: true
    storage: false
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              <<: *fields
              zones: *atomicList
              options: *atomicMap
              selector: *granularMap
