- name: line ends and a byte order mark
  text: "\uFEFFa: 1\r\nb:\r\n  c: 1\r\n"
  to: [{b: {c: 1, d: "l\nm\n"}}]
  want: "\uFEFFb:\r\n  c: 1\r\n  d: |\r\n    l\r\n    m\r\n"

- name: a missing final newline stays missing after an addition
  text: "a: 1\r\nb: 2"
  to: [{a: 1, b: 2, c: 3}]
  want: "a: 1\r\nb: 2\r\nc: 3"

- name: and after a removal
  text: "a: 1\nb: 2"
  to: [{a: 1}]
  want: "a: 1"

- name: unless a block scalar needs it
  text: "a: |\n  x\nb: 2"
  to: [{a: "x\n"}]
  want: |
    a: |
      x

- name: a block scalar that ended the file gains no line break
  text: "a: |\n  x"
  to: [{a: x, b: 1}]
  want: "a: |-\n  x\nb: 1"

- name: a key goes before the end of its document
  text: |
    a: 1
    ...
    ---
    # nothing
    --- x
  to: [{a: 1, b: 2}, {c: 1}]
  want: |
    a: 1
    b: 2
    ...
    ---
    # nothing
    ---
    c: 1

- name: keys go by their spelling
  text: |
    on:
      push: {}
    y: 1
  to: [{"on": {push: {}, release: {}}, "y": 2, "n": 3}]
  want: |
    on:
      push: {}
      release: {}
    y: 2
    "n": 3

- name: unless the steps use the other name
  text: |
    on:
      push: {}
  to: [{"true": {release: {}}}]
  want: |
    on:
      release: {}
  steps: {patch: {on: {}}}

- name: no key is written twice
  text: |
    on: 1
  to: [{"on": 1, "true": 2}]
  error: written twice
