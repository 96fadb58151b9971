# Find resources that wait for each other
# The key needs the role's ARN and the role needs the key's, so neither would ever be made.
composition:
  apiVersion: apiextensions.crossplane.io/v1
  kind: Composition
  metadata: {name: encrypted}
  spec:
    compositeTypeRef: {apiVersion: example.org/v1, kind: XEncrypted}
    resources:
    - name: key
      base: {apiVersion: kms.aws.upbound.io/v1beta1, kind: Key}
      patches:
      - {fromFieldPath: status.roleArn, toFieldPath: spec.forProvider.policy, policy: {fromFieldPath: Required}}
      - {type: ToCompositeFieldPath, fromFieldPath: status.atProvider.arn, toFieldPath: status.keyArn}
    - name: role
      base: {apiVersion: iam.aws.upbound.io/v1beta1, kind: Role}
      patches:
      - {fromFieldPath: status.keyArn, toFieldPath: spec.forProvider.description, policy: {fromFieldPath: Required}}
      - {type: ToCompositeFieldPath, fromFieldPath: status.atProvider.arn, toFieldPath: status.roleArn}
