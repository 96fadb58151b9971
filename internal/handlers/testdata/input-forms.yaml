# Bodies as people send them.

- name: input/JSON with a byte order mark
  contentType: application/json
  text: "\ufeff{\n  \"source\": {\n    \"spec\": {\n      \"region\": \"eu-west-1\"\n    }\n  },\n  \"target\": {\n    \"kind\": \"Bucket\"\n  },\n  \"spec\": {\n    \"patches\": [\n      {\n        \"fromFieldPath\": \"spec.region\",\n        \"toFieldPath\": \"spec.forProvider.region\",\n        \"type\": \"FromCompositeFieldPath\"\n      }\n    ]\n  }\n}\n"
  expect:
    /target: {kind: Bucket, spec: {forProvider: {region: eu-west-1}}}

- name: input/CRLF does not leak into a block scalar
  contentType: application/yaml
  text: "target:\r\n  script: |\r\n    one\r\n    two\r\n  name: a\r\nspec:\r\n- type: MergePatch\r\n  patch: {seen: true}\r\n"
  expect:
    /target: {script: "one\ntwo\n", name: a, seen: true}

- name: input/JSON indented with tabs
  contentType: application/json
  text: "{\n\t\"source\": {\n\t\t\"spec\": {\n\t\t\t\"region\": \"eu-west-1\"\n\t\t}\n\t},\n\t\"target\": {\n\t\t\"kind\": \"Bucket\"\n\t},\n\t\"spec\": {\n\t\t\"patches\": [\n\t\t\t{\n\t\t\t\t\"fromFieldPath\": \"spec.region\",\n\t\t\t\t\"toFieldPath\": \"spec.forProvider.region\",\n\t\t\t\t\"type\": \"FromCompositeFieldPath\"\n\t\t\t}\n\t\t]\n\t}\n}"
  expect:
    /target: {kind: Bucket, spec: {forProvider: {region: eu-west-1}}}

- name: input/a comment and a leading ---
  contentType: application/yaml
  text: "# made by hand\n---\nsource:\n  spec:\n    region: eu-west-1\ntarget:\n  kind: Bucket\nspec:\n  patches:\n  - type: FromCompositeFieldPath\n    fromFieldPath: spec.region\n    toFieldPath: spec.forProvider.region\n"
  expect:
    /target: {kind: Bucket, spec: {forProvider: {region: eu-west-1}}}

- name: input/a trailing ---
  contentType: application/yaml
  text: "source:\n  spec:\n    region: eu-west-1\ntarget:\n  kind: Bucket\nspec:\n  patches:\n  - type: FromCompositeFieldPath\n    fromFieldPath: spec.region\n    toFieldPath: spec.forProvider.region\n---\n"
  expect:
    /target: {kind: Bucket, spec: {forProvider: {region: eu-west-1}}}

- name: input/comments, and hashes that are not comments
  contentType: application/yaml
  text: "# request\ntarget: # live object\n  url: http://example.org/#top # home\n\n  # colours\n  tint: \"#fff\"\nspec:\n- type: MergePatch\n  patch: {seen: true}"
  expect:
    /target: {url: "http://example.org/#top", tint: "#fff", seen: true}

- name: input/an alias is a copy, so patching it leaves the anchor alone
  contentType: application/yaml
  text: "target:\n  a: &labels\n    tier: web\n  b: *labels\nspec:\n- type: JSONPatch\n  patch:\n  - {op: replace, path: /b/tier, value: db}\n"
  expect:
    /target: {a: {tier: web}, b: {tier: db}}

- name: input/overriding a merge key is not a duplicate
  contentType: application/yaml
  text: "target:\n  base: &base {size: small, zone: a}\n  big:\n    <<: *base\n    size: large\nspec:\n- type: MergePatch\n  patch: {seen: true}\n"
  expect:
    /target: {base: {size: small, zone: a}, big: {size: large, zone: a}, seen: true}

- name: input/yes, no, on and off are booleans unless quoted
  contentType: application/yaml
  text: "target:\n  apiVersion: example.org/v1\n  kind: Widget\n  metadata:\n    name: w\n  spec:\n    a: yes\n    b: no\n    c: on\n    d: off\n    e: \"yes\"\n    f: 'off'\n    g: y\n    h: True\nspec:\n- type: MergePatch\n  patch: {seen: true}\n"
  expect:
    /target: {apiVersion: example.org/v1, kind: Widget, metadata: {name: w}, seen: true, spec: {a: true, b: false, c: true, d: false, e: "yes", f: "off", g: true, h: true}}

- name: input/octal, hex and exponents
  contentType: application/yaml
  text: "target:\n  apiVersion: example.org/v1\n  kind: Widget\n  metadata:\n    name: w\n  spec:\n    mode: 0755\n    modern: 0o644\n    hex: 0x1F\n    exp: 1e3\n    version: 1.10\n    quoted: \"0755\"\n    semver: 1.2.3\n    memory: 512Mi\nspec:\n- type: MergePatch\n  patch: {seen: true}\n"
  expect:
    /target: {apiVersion: example.org/v1, kind: Widget, metadata: {name: w}, seen: true, spec: {exp: 1000, hex: 31, memory: "512Mi", mode: 493, modern: 420, quoted: "0755", semver: "1.2.3", version: 1.1}}

- name: input/dates stay strings
  contentType: application/yaml
  text: "target:\n  apiVersion: example.org/v1\n  kind: Widget\n  metadata:\n    name: w\n  spec:\n    day: 2024-01-15\n    stamp: 2024-01-15T10:30:00Z\n    spaced: 2024-01-15 10:30:00\n    zoned: 2024-01-15T10:30:00.50+02:00\n    clock: 12:30:45\nspec:\n- type: MergePatch\n  patch: {seen: true}\n"
  expect:
    /target: {apiVersion: example.org/v1, kind: Widget, metadata: {name: w}, seen: true, spec: {clock: "12:30:45", day: "2024-01-15", spaced: "2024-01-15 10:30:00", stamp: "2024-01-15T10:30:00Z", zoned: "2024-01-15T10:30:00.50+02:00"}}

- name: input/integer and boolean keys become strings
  contentType: application/yaml
  text: "target:\n  apiVersion: example.org/v1\n  kind: Widget\n  metadata:\n    name: w\n  spec:\n    tcp:\n      80: web\n      9000: admin\n    flags:\n      on: push\n      n: 3\n      \"off\": quoted\nspec:\n- type: MergePatch\n  patch: {seen: true}\n"
  expect:
    /target: {apiVersion: example.org/v1, kind: Widget, metadata: {name: w}, seen: true, spec: {flags: {"false": 3, "off": quoted, "true": push}, tcp: {"80": web, "9000": admin}}}

- name: input/YAML escapes, emoji and CJK
  contentType: application/yaml
  text: "target:\n  apiVersion: example.org/v1\n  kind: Widget\n  metadata:\n    name: w\n  spec:\n    raw: 東京 🚀\n    escaped: \"caf\\u00e9\\t\\U0001F680\\n\"\n    single: 'back\\nslash'\n    名前: 値\nspec:\n- type: MergePatch\n  patch: {seen: true}\n"
  expect:
    /target: {apiVersion: example.org/v1, kind: Widget, metadata: {name: w}, seen: true, spec: {escaped: "café\t🚀\n", raw: "東京 🚀", single: 'back\nslash', "名前": "値"}}

- name: input/no content type, JSON
  contentType: ""
  text: "{\n  \"source\": {\n    \"spec\": {\n      \"region\": \"eu-west-1\"\n    }\n  },\n  \"target\": {\n    \"kind\": \"Bucket\"\n  },\n  \"spec\": {\n    \"patches\": [\n      {\n        \"fromFieldPath\": \"spec.region\",\n        \"toFieldPath\": \"spec.forProvider.region\",\n        \"type\": \"FromCompositeFieldPath\"\n      }\n    ]\n  }\n}\n"
  expect:
    /target: {kind: Bucket, spec: {forProvider: {region: eu-west-1}}}

- name: input/the default form type of curl is not form-decoded
  contentType: application/x-www-form-urlencoded
  text: '{"target":{"q":"a+b=c&d=%20e%"},"spec":[{"type":"MergePatch","patch":{"seen":true}}]}'
  expect:
    /target: {q: "a+b=c&d=%20e%", seen: true}

- name: input/plain text that starts with a brace but is YAML
  contentType: text/plain
  text: "{target: {kind: Bucket}, spec: [{type: MergePatch, patch: {seen: true}}]}\n"
  expect:
    /target: {kind: Bucket, seen: true}

- name: input/JSON with a charset
  contentType: "application/json; charset=utf-8"
  text: "{\n  \"source\": {\n    \"spec\": {\n      \"region\": \"eu-west-1\"\n    }\n  },\n  \"target\": {\n    \"kind\": \"Bucket\"\n  },\n  \"spec\": {\n    \"patches\": [\n      {\n        \"fromFieldPath\": \"spec.region\",\n        \"toFieldPath\": \"spec.forProvider.region\",\n        \"type\": \"FromCompositeFieldPath\"\n      }\n    ]\n  }\n}\n"
  expect:
    /target: {kind: Bucket, spec: {forProvider: {region: eu-west-1}}}

- name: input/application/x-yaml
  contentType: application/x-yaml
  text: "source:\n  spec:\n    region: eu-west-1\ntarget:\n  kind: Bucket\nspec:\n  patches:\n  - type: FromCompositeFieldPath\n    fromFieldPath: spec.region\n    toFieldPath: spec.forProvider.region\n"
  expect:
    /target: {kind: Bucket, spec: {forProvider: {region: eu-west-1}}}

- name: input/text/yaml
  contentType: text/yaml
  text: "source:\n  spec:\n    region: eu-west-1\ntarget:\n  kind: Bucket\nspec:\n  patches:\n  - type: FromCompositeFieldPath\n    fromFieldPath: spec.region\n    toFieldPath: spec.forProvider.region\n"
  expect:
    /target: {kind: Bucket, spec: {forProvider: {region: eu-west-1}}}

- name: input/multipart with three YAML files
  contentType: "multipart/form-data; boundary=------------------------5f2c9a1be07d4c36"
  text: "--------------------------5f2c9a1be07d4c36\r\nContent-Disposition: form-data; name=\"source\"; filename=\"xr.yaml\"\r\nContent-Type: application/octet-stream\r\n\r\nspec:\n  region: eu-west-1\n\r\n--------------------------5f2c9a1be07d4c36\r\nContent-Disposition: form-data; name=\"target\"; filename=\"bucket.yaml\"\r\nContent-Type: application/octet-stream\r\n\r\n---\n# the bucket\nkind: Bucket\n\r\n--------------------------5f2c9a1be07d4c36\r\nContent-Disposition: form-data; name=\"spec\"; filename=\"patches.yaml\"\r\nContent-Type: application/octet-stream\r\n\r\npatches:\n- type: FromCompositeFieldPath\n  fromFieldPath: spec.region\n  toFieldPath: spec.forProvider.region\n\r\n--------------------------5f2c9a1be07d4c36--\r\n"
  expect:
    /target: {kind: Bucket, spec: {forProvider: {region: eu-west-1}}}

- name: input/64-bit integers in JSON
  contentType: application/json
  text: '{"source":{"v":[9007199254740993, 9223372036854775807, -9223372036854775808]},"spec":[{"type":"FromCompositeFieldPath","fromFieldPath":"v","toFieldPath":"v"}]}'
  expect:
    /target: {v: [9007199254740993, 9223372036854775807, -9223372036854775808]}
  contains: ["9007199254740993", "9223372036854775807", "-9223372036854775808"]

- name: input/integers past 64 bits in JSON
  contentType: application/json
  text: '{"source":{"v":18446744073709551616},"target":{"kept":123456789012345678901234567890},"spec":[{"type":"FromCompositeFieldPath","fromFieldPath":"v","toFieldPath":"v"}]}'
  expect:
    /target: {kept: 123456789012345678901234567890, v: 18446744073709551616}
  contains: ["18446744073709551616", "123456789012345678901234567890"]

- name: input/integers past 64 bits in YAML keep every digit, unlike in kubectl
  contentType: application/yaml
  text: "target:\n  a: 18446744073709551615\n  b: 123456789012345678901234567890\nspec:\n- type: MergePatch\n  patch: {seen: true}\n"
  expect:
    /target: {a: 18446744073709551615, b: 123456789012345678901234567890, seen: true}
  contains: ["18446744073709551615", "123456789012345678901234567890"]

- name: input/JSON escapes, surrogate pairs, emoji and CJK
  contentType: application/json
  text: "{\"source\":{\"v\":[\"\\ud83d\\ude80\",\"🚀\",\"日本語\",\"a\\/b\",\"q\\\"\\\\\",\"\\u0000\\u2028\"]},\"spec\":[{\"type\":\"FromCompositeFieldPath\",\"fromFieldPath\":\"v\",\"toFieldPath\":\"v\"}]}"
  expect:
    /target: {v: ["🚀", "🚀", "日本語", a/b, 'q"\', "\u0000\u2028"]}

- name: input/angle brackets and ampersands come back unescaped
  contentType: application/json
  text: '{"source":{"v":"<a href=x>R&D</a>"},"spec":[{"type":"FromCompositeFieldPath","fromFieldPath":"v","toFieldPath":"v"}]}'
  expect:
    /target: {v: "<a href=x>R&D</a>"}
  contains: ["<a href=x>R&D</a>"]

- name: input/a bare list as the spec, with the default type and no target
  contentType: application/yaml
  text: "source:\n  spec:\n    region: eu-west-1\nspec:\n- fromFieldPath: spec.region\n  toFieldPath: region\n"
  expect:
    /target: {region: eu-west-1}

- name: input/YAML indented with tabs
  contentType: application/yaml
  text: "target:\n\tkind: Bucket\nspec:\n- type: MergePatch\n  patch: {seen: true}\n"
  status: 400
  expect:
    /code: malformed_body
  contains: [tab, line]

- name: input/a trailing comma declared as JSON
  contentType: application/json
  text: "{\n  \"target\": {\"kind\": \"Bucket\",},\n  \"spec\": []\n}\n"
  status: 400
  expect:
    /code: malformed_body
  contains: [comma, line, column]

- name: input/a duplicate key in YAML
  contentType: application/yaml
  text: "target:\n  replicas: 1\n  image: a\n  replicas: 2\nspec:\n- type: MergePatch\n  patch: {seen: true}\n"
  status: 400
  expect:
    /code: malformed_body
  contains: [replicas, line, column]

- name: input/a duplicate key in JSON
  contentType: application/json
  text: "{\"target\": {\"spec\": {\"replicas\": 1,\n\"replicas\": 2}},\n\"spec\": [{\"type\": \"MergePatch\", \"patch\": {}}]}"
  status: 400
  expect:
    /code: malformed_body
  contains: [replicas, line, column]

- name: input/a misspelt field names the right one
  contentType: application/yaml
  text: "source:\n  spec:\n    region: eu-west-1\ntarget:\n  kind: Bucket\nspec:\n  patches:\n  - type: FromCompositeFieldPath\n    fromFieldpath: spec.region\n    toFieldPath: spec.forProvider.region\n"
  status: 400
  expect:
    /code: invalid_request
  contains: [fromFieldpath, fromFieldPath]

- name: input/a misspelt optional field is not ignored
  contentType: application/json
  text: "{\n  \"source\": {\n    \"spec\": {\n      \"region\": \"eu-west-1\"\n    }\n  },\n  \"target\": {\n    \"kind\": \"Bucket\"\n  },\n  \"spec\": {\n    \"patches\": [\n      {\n        \"fromFieldPath\": \"spec.region\",\n        \"toFeildPath\": \"spec.forProvider.region\",\n        \"type\": \"FromCompositeFieldPath\"\n      }\n    ]\n  }\n}\n"
  status: 400
  expect:
    /code: invalid_request
  contains: [toFeildPath, toFieldPath]

- name: input/a type in the wrong case names the right one
  contentType: application/yaml
  text: "target: {}\nspec:\n  patches:\n  - type: JsonPatch\n    patch: []\n"
  status: 400
  expect:
    /code: invalid_request
    /errors/0/pointer: /spec/patches/0/type
  contains: [JSONPatch]

- name: input/an empty body
  contentType: application/json
  text: ""
  status: 400
  contains: [empty]

- name: input/a second YAML document is not dropped in silence
  contentType: application/yaml
  text: "source:\n  spec:\n    region: eu-west-1\ntarget:\n  kind: Bucket\nspec:\n  patches:\n  - type: FromCompositeFieldPath\n    fromFieldPath: spec.region\n    toFieldPath: spec.forProvider.region\n---\nsource:\n  spec:\n    region: us-east-1\ntarget:\n  kind: Bucket\nspec:\n  patches:\n  - type: FromCompositeFieldPath\n    fromFieldPath: spec.region\n    toFieldPath: spec.forProvider.region\n"
  status: 400

- name: input/a YAML alias bomb
  contentType: application/yaml
  text: "target:\n  l0: &l0 [x, x, x, x, x, x, x, x, x]\n  l1: &l1 [*l0, *l0, *l0, *l0, *l0, *l0, *l0, *l0, *l0]\n  l2: &l2 [*l1, *l1, *l1, *l1, *l1, *l1, *l1, *l1, *l1]\n  l3: &l3 [*l2, *l2, *l2, *l2, *l2, *l2, *l2, *l2, *l2]\n  l4: &l4 [*l3, *l3, *l3, *l3, *l3, *l3, *l3, *l3, *l3]\n  l5: &l5 [*l4, *l4, *l4, *l4, *l4, *l4, *l4, *l4, *l4]\n  l6: &l6 [*l5, *l5, *l5, *l5, *l5, *l5, *l5, *l5, *l5]\n  l7: &l7 [*l6, *l6, *l6, *l6, *l6, *l6, *l6, *l6, *l6]\n  l8: &l8 [*l7, *l7, *l7, *l7, *l7, *l7, *l7, *l7, *l7]\n  l9: &l9 [*l8, *l8, *l8, *l8, *l8, *l8, *l8, *l8, *l8]\n  l10: &l10 [*l9, *l9, *l9, *l9, *l9, *l9, *l9, *l9, *l9]\n  l11: &l11 [*l10, *l10, *l10, *l10, *l10, *l10, *l10, *l10, *l10]\nspec:\n- type: MergePatch\n  patch: {seen: true}\n"
  status: 422
  expect:
    /code: limit_exceeded
    /errors/0/pointer: ""
    /errors/0/message: 'more items and keys would be built than the limit of 2000000 (--max-items)'

- name: input/a source that holds only comments is {}
  contentType: multipart/form-data; boundary=B
  text: "--B\r\nContent-Disposition: form-data; name=source; filename=s.yaml\r\n\r\n# none\r\n--B\r\nContent-Disposition: form-data; name=spec\r\n\r\n[{type: MergePatch}]\r\n--B--\r\n"
  expect: {/target: {}}
