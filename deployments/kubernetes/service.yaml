apiVersion: v1
kind: Service
metadata:
  name: patchbay
spec:
  ports:
  - name: http
    port: 80
    targetPort: http
