- name: the old quoting decides the new type
  settings: "{by-value: old, put-value: '42'}"
  onlyYAML: true
  items: |
    - {plain: old, single: 'old', tagged: !!str old}
  want: |
    - {plain: 42, single: '42', tagged: !!str 42}
  results: [info plain - replaced the value, info single - replaced the value, info tagged - replaced the value]

- name: values and settings are compared as they are written
  settings: "{by-value: 0755, put-value: 0700}"
  onlyYAML: true
  items: |
    - {mode: 0755, same: 493}
  want: |
    - {mode: 0700, same: 493}
  results: [info mode - replaced the value]

- name: a regexp must match the whole value
  settings: "{by-value-regex: nginx, put-value: httpd}"
  items: |
    - {a: registry/nginx:1.2, b: nginx}
  want: |
    - {a: registry/nginx:1.2, b: httpd}
  results: [info b - replaced the value]

- name: the orchestrator's annotations never match
  settings: "{by-value: '0', put-value: '1'}"
  items: |
    - metadata:
        annotations: {config.kubernetes.io/index: '0', internal.config.kubernetes.io/id: '0', own/count: '0'}
  want: |
    - metadata:
        annotations: {config.kubernetes.io/index: '0', internal.config.kubernetes.io/id: '0', own/count: '1'}
  results: [info metadata.annotations.own/count - replaced the value]

- name: nor can they be overwritten from above
  settings: "{by-path: metadata, put-value: x}"
  items: |
    - metadata: {annotations: {config.k8s.io/id: '1'}}
  failure: step_failed
  results: ["error - /items/0: metadata and metadata.annotations must stay objects, since they hold the orchestrator's annotations"]

- name: a plain path keeps the comment and the anchor
  settings: "{by-path: a, put-value: new}"
  onlyYAML: true
  items: |
    - a: &x old # why
      b: *x
  want: |
    - a: &x new # why
      b: *x
  results:
  - info a - replaced the value
  - "info - /items/0/a: the value of the anchor &x changed, and its aliases changed with it"

- name: a plain path creates, below null too, and puts the comment
  settings: "{by-path: spec.size, put-value: '3', put-comment: set}"
  items: |
    - spec:
    - kind: A
    - spec:
        size: [1]
  want: |
    - spec:
        size: 3 # set
    - kind: A
      spec:
        size: 3 # set
    - spec:
        size: 3 # set
  results: [info spec.size - added the field, info spec.size - added the field, info spec.size - replaced the value]

- name: a plain path finds or makes a label with dots
  settings: "{by-path: metadata.labels.app.kubernetes.io/name, put-value: shop}"
  items: |
    - metadata: {labels: {app.kubernetes.io/name: shop}}
    - metadata: {labels: {tier: web}}
  want: |
    - metadata: {labels: {app.kubernetes.io/name: shop}}
    - metadata: {labels: {tier: web, app.kubernetes.io/name: shop}}
  results:
  - info metadata.labels.app.kubernetes.io/name - the field has this value already
  - info metadata.labels.app.kubernetes.io/name - added the field

- name: a plain path through an alias leaves the anchor alone
  settings: "{by-path: b.k, put-value: '2'}"
  items: |
    - a: &x {k: 1, m: 1}
      b: *x
  want: |
    - a: &x {k: 1, m: 1}
      b: {k: 2, m: 1}
  results: [info b.k - replaced the value]

- name: a comment on a list, in either style
  settings: "{by-path: '*.envs', put-comment: new}"
  onlyYAML: true
  items: |
    - a:
        envs: # old
        - dev
      b:
        envs: [dev] # old
        next: 1
  want: |
    - a:
        envs: # new
        - dev
      b:
        envs: [dev] # new
        next: 1
  results: [info a.envs - put the comment, info b.envs - put the comment]

- name: the file filters under match any too
  settings: "{by-file-path: '**/dev/*.yaml', by-path: a, by-value: x, match: any}"
  items: |
    - {metadata: {name: in, annotations: {config.kubernetes.io/path: envs/dev/a.yaml}}, a: 1, b: x}
    - {metadata: {name: out, annotations: {config.kubernetes.io/path: envs/prod/a.yaml}}, a: 1, b: x}
  results: [info in a - the field matches, info in b - the field matches]

- name: a failure in a later item changes no earlier one
  settings: "{by-path: a.b, put-value: x}"
  items: |
    - a: {b: old}
    - {metadata: {name: second}, a: 1}
  failure: step_failed
  results: ["error second - /items/1: cannot write a.b: a is an integer"]

- name: every fault of the settings is listed
  settings: "{by-value-regex: '(a)', put-comment: '${2}', by-file-path: 'a[', by-path: [a]}"
  items: |
    - a: a
  failure: invalid_request
  results:
  - "error - /functionConfig/data/by-path: by-path must be text, not an array; put it in quotes"
  - "error - /functionConfig/data/put-comment: ${2} names no group: they count from 1, and the regexp has 1"
  - "error - /functionConfig/data/by-file-path: by-file-path is not a valid glob: a [ or { is not closed, or a \\ escapes nothing"

- name: a glob that would take for ever
  settings: "{by-value: a, by-file-path: '{,}{,}{,}{,}{,}{,}{,}{,}{,}{,}{,}{,}x'}"
  items: |
    - a: a
  failure: invalid_request
  results: ["error - /functionConfig/data/by-file-path: by-file-path is too long, or has too many {alternatives}"]

- name: a search that finds nothing passes even when strict
  settings: "{by-value: b}"
  strict: true
  items: |
    - a: a
  results: [info - no field matches]
