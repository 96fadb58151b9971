findings:
- severity: error
  code: unknown_path
  pointer: /spec/patches/0/fromFieldPath
  message: the source has no spec.regoin; did you mean spec.region?
- severity: error
  code: type_mismatch
  pointer: /spec/patches/1/toFieldPath
  message: spec.region is a string, but spec.nodes of the target takes an integer
- severity: warning
  code: unmapped_value
  pointer: /spec/patches/2/transforms/0/map
  message: spec.size may be "large", which the map lacks, so the step would fail
