apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: patchbay
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: patchbay
spec:
  secretName: patchbay-tls
  dnsNames: [patchbay.patchbay.svc]
  issuerRef: {name: patchbay}
