# Find a typo, a wrong type and a gap in a map
# Lint needs no documents, only the schemas.
spec:
  patches:
  - {fromFieldPath: spec.regoin, toFieldPath: spec.location}
  - {fromFieldPath: spec.region, toFieldPath: spec.nodes}
  - fromFieldPath: spec.size
    toFieldPath: spec.machine
    transforms:
    - {type: map, map: {small: t3.small, medium: t3.large}}
schemas:
  source:
    type: object
    properties:
      spec:
        type: object
        additionalProperties: false
        properties:
          region: {type: string}
          size: {type: string, enum: [small, medium, large]}
  target:
    type: object
    properties:
      spec:
        type: object
        additionalProperties: false
        properties:
          location: {type: string}
          machine: {type: string}
          nodes: {type: integer}
