apiVersion: v1
kind: ConfigMap
metadata:
  name: mirror-images
  annotations:
    config.kubernetes.io/function: |
      exec: {path: patchbay, args: [fn]}
data:
  by-path: '**.image'
  by-value-regex: registry\.example/(.*)
  put-value: mirror.example/${1}
