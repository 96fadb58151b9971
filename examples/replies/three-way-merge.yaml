target:
  replicas: 3
  image:
    tag: "2.0"
  env:
  - name: TLS
    value: "on"
  - name: LOG
    value: debug
targetText: |
  replicas: 3 # pods
  image:
    tag: "2.0"
  env:
  - name: TLS # new in 2.0
    value: "on"
  - name: LOG
    value: debug
trace:
- step: 0
  targetIndex: 0
  pointer: /spec/0
  type: ThreeWayMerge
  status: applied
  reads:
  - document: source
    path: base
    found: true
    value:
      replicas: 1
      image:
        tag: "1.0"
      env:
      - name: LOG
        value: info
  - document: source
    path: mine
    found: true
    value:
      replicas: 3
      image:
        tag: "1.0"
      env:
      - name: LOG
        value: debug
  writes:
  - document: target
    path: replicas
    op: replace
    before: 1
    after: 3
  - document: target
    path: env[1].value
    op: replace
    before: info
    after: debug
