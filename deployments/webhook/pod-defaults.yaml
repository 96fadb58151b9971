apiVersion: patchbay.dev/v1
kind: Spec
metadata: {name: pod-defaults}
description: Give each container a memory limit, and refuse one that is too high.
select: [{apiVersion: v1, kind: Pod}]
spec:
- {type: Set, toFieldPath: "spec.containers[*].resources.limits.memory", value: 512Mi, ifAbsent: true}
- type: Assert
  forEach: spec.containers[*]
  expression: "!quantity(target.resources.limits.memory).isGreaterThan(quantity('4Gi'))"
  message: a container may have at most 4Gi of memory
