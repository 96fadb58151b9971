# Find out why a field did not arrive
# The second step has a typo. Crossplane would skip it in silence; here the warning names the look-alike.
source:
  metadata:
    name: orders
  spec:
    region: eu-west-1
    size: large
    storageGB: 20
target:
  apiVersion: rds.aws.upbound.io/v1beta1
  kind: Instance
  spec:
    forProvider:
      engine: postgres
      instanceClass: db.t3.micro
spec:
  patches:
  - fromFieldPath: spec.size
    toFieldPath: spec.forProvider.instanceClass
    transforms:
    - type: map
      map: {small: t3.micro, large: m6g.xlarge}
    - type: string
      string: {fmt: db.%s}
  - fromFieldPath: spec.regoin
    toFieldPath: spec.forProvider.region
  - fromFieldPath: spec.storageGB
    toFieldPath: spec.forProvider.allocatedStorage
  - type: CombineFromComposite
    combine:
      strategy: string
      variables:
      - fromFieldPath: metadata.name
      - fromFieldPath: spec.region
      string: {fmt: '%s-%s'}
    toFieldPath: metadata.annotations[crossplane.io/external-name]
