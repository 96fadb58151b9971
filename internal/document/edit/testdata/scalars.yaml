- name: quoting stays where it can
  text: |
    a: "x" # one
    b: 'x'
    c: x
    d: "x"
    e: 'x'
  to: [{a: z, b: "it's", c: "1.10", d: 3, e: "l\nm"}]
  want: |
    a: "z" # one
    b: 'it''s'
    c: "1.10"
    d: 3
    e: "l\nm"

- name: a bare date stays bare
  text: |
    day: 2024-01-15
    name: x
  to: [{day: "2025-02-02", name: "2025-02-02"}]
  want: |
    day: 2025-02-02
    name: "2025-02-02"

- name: a wrapped scalar is replaced whole
  text: |
    a: one
      two # note
    b: 1
  to: [{a: x, b: 1}]
  want: |
    a: x # note
    b: 1

- name: an empty value is filled
  text: |
    a: # note
    b:
  to: [{a: 1, b: {c: 2}}]
  want: |
    a: 1 # note
    b:
      c: 2

- name: a tag that names a type stays while it is true
  text: |
    a: !!str 12
    b: !!str 12
    c: !Ref x
  to: [{a: "13", b: 13, c: z}]
  want: |
    a: !!str 13
    b: 13
    c: z

- name: a string of lines becomes a block
  text: |
    a: x # note
    b: 1
  to: [{a: "l\nm\n", b: 1}]
  want: |
    a: | # note
      l
      m
    b: 1

- name: but not above a comment that it would take in
  text: |
    a: ""
      # sample
    b: x
      # sample
  to: [{a: "", b: "l\nm"}]
  want: |
    a: ""
      # sample
    b: "l\nm"
      # sample

- name: a block scalar changes by the line
  text: "a: | # note\n    one\n    \n    two\n    three\nb: 1\n"
  to: [{a: "one\n\n2\nthree\n", b: 1}]
  want: "a: | # note\n    one\n    \n    2\n    three\nb: 1\n"

- name: a block scalar gets the indicators that it needs
  text: |
    a: |
      x
    b: >-
      x
      z
  to: [{a: " x", b: "l\nm\n"}]
  want: |
    a: |2-
       x
    b: >
      l

      m

- name: a block scalar becomes a number
  text: |
    a: | # note
      x
    b: 1
  to: [{a: 2, b: 1}]
  want: |
    a: 2 # note
    b: 1

- name: a key with no value
  text: |
    ? a
    b: {c, d: 1}
  to: [{a: 1, b: {c: 2, d: 1}}]
  want: |
    ? a
    : 1
    b: {c: 2, d: 1}
