- fromFieldPath: spec.size
  toFieldPath: spec.forProvider.instanceClass
  transforms:
  - type: map
    map: {small: t3.micro, large: m6g.xlarge}
  - type: string
    string: {fmt: db.%s}
- fromFieldPath: spec.regoin
  toFieldPath: spec.forProvider.region
- fromFieldPath: metadata.name
  toFieldPath: spec.forProvider.dbName
