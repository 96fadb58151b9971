- name: help has examples
  args: patch --help
  stdout: |
    Usage: patchbay patch [<path> ...] [flags]
    ...
    Examples:
    ...

- name: version
  args: --version
  stdout: "patchbay dev\n"

- name: no command
  stderr: "patchbay: expected one of \"patch\", \"get\", \"compare\", \"render\", \"lint\", ... (see patchbay --help)\n"
  exit: 2

- name: a missing flag
  args: patch
  stderr: "patchbay: there is nothing to do: give --spec FILE, or an edit such as --set PATH=VALUE\n"
  exit: 2

- name: a missing file
  args: patch --spec nowhere.yaml
  stderr: "patchbay: cannot read nowhere.yaml: no such file or directory\n"
  exit: 2

- name: standard input twice
  args: patch --spec - --target -
  stdin: "[]"
  stderr: "patchbay: standard input can stand for only one file\n"
  exit: 2

- name: a limit out of range
  args: fn --max-nesting 0
  stderr: "patchbay: --max-nesting must be more than 0 (see patchbay --help)\n"
  exit: 2

- name: the limit on a file
  args: patch --spec patch/patches.yaml --max-body-bytes 100
  stderr: "patch/patches.yaml:1: the input is larger than the limit of 100 bytes (--max-body-bytes)\n"
  exit: 1

- name: a limit from its variable
  args: patch --spec patch/patches.yaml --source patch/xr.yaml
  env: {PATCHBAY_MAX_STEPS: "2"}
  stderr: "patch/patches.yaml:1: with patch sets expanded there are more steps than the limit of 2 (--max-steps)\n"
  exit: 1

- name: a flag takes precedence over its variable
  args: patch --spec - --max-array-index 1
  env: {PATCHBAY_MAX_ARRAY_INDEX: "9"}
  stdin: "[{type: FromEnvironmentFieldPath, fromFieldPath: x, default: 1, toFieldPath: 'a[2]'}]"
  stderr: "<stdin>:1: new array index 2 is past the limit of 1 (--max-array-index)\n"
  exit: 1

- name: the schema folder checks the target
  args: patch --spec - --target target.yaml --schema-dir bucket/crds
  files:
    target.yaml: "apiVersion: storage.example.org/v1\nkind: Bucket\nspec:\n  forProvider:\n    region: eu-west-1\n"
  stdin: "\n- {type: SearchReplace, byValue: eu-west-1, putValue: mars}"
  stderr: |
    target.yaml:5: spec.forProvider.region must match the pattern ^eu- (written by the step at <stdin>:2)
  exit: 1

- name: a flag of test out of range
  args: test bucket --explore --explore-limit 0
  stderr: "patchbay: test: --explore-limit must be more than 0 (see patchbay --help)\n"
  exit: 2

- name: a flag of diff out of range
  args: diff bucket bucket --function-max-reply-bytes 0
  stderr: "patchbay: diff: --function-max-reply-bytes must be more than 0 (see patchbay --help)\n"
  exit: 2

- name: a flag of render out of range
  args: composition render bucket/xr.yaml bucket/composition.yaml --function-timeout 0s
  stderr: "patchbay: composition render: --function-timeout must be more than 0 (see patchbay --help)\n"
  exit: 2

- name: a folder whose files are all further down
  args: lint apis/
  files: {apis/app/composition.yaml: "kind: Composition"}
  stderr: "patchbay: the folder apis/ holds no .yaml, .yml or .json file; to look in the folders below it too, write apis/...\n"
  exit: 2

- name: a folder with no files at any depth
  args: test apis/...
  files: {apis/app/README.md: nothing yet}
  stderr: "patchbay: the folder apis/... holds no .yaml, .yml or .json file\n"
  exit: 2

- name: a folder whose files are all left out
  args: lint apis/... --exclude composition.yaml
  files: {apis/app/composition.yaml: "kind: Composition"}
  stderr: "patchbay: the folder apis/... holds no .yaml, .yml or .json file other than 1 that the walk passes over, as it does hidden and excluded ones\n"
  exit: 2
