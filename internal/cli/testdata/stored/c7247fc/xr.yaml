apiVersion: example.org/v1
kind: XStore
metadata: {name: assets}
spec: {region: eu}
