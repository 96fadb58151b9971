# The requests are model-written; the outcomes were recorded from function-patch-and-transform.

- name: string/format/scalars
  request:
    source: {in: [Ab-1, 42, 2.5, true]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: string, string: {type: Format, fmt: "<%v>"}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: string, string: {type: Format, fmt: "<%v>"}}]}
      - {fromFieldPath: "in[2]", toFieldPath: "out[2]", transforms: [{type: string, string: {type: Format, fmt: "<%v>"}}]}
      - {fromFieldPath: "in[3]", toFieldPath: "out[3]", transforms: [{type: string, string: {type: Format, fmt: "<%v>"}}]}
  expect:
    /target: {out: ["<Ab-1>", "<42>", "<2.5>", "<true>"]}

- name: string/upper/scalars
  request:
    source: {in: [Ab-1, 42, 2.5, true]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: string, string: {type: Convert, convert: ToUpper}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: string, string: {type: Convert, convert: ToUpper}}]}
      - {fromFieldPath: "in[2]", toFieldPath: "out[2]", transforms: [{type: string, string: {type: Convert, convert: ToUpper}}]}
      - {fromFieldPath: "in[3]", toFieldPath: "out[3]", transforms: [{type: string, string: {type: Convert, convert: ToUpper}}]}
  expect:
    /target: {out: [AB-1, "42", "2.5", "TRUE"]}

- name: string/to-base64/scalars
  request:
    source: {in: [Ab-1, 42, 2.5, true]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: string, string: {type: Convert, convert: ToBase64}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: string, string: {type: Convert, convert: ToBase64}}]}
      - {fromFieldPath: "in[2]", toFieldPath: "out[2]", transforms: [{type: string, string: {type: Convert, convert: ToBase64}}]}
      - {fromFieldPath: "in[3]", toFieldPath: "out[3]", transforms: [{type: string, string: {type: Convert, convert: ToBase64}}]}
  expect:
    /target: {out: ["QWItMQ==", "NDI=", Mi41, "dHJ1ZQ=="]}

- name: string/trim-prefix/scalars
  request:
    source: {in: [Ab-1, 42, 2.5, true]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: string, string: {type: TrimPrefix, trim: "4"}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: string, string: {type: TrimPrefix, trim: "4"}}]}
      - {fromFieldPath: "in[2]", toFieldPath: "out[2]", transforms: [{type: string, string: {type: TrimPrefix, trim: "4"}}]}
      - {fromFieldPath: "in[3]", toFieldPath: "out[3]", transforms: [{type: string, string: {type: TrimPrefix, trim: "4"}}]}
  expect:
    /target: {out: [Ab-1, "2", "2.5", "true"]}

- name: string/regexp/scalars
  request:
    source: {in: [Ab-1, 42, 2.5, true]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: string, string: {type: Regexp, regexp: {match: "^.{2,5}"}}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: string, string: {type: Regexp, regexp: {match: "^.{2,5}"}}}]}
      - {fromFieldPath: "in[2]", toFieldPath: "out[2]", transforms: [{type: string, string: {type: Regexp, regexp: {match: "^.{2,5}"}}}]}
      - {fromFieldPath: "in[3]", toFieldPath: "out[3]", transforms: [{type: string, string: {type: Regexp, regexp: {match: "^.{2,5}"}}}]}
  expect:
    /target: {out: [Ab-1, "42", "2.5", "true"]}

- name: string/format/array-object
  request:
    source: {in: [[x, 7], {b: "y", a: 1}]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: string, string: {type: Format, fmt: "<%v>"}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: string, string: {type: Format, fmt: "<%v>"}}]}
  expect:
    /target: {out: ["<[x 7]>", "<map[a:1 b:y]>"]}

- name: string/upper/array-object
  request:
    source: {in: [[x, 7], {b: "y", a: 1}]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: string, string: {type: Convert, convert: ToUpper}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: string, string: {type: Convert, convert: ToUpper}}]}
  expect:
    /target: {out: ["[X 7]", "MAP[A:1 B:Y]"]}

- name: string/lower/array-object
  request:
    source: {in: [[x, 7], {b: "y", a: 1}]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: string, string: {type: Convert, convert: ToLower}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: string, string: {type: Convert, convert: ToLower}}]}
  expect:
    /target: {out: ["[x 7]", "map[a:1 b:y]"]}

- name: string/trim-prefix/array-object
  request:
    source: {in: [[x, 7], {b: "y", a: 1}]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: string, string: {type: TrimPrefix, trim: "4"}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: string, string: {type: TrimPrefix, trim: "4"}}]}
  expect:
    /target: {out: ["[x 7]", "map[a:1 b:y]"]}

- name: string/replace/array-object
  request:
    source: {in: [[x, 7], {b: "y", a: 1}]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: string, string: {type: Replace, replace: {search: e, replace: "3"}}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: string, string: {type: Replace, replace: {search: e, replace: "3"}}}]}
  expect:
    /target: {out: ["[x 7]", "map[a:1 b:y]"]}

- name: string/regexp/array-object
  request:
    source: {in: [[x, 7], {b: "y", a: 1}]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: string, string: {type: Regexp, regexp: {match: "^.{2,5}"}}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: string, string: {type: Regexp, regexp: {match: "^.{2,5}"}}}]}
  expect:
    /target: {out: ["[x 7]", "map[a"]}

- name: string/to-json/scalars
  request:
    source: {in: [Ab-1, 42, 2.5, true, null]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: string, string: {type: Convert, convert: ToJson}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: string, string: {type: Convert, convert: ToJson}}]}
      - {fromFieldPath: "in[2]", toFieldPath: "out[2]", transforms: [{type: string, string: {type: Convert, convert: ToJson}}]}
      - {fromFieldPath: "in[3]", toFieldPath: "out[3]", transforms: [{type: string, string: {type: Convert, convert: ToJson}}]}
      - {fromFieldPath: "in[4]", toFieldPath: "out[4]", transforms: [{type: string, string: {type: Convert, convert: ToJson}}]}
  expect:
    /target: {out: ['"Ab-1"', "42", "2.5", "true", "null"]}

- name: string/to-json/sorted-keys
  request:
    source: {spec: {in: {b: [1, {z: null, Z: 0.5}], a: {}}}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Convert, convert: ToJson}}]}
  expect:
    /target: {out: '{"a":{},"b":[1,{"Z":0.5,"z":null}]}'}

- name: string/to-json/escapes-html
  request:
    source: {spec: {in: {q: "a<b>&c"}}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Convert, convert: ToJson}}]}
  expect:
    /target: {out: '{"q":"a\u003cb\u003e\u0026c"}'}

- name: string/sha1/strings
  request:
    source: {in: [Ab-1, "", "né"]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: string, string: {type: Convert, convert: ToSha1}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: string, string: {type: Convert, convert: ToSha1}}]}
      - {fromFieldPath: "in[2]", toFieldPath: "out[2]", transforms: [{type: string, string: {type: Convert, convert: ToSha1}}]}
  expect:
    /target: {out: ["111e59f386b3fc6512fc8a91ed3bd2008d0058f8", da39a3ee5e6b4b0d3255bfef95601890afd80709, cb0bb1e0bb41a62d00d47a3f8f466bf1baa9aeb9]}

- name: string/sha256/strings
  request:
    source: {in: [Ab-1, "", "né"]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: string, string: {type: Convert, convert: ToSha256}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: string, string: {type: Convert, convert: ToSha256}}]}
      - {fromFieldPath: "in[2]", toFieldPath: "out[2]", transforms: [{type: string, string: {type: Convert, convert: ToSha256}}]}
  expect:
    /target: {out: [b183c58c5e1d06bde461460b4af6bbcf3ddc63962e395a96c761ab8901f9a9e4, e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855, "82b5c347493f76b114b701be8bf9205789f699075946fdf09051bf799d9cc117"]}

- name: string/adler32/strings
  request:
    source: {in: [Ab-1, "", "né"]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: string, string: {type: Convert, convert: ToAdler32}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: string, string: {type: Convert, convert: ToAdler32}}]}
      - {fromFieldPath: "in[2]", toFieldPath: "out[2]", transforms: [{type: string, string: {type: Convert, convert: ToAdler32}}]}
  expect:
    /target: {out: ["45678850", "1", "58458587"]}

- name: string/sha256/other-types-hash-their-json
  request:
    source: {in: [42, 2.5, true, null, [x, 7], {b: "y", a: 1}]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: string, string: {type: Convert, convert: ToSha256}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: string, string: {type: Convert, convert: ToSha256}}]}
      - {fromFieldPath: "in[2]", toFieldPath: "out[2]", transforms: [{type: string, string: {type: Convert, convert: ToSha256}}]}
      - {fromFieldPath: "in[3]", toFieldPath: "out[3]", transforms: [{type: string, string: {type: Convert, convert: ToSha256}}]}
      - {fromFieldPath: "in[4]", toFieldPath: "out[4]", transforms: [{type: string, string: {type: Convert, convert: ToSha256}}]}
      - {fromFieldPath: "in[5]", toFieldPath: "out[5]", transforms: [{type: string, string: {type: Convert, convert: ToSha256}}]}
  expect:
    /target: {out: ["73475cb40a568e8da8a045ced110137e159f890ac4da883b6b17dc651b3a8049", b8736b999909049671d0ea075a42b308a5fbe2df1854899123fe09eb0ee9de61, b5bea41b6c623f7c09f1bf24dcae58ebab3c0cdd90ad966bc43a45b44867e12b, "74234e98afe7498fb5daf1f36ac2d78acc339464f950703b8c019892f982b90b", "1bedca15df8d71c357bc8eb88e4b79602a4b4ba8b52ee22f6306268603c27fb1", "17c386fd01ef29a74ce0aa6c3be5cfae4522df8a3ccafba423f6265ca439aa57"]}

- name: string/adler32/other-types-hash-their-json
  request:
    source: {in: [42, 2.5, true, null, [x, 7], {b: "y", a: 1}]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: string, string: {type: Convert, convert: ToAdler32}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: string, string: {type: Convert, convert: ToAdler32}}]}
      - {fromFieldPath: "in[2]", toFieldPath: "out[2]", transforms: [{type: string, string: {type: Convert, convert: ToAdler32}}]}
      - {fromFieldPath: "in[3]", toFieldPath: "out[3]", transforms: [{type: string, string: {type: Convert, convert: ToAdler32}}]}
      - {fromFieldPath: "in[4]", toFieldPath: "out[4]", transforms: [{type: string, string: {type: Convert, convert: ToAdler32}}]}
      - {fromFieldPath: "in[5]", toFieldPath: "out[5]", transforms: [{type: string, string: {type: Convert, convert: ToAdler32}}]}
  expect:
    /target: {out: ["10223719", "19529878", "75039169", "73335228", "125764056", "502858706"]}

- name: string/lower/unicode
  request:
    source: {spec: {in: "ÀΩ-X"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Convert, convert: ToLower}}]}
  expect:
    /target: {out: "àω-x"}

- name: string/from-base64/text
  request:
    source: {in: [aMOpbGxv, "", "Pz8/Pj4+"]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: string, string: {type: Convert, convert: FromBase64}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: string, string: {type: Convert, convert: FromBase64}}]}
      - {fromFieldPath: "in[2]", toFieldPath: "out[2]", transforms: [{type: string, string: {type: Convert, convert: FromBase64}}]}
  expect:
    /target: {out: ["héllo", "", "???>>>"]}

- name: string/base64/round-trip
  request:
    source: {spec: {in: "p@ss wörd?"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Convert, convert: ToBase64}}, {type: string, string: {type: Convert, convert: FromBase64}}]}
  expect:
    /target: {out: "p@ss wörd?"}

- name: string/from-base64/newlines-ignored
  request:
    source: {spec: {in: "aGVs\r\nbG8=\n"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Convert, convert: FromBase64}}]}
  expect:
    /target: {out: hello}

- name: string/from-base64/no-padding
  request:
    source: {spec: {in: aGk}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Convert, convert: FromBase64}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: string/from-base64/not-base64
  request:
    source: {spec: {in: "not base64!"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Convert, convert: FromBase64}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: string/from-base64/float
  request:
    source: {spec: {in: 2.5}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Convert, convert: FromBase64}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: string/from-base64/object
  request:
    source: {spec: {in: {b: "y", a: 1}}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Convert, convert: FromBase64}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: string/from-base64/binary-then-encode
  request:
    source: {spec: {in: gIGC}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Convert, convert: FromBase64}}, {type: string, string: {type: Convert, convert: ToBase64}}]}
  expect:
    /target: {out: gIGC}

- name: string/trim-suffix/once
  request:
    source: {in: [a.io.io, ".ioa"]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: string, string: {type: TrimSuffix, trim: ".io"}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: string, string: {type: TrimSuffix, trim: ".io"}}]}
  expect:
    /target: {out: [a.io, ".ioa"]}

- name: string/trim-prefix/empty
  request:
    source: {spec: {in: abc}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: TrimPrefix, trim: ""}}]}
  expect:
    /target: {out: abc}

- name: string/replace/all
  request:
    source: {spec: {in: a.b.c}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Replace, replace: {search: ".", replace: "-"}}}]}
  expect:
    /target: {out: a-b-c}

- name: string/replace/is-literal
  request:
    source: {spec: {in: "a+b a+"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Replace, replace: {search: "a+", replace: "$0a+"}}}]}
  expect:
    /target: {out: "$0a+b $0a+"}

- name: string/regexp/whole-match
  request:
    source: {spec: {in: id-123-456}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Regexp, regexp: {match: "[0-9]+"}}}]}
  expect:
    /target: {out: "123"}

- name: string/regexp/named-group
  request:
    source: {spec: {in: v1.22}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Regexp, regexp: {match: 'v(?P<major>\d+)', group: 1}}}]}
  expect:
    /target: {out: "1"}

- name: string/regexp/no-match
  request:
    source: {spec: {in: abc}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Regexp, regexp: {match: '\d'}}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: string/regexp/unused-group-is-empty
  request:
    source: {spec: {in: b}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Regexp, regexp: {match: "(a)?b", group: 1}}}]}
  expect:
    /target: {out: ""}

- name: string/regexp/empty-match
  request:
    source: {spec: {in: abc}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Regexp, regexp: {match: '\d*'}}}]}
  expect:
    /target: {out: ""}

- name: string/regexp/group-out-of-range
  request:
    source: {spec: {in: ab}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Regexp, regexp: {match: "(a)b", group: 2}}}]}
  status: 422
  expect:
    /code: step_failed
    /errors/0/pointer: /spec/patches/0
    /errors/0/message: 'transform 0 (string): the regexp "(a)b" has no group 2'

- name: string/join/empty-separator
  request:
    source: {spec: {in: [a, b]}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Join, join: {separator: ""}}}]}
  expect:
    /target: {out: ab}

- name: string/join/short-arrays
  request:
    source: {in: [[], [a], ["", ""]]}
    spec:
      patches:
      - {fromFieldPath: "in[0]", toFieldPath: "out[0]", transforms: [{type: string, string: {type: Join, join: {separator: /}}}]}
      - {fromFieldPath: "in[1]", toFieldPath: "out[1]", transforms: [{type: string, string: {type: Join, join: {separator: /}}}]}
      - {fromFieldPath: "in[2]", toFieldPath: "out[2]", transforms: [{type: string, string: {type: Join, join: {separator: /}}}]}
  expect:
    /target: {out: ["", a, /]}

- name: string/join/scalars
  request:
    source: {spec: {in: [1, 2.5, true, x]}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Join, join: {separator: " "}}}]}
  expect:
    /target: {out: "1 2.5 true x"}

- name: string/join/nested
  request:
    source: {spec: {in: [[a, 1], {k: v}]}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Join, join: {separator: ";"}}}]}
  expect:
    /target: {out: "[a 1];map[k:v]"}

- name: string/join/int
  request:
    source: {spec: {in: 42}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Join, join: {separator: ","}}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: string/join/null
  request:
    source: {spec: {in: null}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Join, join: {separator: ","}}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: string/join/object
  request:
    source: {spec: {in: {b: "y", a: 1}}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Join, join: {separator: ","}}}]}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: format/string-verbs
  request:
    source: {a: "héllo"}
    spec:
      patches:
      - {fromFieldPath: a, toFieldPath: q, transforms: [{type: string, string: {type: Format, fmt: "%q"}}]}
      - {fromFieldPath: a, toFieldPath: w, transforms: [{type: string, string: {type: Format, fmt: "%7s|"}}]}
      - {fromFieldPath: a, toFieldPath: l, transforms: [{type: string, string: {type: Format, fmt: "%-7s|"}}]}
      - {fromFieldPath: a, toFieldPath: p, transforms: [{type: string, string: {type: Format, fmt: "%.2s"}}]}
      - {fromFieldPath: a, toFieldPath: x, transforms: [{type: string, string: {type: Format, fmt: "%x"}}]}
  expect:
    /target: {l: "héllo  |", p: "hé", q: "\"héllo\"", w: "  héllo|", x: "68c3a96c6c6f"}

- name: format/bool-verb
  request:
    source: {spec: {in: false}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Format, fmt: "%t"}}]}
  expect:
    /target: {out: "false"}

- name: format/percent-sign
  request:
    source: {spec: {in: 80}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Format, fmt: "%d%%"}}]}
  expect:
    /target: {out: "80%"}

- name: format/multi-line
  request:
    source: {spec: {in: b1}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Format, fmt: "{\n  \"Resource\": \"arn:%s/*\"\n}\n"}}]}
  expect:
    /target: {out: "{\n  \"Resource\": \"arn:b1/*\"\n}\n"}

- name: format/large-integer
  request:
    source: {spec: {in: 9007199254740993}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Format, fmt: "%d"}}]}
  expect:
    /target: {out: "9007199254740993"}

- name: format/million
  request:
    source: {spec: {in: 1000000}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Format, fmt: "%v"}}]}
  expect:
    /target: {out: "1000000"}

- name: format/argument-used-twice
  request:
    source: {spec: {in: a}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Format, fmt: "%[1]s-%[1]s"}}]}
  expect:
    /target: {out: a-a}

- name: format/zero-precision-makes-a-constant
  request:
    source: {spec: {in: ignored}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Format, fmt: "fixed%.0s"}}]}
  expect:
    /target: {out: fixed}

- name: format/percent-bang-in-data
  request:
    source: {spec: {in: "100%!d(x)"}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Format, fmt: "<%s>"}}]}
  expect:
    /target: {out: "<100%!d(x)>"}

- name: format/percent-bang-in-format
  request:
    source: {spec: {in: 5}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Format, fmt: "%d%%!"}}]}
  expect:
    /target: {out: "5%!"}

- name: format/s-with-string-array
  request:
    source: {spec: {in: [a, b]}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Format, fmt: "%s"}}]}
  expect:
    /target: {out: "[a b]"}

- name: format/q-with-string-array
  request:
    source: {spec: {in: [a, b]}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {type: Format, fmt: "%q"}}]}
  expect:
    /target: {out: '["a" "b"]'}
