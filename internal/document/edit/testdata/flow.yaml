- name: entries on one line
  text: |
    a: [x, z]
    b: { k: 1, l: 2 }
    c: ["x"]
  to: [{a: [w, z, "a,b"], b: {k: 1, m: {o: 1}}, c: [x, z]}]
  want: |
    a: [w, z, "a,b"]
    b: { k: 1, m: { o: 1 } }
    c: ["x", "z"]

- name: entries with comments
  text: |
    a: [
      x, # one
      # about z
      z # two
    ]
    b: [
      x, # one
      z # two
    ]
  to: [{a: [x], b: [x, z, w]}]
  want: |
    a: [
      x # one
    ]
    b: [
      x, # one
      z, # two
      w
    ]

- name: a trailing comma stays
  text: |
    a: [
      x,
    ]
    b: [
      x,
      z,
    ]
  to: [{a: [x, z], b: [x]}]
  want: |
    a: [
      x,
      z,
    ]
    b: [
      x,
    ]

- name: brackets that hold only a comment
  text: |
    a: [
      # not yet
    ]
  to: [{a: [x]}]
  want: |
    a: [
      # not yet
      x
    ]

- name: JSON with lines
  text: "{\n    \"a\" : 1.50,\n    \"b\" : [1,2],\n    \"c\" : {}\n}"
  to: [{a: 1.5, b: [1, 2, 3], c: {k: x}, d: [{e: "é\n"}]}]
  want: "{\n    \"a\" : 1.5,\n    \"b\" : [1,2,3],\n    \"c\" : {\n        \"k\" : \"x\"\n    },\n    \"d\" : [\n        {\n            \"e\" : \"é\\n\"\n        }\n    ]\n}"

- name: JSON loses entries
  text: "{\r\n\t\"a\": 1,\r\n\t\"b\": [\r\n\t\t1\r\n\t],\r\n\t\"c\": 3\r\n}\r\n"
  to: [{b: []}]
  want: "{\r\n\t\"b\": []\r\n}\r\n"

- name: compact JSON
  text: "{\"a\":1,\"b\":{}}"
  to: [{a: 1, b: {c: [1, 2]}, d: x}]
  want: "{\"a\":1,\"b\":{\"c\":[1,2]},\"d\":\"x\"}"
