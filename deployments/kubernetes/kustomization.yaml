apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
labels:
- pairs:
    app.kubernetes.io/name: patchbay
  includeSelectors: true
resources:
- deployment.yaml
- service.yaml
- autoscaler.yaml
- disruption-budget.yaml
