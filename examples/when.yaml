# Run a step only on a condition
# when is CEL over source, target and environment.
source:
  spec:
    stage: dev
    retentionDays: 30
spec:
  patches:
  - when: source.spec.stage == 'prod'
    fromFieldPath: spec.retentionDays
    toFieldPath: spec.forProvider.backupRetentionPeriod
  - when: source.spec.stage != 'prod'
    type: MergePatch
    patch:
      spec:
        forProvider:
          skipFinalSnapshot: true
