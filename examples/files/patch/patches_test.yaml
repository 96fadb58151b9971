apiVersion: test.patchbay.dev/v1
kind: PatchTest
spec: patches.yaml
target: database.yaml
tests:
- name: a large database
  source: {spec: {size: large}}
  expect:
    spec:
      forProvider: {instanceClass: db.m6g.xlarge}
- name: an unknown size
  source: {spec: {size: huge}}
  error: step_failed
