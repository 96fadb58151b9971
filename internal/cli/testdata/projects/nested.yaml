# XStore has no example here, and is reached only through the XSite that composes one.
files:
  p/site.yaml: &site |
    apiVersion: apiextensions.crossplane.io/v1
    kind: Composition
    metadata: {name: site}
    spec:
      compositeTypeRef: {apiVersion: example.org/v1, kind: XSite}
      resources:
      - {name: store, base: {apiVersion: example.org/v1, kind: XStore, spec: {region: eu}}}
    ---
    {apiVersion: example.org/v1, kind: XSite, metadata: {name: home}}
  old/site.yaml: *site
remove: [p/examples/stores.yaml, old/examples/stores.yaml]
---
- name: a change to a nested Composition is compared
  args: diff old p
  edits: [[apis/store/composition.yaml, "tier: cold", "tier: hot"]]
  contains: [update store/bucket]
  lacks: [no XR uses it]

- name: a nested Composition that has become invalid breaks its parent
  args: diff old p --fail-on breaking
  edits: &invalid [[apis/store/composition.yaml, "type: map", "type: mop"]]
  exit: 1
  contains: ["breaks 1 XR\n", "p/apis/store/composition.yaml:27: breaking"]
  lacks: [no XR uses it, "info:", delete]

- name: and fails its test
  args: test p/...
  edits: *invalid
  exit: 1
  contains: [FAIL p/site.yaml, "p/apis/store/composition.yaml:27: error"]

- name: a diff cannot pass a change to a nested Composition whose function cannot run
  args: diff old p --fail-on delete
  edits: &outside [[apis/store/composition.yaml, "  pipeline:\n", "  pipeline:\n  - {step: kcl, functionRef: {name: function-kcl}}\n"]]
  exit: 1
  contains: [could not run function-kcl (2 XRs), unchecked Composition store]
  lacks: [deletes]

- name: and its parent's test does not pass
  args: test p/... --update
  edits: *outside
  exit: 1
  contains: [NOT RUN p/site.yaml, could not run function-kcl (1 test)]
  lacks: [wrote p/site.yaml.snap]

- name: its parent's changes do not count as a comparison of it
  args: diff old p
  edits:
  - [apis/store/composition.yaml, "  pipeline:\n", "  pipeline:\n  - {step: kcl, functionRef: {name: function-kcl}}\n"]
  - [site.yaml, "region: eu", "region: us"]
  contains: [unchecked Composition store, unchecked Composition site]
