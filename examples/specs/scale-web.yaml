apiVersion: patchbay.dev/v1
kind: Spec
metadata: {name: scale-web}
description: Merge a team's overrides into its Deployment, within the platform's rules.
schemas: {source: "portal.yaml#overrideWeb", target: kubernetes}
allowWrites: [spec.replicas]
spec:
- {type: StrategicMergePatch, fromFieldPath: overrides, policy: {fromFieldPath: Required}}
- {type: Assert, expression: target.spec.replicas <= 5, message: a team has at most 5 replicas}
example:
  source: {team: shop, overrides: {spec: {replicas: 3}}}
  target: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 1}}
