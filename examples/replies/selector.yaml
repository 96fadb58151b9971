target:
  containers:
  - name: proxy
    image: proxy:2
  - name: app
    image: shop:1.4.3
    env:
    - name: REGION
      value: eu-west-1
trace:
- step: 0
  pointer: /spec/patches/0
  type: FromCompositeFieldPath
  status: applied
  reads:
  - document: source
    path: image
    found: true
    value: shop:1.4.3
  writes:
  - document: target
    path: containers[1].image
    op: replace
    before: shop:1.4.2
    after: shop:1.4.3
- step: 1
  pointer: /spec/patches/1
  type: FromCompositeFieldPath
  status: applied
  reads:
  - document: source
    path: region
    found: true
    value: eu-west-1
  writes:
  - document: target
    path: containers[1].env[0].value
    op: add
    after: eu-west-1
