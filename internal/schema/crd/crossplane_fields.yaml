# The fields that Crossplane adds to the schema in an XRD. They are declared so that they pass and merge as
# they do in a cluster. None is required: a render sets conditions with no lastTransitionTime.
machinery:
  compositionRef: &reference {type: object, properties: {name: &string {type: string}}}
  compositionRevisionRef: *reference
  compositionSelector: &selector
    type: object
    properties: {matchLabels: &strings {type: object, additionalProperties: *string}}
  compositionRevisionSelector: *selector
  compositionUpdatePolicy: {type: string, enum: [Automatic, Manual]}
composite:
  resourceRefs:
    type: array
    x-kubernetes-list-type: atomic
    items: &object {type: object, properties: {apiVersion: *string, kind: *string, name: *string, namespace: *string}}
legacy:
  writeConnectionSecretToRef: {type: object, properties: {name: *string, namespace: *string}}
  publishConnectionDetailsTo:
    type: object
    properties:
      name: *string
      configRef: *reference
      metadata: {type: object, properties: {labels: *strings, annotations: *strings, type: *string}}
legacyComposite:
  claimRef: *object
  environmentConfigRefs: {type: array, x-kubernetes-list-type: atomic, items: *object}
claim:
  resourceRef: *object
  compositeDeletePolicy: {type: string, enum: [Background, Foreground]}
status:
  conditions:
    type: array
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [type]
    items:
      type: object
      properties:
        type: *string
        status: *string
        reason: *string
        message: *string
        lastTransitionTime: *string
        observedGeneration: {type: integer}
legacyStatus:
  connectionDetails: {type: object, properties: {lastPublishedTime: *string}}
  claimConditionTypes: {type: array, x-kubernetes-list-type: set, items: *string}
