# Set the namespace of every resource
# A ConfigMap as the function config is kpt's search-replace. Comments stay, also on the field that changes.
apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    name: shop
    namespace: default # set for each environment
- apiVersion: v1
  kind: Service
  metadata:
    name: shop
functionConfig:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: set-namespace
  data:
    by-path: metadata.namespace
    put-value: dev
