# Reshape a list with CEL
# value is the transform's input. The second step reads a document inside a string.
source:
  spec:
    subnets: [private-a, private-b, public-a]
    policy: '{"Statement":[{"Action":"s3:GetObject"},{"Action":"s3:ListBucket"}]}'
spec:
  patches:
  - fromFieldPath: spec.subnets
    toFieldPath: spec.forProvider.subnetIdRefs
    transforms:
    - type: cel
      cel:
        expression: "value.filter(s, s.startsWith('private')).map(s, {'name': s})"
  - fromFieldPath: spec.policy
    toFieldPath: metadata.annotations[example.org/actions]
    transforms:
    - type: cel
      cel:
        expression: fromJSON(value).Statement.map(s, s.Action).join(',')
