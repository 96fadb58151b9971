apiVersion: v1
kind: ConfigMap
metadata:
  name: environment
data:
  replicas: "3"
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
spec:
  selector:
    matchLabels: {app: shop}
  template:
    metadata:
      labels: {app: shop}
    spec:
      containers:
      - name: app
        image: registry.example/shop:1.4.0
