target:
  database:
    version: 1.1
  storage:
    size: large
targetText: |
  database: # shared with billing
    version: 1.10
  storage:
    size: large
trace:
- step: 0
  targetIndex: 0
  pointer: /spec/0
  type: Move
  status: applied
  reads:
  - document: target
    path: db
    found: true
    value:
      version: 1.1
      size: large
  writes:
  - document: target
    path: db
    op: remove
    before:
      version: 1.1
      size: large
  - document: target
    path: database
    op: add
    after:
      version: 1.1
      size: large
- step: 1
  targetIndex: 0
  pointer: /spec/1
  type: Move
  status: applied
  reads:
  - document: target
    path: database.size
    found: true
    value: large
  writes:
  - document: target
    path: database.size
    op: remove
    before: large
  - document: target
    path: storage.size
    op: add
    after: large
