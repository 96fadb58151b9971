apiVersion: config.kubernetes.io/v1
kind: ResourceList
items:
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    name: shop
    namespace: default # set for each environment
    annotations:
      internal.config.kubernetes.io/path: 'shop.yaml'
