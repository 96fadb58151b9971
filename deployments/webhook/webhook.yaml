apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: patchbay
  annotations:
    cert-manager.io/inject-ca-from: patchbay/patchbay
webhooks:
- name: pod-defaults.patchbay.dev
  admissionReviewVersions: [v1]
  clientConfig:
    service: {namespace: patchbay, name: patchbay, path: /v1/specs/pod-defaults/admit}
  rules:
  - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}
  failurePolicy: Fail
  sideEffects: None
  reinvocationPolicy: IfNeeded # so that a container which a later webhook adds is held to the Spec too
  # A webhook that fails closed must not stand in the way of its own pods, or of those that the cluster needs to run them.
  namespaceSelector:
    matchExpressions:
    - {key: kubernetes.io/metadata.name, operator: NotIn, values: [patchbay, kube-system]}
