# Refuse a patch that goes too far
# allowWrites binds every step. The patch replaces a whole container, and what counts is the difference that it makes.
target:
  spec:
    containers:
    - {name: app, image: "shop:1.4.2"}
allowWrites:
- metadata.labels
- spec.containers[*].image
spec:
- type: JSONPatch
  patch:
  - op: replace
    path: /spec/containers/0
    value: {name: app, image: "shop:1.4.3", securityContext: {privileged: true}}
