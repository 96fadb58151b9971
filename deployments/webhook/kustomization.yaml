# Patchbay as a mutating webhook. It needs cert-manager. The name of the namespace also stands in the other files here.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: patchbay
resources:
- ../kubernetes
- namespace.yaml
- certificate.yaml
- webhook.yaml
configMapGenerator:
- name: patchbay-specs
  files: [pod-defaults.yaml]
  options: {disableNameSuffixHash: true} # the server reads the folder again, so no pod has to restart
patches:
- path: deployment.yaml
- target: {kind: Service, name: patchbay}
  patch: |
    - {op: replace, path: /spec/ports/0, value: {name: https, port: 443, targetPort: http}}
