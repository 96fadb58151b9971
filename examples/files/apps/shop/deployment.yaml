# The shop's front end.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
  labels:
    app: shop

spec:
  replicas: 2   # raise before a sale
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: shop
data:
  settings.json: |
    {
      "log": {"level": "info"},
      "currency": "EUR"
    }
