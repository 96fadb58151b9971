- name: a warning is not a failure
  args: lint bucket/composition.yaml --xrd bucket/xrd.yaml --crds bucket/crds
  stdout: &unmapped |
    bucket/composition.yaml:22: warning: spec.location may be "AP", which the map lacks, so the step would fail [unmapped_value]
  stderr: |
    ...

- name: unless it is strict, here on a folder that holds the XRD
  args: lint bucket --strict
  stdout: *unmapped
  stderr: |
    ...
    patchbay: --strict fails the run on the warnings above
  exit: 1

- name: with no schemas there is nothing to find, and it says so
  args: lint patch/patches.yaml kustomize/copy-replicas.yaml -o json
  stdout: |
    {
      "findings": [],
      "unchecked": [
        {
          "file": "patch/patches.yaml",
    ...
          "reason": "no_schema",
    ...
  stderr: "2 specs: no findings; could not check 2 specs without a schema\n"

- name: a spec against its schemas, as JSON
  args: lint - --xrd bucket/xrd.yaml --crds bucket/crds --output json
  stdin: |
    patches:
    - toFieldPath: spec.forProvider.region
      fromFieldPath: spec.locaton
  stdout: |
    {
      "findings": [
        {
          "file": "<stdin>",
          "line": 3,
          "severity": "error",
          "code": "unknown_path",
          "pointer": "/spec/patches/0/fromFieldPath",
    ...
  stderr: "1 spec: 1 error\n"
  exit: 1

- name: each file is linted, past a broken one and in a stream
  args: lint broken.yaml stream.yaml
  files:
    broken.yaml: "a: 1\n\tb: 2\n"
    stream.yaml: |
      kind: ConfigMap
      ---
      apiVersion: fn.patchbay.dev/v1
      kind: Patch
      spec:
      - {type: PatchSet, patchSetName: none}
  stdout: |
    broken.yaml:2: error: invalid YAML: a tab is used for indentation, where YAML allows only spaces at line 2, column 1 [malformed_body]
    stream.yaml:6: error: there is no patch set named "none" [invalid_request]
  stderr: "1 spec: 2 errors; could not check 1 spec without a schema\n"
  exit: 1

- name: nothing to lint is not a pass
  args: lint bucket/xr.yaml
  stderr: "patchbay: there is nothing to lint: no file holds a Composition, a spec or a Patch function config\n"
  exit: 1
