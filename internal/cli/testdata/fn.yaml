- name: settings as arguments, with no function config
  args: fn by-path=metadata.namespace put-value=a=b,c
  stdin: &list |
    items:
    - kind: Service
      metadata:
        name: shop
        namespace: default # why
  stdout: |
    items:
    - kind: Service
      metadata:
        name: shop
        namespace: a=b,c # why
    apiVersion: config.kubernetes.io/v1
    kind: ResourceList
    results:
    ...

- name: arguments take precedence over the config
  args: fn put-value=argument
  stdin: '{"items": [{"a": "x"}], "functionConfig": {"kind": "ConfigMap", "data": {"by-value": "x", "put-value": "config"}}}'
  stdout: >
    {"apiVersion":"config.kubernetes.io/v1","kind":"ResourceList","items":[{"a":"argument"}],"functionConfig":{"kind":"ConfigMap","data":{"by-value":"x","put-value":"config"}},"results":[{"message":"replaced
    the value","severity":"info","field":{"path":"a","currentValue":"x","proposedValue":"argument"}}]}

- name: a failure returns the items, and says why on standard error
  args: fn by-path=metadata.name.first put-value=x
  stdin: *list
  stdout: "...\n    name: shop\n...\n  severity: error\n...\n"
  stderr: "<stdin>:2: Service/shop: cannot write metadata.name.first: metadata.name is a string\n"
  exit: 1

- name: a fault in the config names its pointer
  args: fn
  stdin: "items: []\nfunctionConfig:\n  kind: ConfigMap\n  data:\n    by-vaule: x\n"
  stdout: "...\n"
  stderr: "<stdin>:5: unknown field \"by-vaule\"; did you mean \"by-value\"? (at /functionConfig/data/by-vaule)\n"
  exit: 1

- name: a warning
  args: fn by-value=nowhere put-value=x
  stdin: *list
  stdout: "...\n  severity: warning\n...\n"
  stderr: "patchbay: warning: no field matches, so nothing was put [no_match]\n"

- name: strict from its variable
  args: fn by-value=nowhere put-value=x
  env: {PATCHBAY_STRICT: "true"}
  stdin: *list
  stdout: "...\n  severity: error\n...\n"
  stderr: |
    patchbay: no_match: no field matches, so nothing was put
    patchbay: --strict fails the run on the warnings above
  exit: 1

- name: an argument that is no setting
  args: fn list.yaml
  stderr: "patchbay: the argument \"list.yaml\" is not key=value; the ResourceList comes on standard input\n"
  exit: 2

- name: a resource is not a list
  args: fn
  stdin: "apiVersion: v1\nkind: Service\n"
  stderr: &noConfig |
    patchbay: standard input holds plain manifests and no ResourceList, so give key=value settings or --config FILE
  exit: 1

- name: nor is a stream of them
  args: fn
  stdin: "kind: Service\n---\nkind: Deployment\n"
  stderr: *noConfig
  exit: 1

- name: a list with a fault is not taken for a manifest
  args: fn
  stdin: "kind: ResourcList\nitems: []\n"
  stderr: |
    <stdin>:1: kind cannot be "ResourcList"; did you mean "ResourceList"?
  exit: 1

- name: a limit prints no list
  args: fn by-path=a.b.c.d put-value=x --max-nesting 3
  stdin: *list
  stderr: "<stdin>:1: nesting is deeper than the limit of 3 levels (--max-nesting)\n"
  exit: 1

- name: a plain stream comes back as a stream
  args: fn by-path=spec.replicas by-value=1 put-value=3
  stdin: &stream |
    kind: Service
    ---
    # Source: web.yaml
    kind: Deployment
    metadata: {name: web}
    spec:
        replicas: 1 # few
  stdout: &scaled |
    kind: Service
    ---
    # Source: web.yaml
    kind: Deployment
    metadata: {name: web}
    spec:
        replicas: 3 # few

- name: a search of a stream tells its matches
  args: fn by-value=1
  stdin: *stream
  stdout: *stream
  stderr: "<stdin>:7: info: Deployment/web: spec.replicas: the field matches\n"

- name: a config file
  args: fn --config scale.yaml
  files:
    scale.yaml: |
      apiVersion: fn.patchbay.dev/v1
      kind: Patch
      targets: [{kind: Deployment}]
      spec: [{type: MergePatch, patch: {spec: {replicas: 3}}}]
  stdin: *stream
  stdout: *scaled

- name: a fault in a config file has its line, and no stream is printed
  args: fn --config bad.yaml
  files:
    bad.yaml: |
      kind: ConfigMap
      data:
        by-pth: a
  stdin: *stream
  stderr: "bad.yaml:3: unknown field \"by-pth\"; did you mean \"by-path\"?\n"
  exit: 1

- name: a stream holds only manifests
  args: fn by-value=1
  stdin: "kind: Service\n---\nError - chart not found\n"
  stderr: "<stdin>:3: expected a manifest, but found a string at line 3, column 1\n"
  exit: 1

- name: a selector in a Patch goes by the stream's spelling
  args: fn --config patch.yaml
  files:
    patch.yaml: "{apiVersion: fn.patchbay.dev/v1, kind: Patch, spec: [{type: Set, toFieldPath: 'l.[v=1.10].x', value: 1}]}"
  stdin: "kind: A\nl: [{v: 1.1}, {v: 1.10}]\n"
  stdout: "kind: A\nl: [{v: 1.1}, {v: 1.10, x: 1}]\n"

- name: a where that matches in one item is not blamed for a search that finds nothing
  args: fn --config patch.yaml
  files:
    patch.yaml: "{apiVersion: fn.patchbay.dev/v1, kind: Patch, spec: [{type: SearchReplace, where: {kind: B}, byValue: x, putValue: z}]}"
  stdin: &two-kinds "kind: A\n---\nkind: B\n"
  stdout: *two-kinds
  stderr: |
    patch.yaml:1: warning: no field matches, so nothing was put [no_match]
