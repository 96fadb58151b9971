- name: a new key goes last, before the comments of what follows
  text: |
    web:
      port: 80

    # the database
    db: 1
  to: [{web: {port: 80, tls: true}, db: 1}]
  want: |
    web:
      port: 80
      tls: true

    # the database
    db: 1

- name: and after the comments of the last key
  text: |
    extra: []
      # - name: sample
  to: [{extra: [], port: 80}]
  want: |
    extra: []
      # - name: sample
    port: 80

- name: new values take the layout of the file
  text: |
    a:
        b:
          - 1
  to: [{a: {b: [1]}, c: {d: [{e: 1, f: {g: 2}}]}}]
  want: |
    a:
        b:
          - 1
    c:
        d:
          - e: 1
            f:
                g: 2

- name: an empty collection opens into a block
  text: |
    podLabels: {} # none yet
      # team: a
    hosts: []
  to: [{podLabels: {app: web}, hosts: [a]}]
  want: |
    podLabels: # none yet
      app: web
      # team: a
    hosts:
    - a

- name: a removal takes the comments directly above
  text: |
    a: 1
    # loose

    # about b
    b: 2 # two
    c: 3
  to: [{a: 1, c: 3}]
  want: |
    a: 1
    # loose

    c: 3

- name: but not the lines of a block scalar, or the comments of the entry above
  text: |
    a: |
      # text
    b: 1
    c: []
      # - sample
    d: 1
  to: [{a: "# text\n", c: []}]
  want: |
    a: |
      # text
    c: []
      # - sample

- name: the head of a document stays
  text: |
    a: 1
    ---
    # licence
    b: 1
    c: 2
  to: [{a: 1}, {c: 2}]
  want: |
    a: 1
    ---
    # licence
    c: 2

- name: the last entry leaves brackets
  text: |
    hosts: # public
    - a
    labels: &l
      # why
      a: b
  to: [{hosts: [], labels: {}}]
  want: |
    hosts: [] # public
    labels: &l {}

- name: a root is emptied
  text: |
    # head
    a: 1
  to: [{}]
  want: |
    # head
    {}

- name: a root is filled
  text: |
    # head
    {}
  to: [{a: 1}]
  want: |
    # head
    a: 1

- name: the first key of an item goes
  text: |
    - name: a # one
      port: 80 # two
  to: [[{port: 80}]]
  want: |
    - port: 80 # two

- name: an item comes in the middle
  text: |
    - a # one
    # about c
    - c
  to: [[a, b, c]]
  want: |
    - a # one
    - b
    # about c
    - c

- name: an item comes first
  text: |
    l:
      # about b
      - b
  to: [{l: [a, b]}]
  want: |
    l:
      - a
      # about b
      - b

- name: one item goes and another changes
  text: |
    - name: a # one
    - name: b # two
      v: 1
    - name: c # three
  to: [[{name: b, v: 2}, {name: c}]]
  want: |
    - name: b # two
      v: 2
    - name: c # three

- name: an item moves with its comments
  text: |
    l:
    - name: a
    - name: b
    # about c
    - name: c # three
      v: 1
  to: [{l: [{name: c, v: 2}, {name: a}, {name: b}]}]
  want: |
    l:
    # about c
    - name: c # three
      v: 2
    - name: a
    - name: b

- name: an item is written as its neighbours are
  text: |
    a:
    - {port: 80}
    b:
    - "x"
    c:
    -   k: 1
  to: [{a: [{port: 80}, {port: 443}], b: [x, z], c: [{k: 1}, {k: 2, l: 3}]}]
  want: |
    a:
    - {port: 80}
    - {port: 443}
    b:
    - "x"
    - "z"
    c:
    -   k: 1
    -   k: 2
        l: 3

- name: a value changes its kind
  text: |
    a: # note
      b: 1
    c: 1 # note
    d:
    - x # note
  to: [{a: [1], c: {e: 1}, d: [{f: 1, g: 2}]}]
  want: |
    a: # note
    - 1
    c: # note
      e: 1
    d:
    - f: 1 # note
      g: 2

- name: a block scalar takes in nothing that a removal brings near
  text: |
    a: |
      x
    b: []
      # - sample
    c: 1
  to: [{a: "x\n", c: 1}]
  want: |
    a: |
      x
    c: 1
