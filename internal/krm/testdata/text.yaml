- name: every other byte stays
  settings: "{by-path: spec.replicas, put-value: 4}"
  items: |
    -   spec:

            replicas:   1   # few
            about: >-
                one
                two
            extra: []
                # - name: sample
  want: |
    -   spec:

            replicas:   4   # few
            about: >-
                one
                two
            extra: []
                # - name: sample
  results: [info spec.replicas - replaced the value]

- name: a field that Kubernetes types as a string gets one
  settings: "{by-value: X, put-value: 8}"
  onlyYAML: true
  items: |
    - apiVersion: v1
      kind: Pod
      spec:
        priority: X
        containers:
        - {env: [{value: X}], resources: {limits: {cpu: X}}}
  want: |
    - apiVersion: v1
      kind: Pod
      spec:
        priority: 8
        containers:
        - {env: [{value: "8"}], resources: {limits: {cpu: 8}}}
  results:
  - info spec.priority - replaced the value
  - info spec.containers[0].env[0].value - replaced the value
  - info spec.containers[0].resources.limits.cpu - replaced the value

- name: a new label is a string in any kind
  settings: "{by-path: spec.template.metadata.labels.live, put-value: true}"
  items: |
    - kind: Widget
  want: |
    - kind: Widget
      spec:
        template:
          metadata:
            labels:
              live: "true"
  results: [info spec.template.metadata.labels.live - added the field]

- name: a string stays one if the number would be spelt differently
  settings: "{by-path: '*', put-value: 1.10}"
  onlyYAML: true
  items: |
    - {tag: 1.9.3, ratio: 1.5}
  want: |
    - {tag: "1.10", ratio: 1.10}
  results: [info tag - replaced the value, info ratio - replaced the value]

- name: a path reaches the key spelt on
  settings: "{by-path: on.push, put-value: main}"
  onlyYAML: true
  items: |
    - on:
        release: {}
  want: |
    - on:
        release: {}
        push: main
  results: [info on.push - added the field]

- name: and so does a patch, in which a bare on is true
  patch: "spec: [{type: MergePatch, patch: {on: {release: null}}}]"
  onlyYAML: true
  items: |
    - on: {release: {}, push: {}}
  want: |
    - on: {push: {}}
  results: [info true.release - removed the field]

- name: a mapping after a merge key is searched where it is not overridden
  settings: "{by-value: x, put-value: z}"
  onlyYAML: true
  items: |
    - {<<: {a: x, b: x}, b: 1}
  want: |
    - {<<: {a: z, b: x}, b: 1}
  results: [info a - replaced the value]

- name: a merge key does not follow its anchor to a scalar
  settings: "{by-path: a, put-value: x}"
  onlyYAML: true
  items: |
    - {a: &a {k: 1}, b: {<<: *a}}
  want: |
    - {a: &a x, b: {k: 1}}
  results:
  - info a - replaced the value
  - "info - /items/0/a: the value of the anchor &a changed, and its aliases changed with it"

- name: a search-replace leaves an encrypted document alone
  settings: "{by-path: team, put-value: a}"
  items: &encrypted |
    - sops: {mac: "ENC[AES256_GCM,data:AA==,type:str]", version: 3.9.0}
    - kind: A
  want: &secondChanged |
    - sops: {mac: "ENC[AES256_GCM,data:AA==,type:str]", version: 3.9.0}
    - kind: A
      team: a
  results: &warned
  - "warning - /items/0: SOPS has encrypted this document, and any change would break its checksum, so it is left as it is"
  - info team - added the field

- name: and so does a Patch
  patch: "spec: [{type: MergePatch, patch: {team: a}}]"
  items: *encrypted
  want: *secondChanged
  results: *warned

- name: a write to an encrypted source is not reported as made
  patch: |
    source: {kind: S}
    targets: [{kind: A}]
    spec: [{type: ToCompositeFieldPath, fromFieldPath: team}]
  items: &encryptedSource |
    - {kind: S, sops: {mac: "ENC[AES256_GCM,data:AA==,type:str]", version: 3.9.0}}
    - {kind: A, team: a}
  want: *encryptedSource
  results:
  - "warning - /items/0: SOPS has encrypted this document, and any change would break its checksum, so it is left as it is"

- name: a text that would break plain style gets single quotes
  settings: "{by-path: '*', put-value: 'a: b'}"
  items: |
    - plain: x
      double: "x"
  want: |
    - plain: 'a: b'
      double: "a: b"
  results: [info plain - replaced the value, info double - replaced the value]
