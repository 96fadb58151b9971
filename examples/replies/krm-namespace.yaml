apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    name: shop
    namespace: dev
- apiVersion: v1
  kind: Service
  metadata:
    name: shop
    namespace: dev
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: set-namespace
  data:
    by-path: metadata.namespace
    put-value: dev
results:
- message: replaced the value
  severity: info
  resourceRef:
    apiVersion: v1
    kind: ServiceAccount
    name: shop
    namespace: default
  field:
    path: metadata.namespace
    currentValue: default
    proposedValue: dev
- message: added the field
  severity: info
  resourceRef:
    apiVersion: v1
    kind: Service
    name: shop
  field:
    path: metadata.namespace
    proposedValue: dev
