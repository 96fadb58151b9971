findings:
- severity: error
  code: dependency_cycle
  pointer: /composition/spec/resources/0/patches/0/fromFieldPath
  message: "2 resources wait for each other, so none can be made: \"key\" waits for status.roleArn from \"role\"; \"role\" waits for status.keyArn from \"key\""
