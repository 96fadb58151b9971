target:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: shop
  data:
    app.yaml: |
      # tuned in the last sale
      pool: 8 # for each pod

      log: {level: info}
trace:
- step: 0
  pointer: /spec/0
  type: Set
  status: applied
  writes:
  - document: target
    path: pool
    within: data[app.yaml]
    op: replace
    before: 4
    after: 8
