apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: patchbay
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: patchbay
