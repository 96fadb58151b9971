target:
  spec:
    initContainers:
    - name: migrate
      image: mirror.example/shop:1.4.0
    containers:
    - name: app
      image: mirror.example/shop:1.4.0
    - name: proxy
      image: envoy:v1.30
trace:
- step: 0
  pointer: /spec/patches/0
  type: SearchReplace
  status: applied
  writes:
  - document: target
    path: spec.initContainers[0].image
    op: replace
    before: registry.example/shop:1.4.0
    after: mirror.example/shop:1.4.0
  - document: target
    path: spec.containers[0].image
    op: replace
    before: registry.example/shop:1.4.0
    after: mirror.example/shop:1.4.0
