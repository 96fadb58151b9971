# Server-side apply drops a field
# The manager ci stops applying debug, so it goes. The field that ops owns stays.
source:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: app
  data:
    tier: web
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
      fieldsV1: {f:data: {f:debug: {}, f:tier: {}}}
    - manager: ops
      operation: Apply
      apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {f:data: {f:pager: {}}}
  data:
    tier: web
    debug: "true"
    pager: team-storage
spec:
  patches:
  - type: ServerSideApply
    manager: ci
