target:
  containers:
  - name: app
    image: registry.example.org/shop:2
    limits:
      memory: 1Gi
  - name: proxy
    image: registry.example.org/proxy:7
    limits:
      memory: 256Mi
trace:
- step: 0
  pointer: /spec/0
  type: Set
  status: applied
  writes:
  - document: target
    path: containers[1].limits.memory
    op: add
    after: 256Mi
- step: 1
  pointer: /spec/1
  type: Set
  status: applied
  reads:
  - document: target
    path: containers[0].image
    found: true
    value: docker.io/shop:2
  - document: target
    path: containers[1].image
    found: true
    value: registry.example.org/proxy:7
  writes:
  - document: target
    path: containers[0].image
    op: replace
    before: docker.io/shop:2
    after: registry.example.org/shop:2
- step: 2
  pointer: /spec/2
  type: Assert
  status: applied
