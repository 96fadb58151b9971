# The fields of a Deployment's spec that random histories draw from.
type: object
properties:
  replicas: &integer {type: integer}
  selector: {type: object, properties: {matchLabels: &strings {type: object, additionalProperties: &string {type: string}}}}
  strategy: {type: object, properties: {type: *string, rollingUpdate: {type: object, properties: {maxSurge: {}}}}}
  template:
    type: object
    required: [spec]
    properties:
      metadata: {type: object, properties: {labels: *strings}}
      spec:
        type: object
        required: [containers]
        properties:
          nodeSelector: *strings
          containers:
            type: array
            x-kubernetes-list-map-keys: [name]
            items:
              type: object
              required: [name]
              properties:
                name: *string
                args: {type: array, items: *string}
                env:
                  type: array
                  x-kubernetes-list-map-keys: [name]
                  items: {type: object, required: [name], properties: {name: *string, value: *string}}
                ports:
                  type: array
                  x-kubernetes-list-map-keys: [containerPort]
                  items: {type: object, required: [containerPort], properties: {containerPort: *integer, protocol: *string}}
                resources: {type: object, properties: {limits: {type: object, additionalProperties: {}}}}
