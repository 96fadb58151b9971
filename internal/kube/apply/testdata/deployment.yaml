apiVersion: apps/v1
kind: Deployment
metadata: {name: orders, namespace: shop, labels: {app: orders, team: checkout}}
spec:
  replicas: 2
  selector: {matchLabels: {app: orders}}
  template:
    metadata: {labels: {app: orders, team: checkout}}
    spec:
      containers:
      - name: api
        image: example.org/orders:2.1.0
        args: [--listen=:8080]
        env: [{name: MODE, value: live}, {name: QUEUE, value: orders}, {name: RETRIES, value: "3"}, {name: ZONE, value: a}]
        ports: [{name: http, containerPort: 8080}]
        resources: {requests: {cpu: 250m, memory: 64Mi}, limits: {memory: 128Mi}}
        readinessProbe: {httpGet: {path: /ready, port: http}, periodSeconds: 5}
        volumeMounts: [{name: settings, mountPath: /settings, readOnly: true}]
      - name: proxy
        image: example.org/proxy:1.0.0
        ports: [{name: admin, containerPort: 9901}]
      volumes: [{name: settings, configMap: {name: orders}}]
