apiVersion: meta.pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-patchbay
  annotations:
    meta.crossplane.io/source: github.com/patchbay-dev/patchbay
    meta.crossplane.io/description: Runs the inputs of function-patch-and-transform and function-go-templating.
spec:
  capabilities: [composition]
