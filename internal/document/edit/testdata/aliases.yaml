- name: an alias keeps its value
  text: |
    a: &v "x" # note
    b: *v
    c: &m 420
    d: [*m]
    e: &s 1
    f: *s
  to: [{a: z, b: x, c: 1, d: [420], e: 1, f: 1}]
  want: |
    a: &v "z" # note
    b: "x"
    c: &m 1
    d: [420]
    e: &s 1
    f: *s
  anchors: [v, m]

- name: an alias that gets the same change stays
  text: |
    a: &v {k: 1}
    b: *v
  to: [{a: {k: 2}, b: {k: 2}}]
  want: |
    a: &v {k: 2}
    b: *v
  anchors: [v]

- name: an alias follows
  text: |
    a: &v
      k: 1
    b: *v
    c:
      <<: *v
  to: [{a: {k: 2, l: 1}, b: {k: 1}, c: {k: 1}}]
  want: |
    a: &v
      k: 2
      l: 1
    b: *v
    c:
      <<: *v
  anchors: [v]
  follow: true

- name: a write through an alias leaves the anchor
  text: |
    a: &v
      k: 1
    b: *v # note
  to: [{a: {k: 1}, b: {k: 1, l: 2}}]
  want: |
    a: &v
      k: 1
    b: # note
      k: 1
      l: 2

- name: the aliases of a removed anchor are spelt out
  text: |
    a: &v [1]
    b: *v
  to: [{b: [1]}]
  want: |
    b: [1]
  anchors: [v]
  follow: true

- name: an inherited key is overridden
  text: |
    a: &v {k: 1, l: 1}
    b:
      <<: *v
  to: [{a: {k: 2, l: 1}, b: {k: 1, l: 3}}]
  want: |
    a: &v {k: 2, l: 1}
    b:
      <<: *v
      k: 1
      l: 3
  anchors: [v]

- name: a merge key goes if it would bring a removed key
  text: |
    a: &v {k: 1, l: 1}
    b:
      <<: *v
      m: 1
  to: [{a: {k: 1, l: 1}, b: {l: 1, m: 1}}]
  want: |
    a: &v {k: 1, l: 1}
    b:
      m: 1
      l: 1

- name: a mapping after a merge key is edited where it stands
  text: |
    <<: {k: 1, l: 1}
    m: 1
  to: [{k: 2, m: 1}]
  want: |
    <<: {k: 2}
    m: 1
