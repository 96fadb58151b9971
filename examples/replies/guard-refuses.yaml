type: about:blank
title: Unprocessable Entity
status: 422
detail: "/spec/0: the step changes spec.containers[0].securityContext.privileged, which is not among the paths that /allowWrites allows"
code: forbidden_write
errors:
- pointer: /spec/0
  message: the step changes spec.containers[0].securityContext.privileged, which is not among the paths that /allowWrites allows
  path: spec.containers[0].securityContext.privileged
  related:
  - relation: other
    pointer: /allowWrites
trace:
- step: 0
  pointer: /spec/0
  type: JSONPatch
  status: failed
  code: forbidden_write
  message: the step changes spec.containers[0].securityContext.privileged, which is not among the paths that /allowWrites allows
  writes:
  - document: target
    path: spec.containers[0]
    op: replace
    before:
      name: app
      image: shop:1.4.2
    after:
      name: app
      image: shop:1.4.3
      securityContext:
        privileged: true
