target:
  web:
    image:
      repository: example/shop
      tag: 1.4.3
  jobs:
  - image:
      repository: example/shop
      tag: 1.4.3
  - image:
      repository: postgres
      tag: "17"
trace:
- step: 0
  pointer: /spec/0
  type: Set
  status: applied
  writes:
  - document: target
    path: web.image.tag
    op: replace
    before: 1.4.2
    after: 1.4.3
  - document: target
    path: jobs[0].image.tag
    op: replace
    before: 1.4.1
    after: 1.4.3
