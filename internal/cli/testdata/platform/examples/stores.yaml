apiVersion: example.org/v1
kind: XStore
metadata: {name: assets}
spec:
  region: eu
---
apiVersion: example.org/v1
kind: Store
metadata: {name: logs, namespace: team}
spec:
  region: us
  size: 5
