target:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: app
    managedFields:
    - manager: ci
      operation: Apply
      apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:data:
          f:tier: {}
    - manager: ops
      operation: Apply
      apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:data:
          f:pager: {}
  data:
    tier: web
    pager: team-storage
trace:
- step: 0
  pointer: /spec/patches/0
  type: ServerSideApply
  status: applied
  reads:
  - document: source
    path: ""
    found: true
    value:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: app
      data:
        tier: web
  writes:
  - document: target
    path: data.debug
    op: remove
    before: "true"
