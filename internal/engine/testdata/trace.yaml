# What a trace holds.

- name: composite to managed resource
  request:
    spec:
      patches:
      - {fromFieldPath: spec.region, toFieldPath: spec.forProvider.region, type: FromCompositeFieldPath, name: region}
    source: {spec: {region: us-west-2}}
    target: {}
  expect:
    /target: {spec: {forProvider: {region: us-west-2}}}
    /trace/0/step: 0
    /trace/0/name: region
    /trace/0/pointer: /spec/patches/0
    /trace/0/type: FromCompositeFieldPath
    /trace/0/reads: [{document: source, path: spec.region, found: true, value: us-west-2}]
    /trace/0/writes: [{document: target, path: spec.forProvider.region, op: add, after: us-west-2}]
  absent: [/warnings, /diff, /trace/0/durationNanos, /trace/0/code]

- name: managed resource to composite
  request:
    spec:
      patches:
      - {fromFieldPath: status.atProvider.arn, toFieldPath: status.bucketArn, type: ToCompositeFieldPath}
    source: {}
    target: {status: {atProvider: {arn: "arn:aws:s3:::logs"}}}
  expect:
    /target: {status: {atProvider: {arn: "arn:aws:s3:::logs"}}}
    /source: {status: {bucketArn: "arn:aws:s3:::logs"}}
    /trace/0/reads/0/document: target
    /trace/0/writes/0/document: source

- name: an optional field that is missing is skipped
  request:
    spec:
      patches:
      - {fromFieldPath: status.atProvider.arn, toFieldPath: status.bucketArn, type: ToCompositeFieldPath}
    source: {}
    target: {status: {}}
  expect:
    /trace/0/status: skipped
    /trace/0/code: source_missing
    /trace/0/reads/0/found: false
    /trace/0/reads/0/missingAt: status.atProvider
  absent: [/trace/0/writes/0]

- name: a required field that is missing blocks
  request:
    spec:
      patches:
      - {fromFieldPath: spec.region}
      - {fromFieldPath: status.bucketArn, toFieldPath: spec.forProvider.bucketArn, policy: {fromFieldPath: Required}}
      - {fromFieldPath: spec.region, toFieldPath: x}
    source: {spec: {region: us-west-2}}
  status: 422
  expect:
    /code: blocked
    /status: 422
    /trace/1/status: blocked
    /errors/0/pointer: /spec/patches/1

- name: each transform shows its output
  request:
    spec:
      patches:
      - {fromFieldPath: status.policyArn, toFieldPath: status.accountId, type: ToCompositeFieldPath, transforms: [{type: string, string: {type: Regexp, regexp: {match: 'arn:aws:iam::(\d+):.*', group: 1}}}, {type: convert, convert: {toType: int}}]}
    source: {}
    target: {status: {policyArn: "arn:aws:iam::12345:policy/reader"}}
  expect:
    /source/status/accountId: 12345
    /trace/0/transforms: [{type: string, output: "12345"}, {type: convert, output: 12345}]

- name: a step from a patch set points into the set
  request:
    source: {a: 1, b: 2}
    spec:
      patchSets:
      - {name: s, patches: [{fromFieldPath: a}, {fromFieldPath: b}]}
      patches:
      - {type: PatchSet, patchSetName: s}
      - {fromFieldPath: a, toFieldPath: c}
  expect:
    /trace/1/pointer: /spec/patchSets/0/patches/1
    /trace/2/step: 2
    /trace/2/pointer: /spec/patches/1

- name: a wildcard reports each concrete path
  request:
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: "l[*].x"}
    source: {v: 2}
    target: {l: [{x: null}, {x: 2}]}
  expect:
    /trace/0/writes: [{document: target, path: "l[0].x", op: replace, before: null, after: 2}, {document: target, path: "l[1].x", op: none, before: 2, after: 2}]

- name: a traced value is not changed by later steps
  request:
    spec:
      patches:
      - {fromFieldPath: o}
      - {fromFieldPath: v, toFieldPath: o.b}
    source: {o: {a: 1}, v: 2}
  expect:
    /trace/0/writes/0/after: {a: 1}
    /target: {o: {a: 1, b: 2}}

- name: summary holds no values
  path: /v1/patch?trace=summary
  request:
    spec:
      patches:
      - {fromFieldPath: spec.region}
    source: {spec: {region: us-west-2}}
  expect:
    /trace/0/writes/0/path: spec.region
  absent: [/trace/0/writes/0/after, /trace/0/reads/0/value]

- name: none leaves the trace out
  path: /v1/patch?trace=none
  request:
    spec:
      patches:
      - {fromFieldPath: spec.region}
    source: {spec: {region: us-west-2}}
  expect:
    /target: {spec: {region: us-west-2}}
  absent: [/trace]

- name: an unknown trace level is refused
  path: /v1/patch?trace=all
  request:
    spec:
      patches:
      - {fromFieldPath: spec.region}
    source: {spec: {region: us-west-2}}
  status: 400
  expect:
    /code: invalid_request

- name: diff is the net change
  path: /v1/patch?diff=true
  request:
    spec:
      patches:
      - {fromFieldPath: a}
      - {fromFieldPath: b}
    source: {a: 1, b: 3}
    target: {a: 1, b: 2}
  expect:
    /diff: [{op: replace, path: /b, value: 3}]

- name: every fault is reported
  request:
    spec:
      patches:
      - {fromFieldPath: a..b}
      - {fromFieldPath: a}
      - {fromFieldPath: a, toFieldPath: "c["}
    source: {}
  status: 400
  expect:
    /code: invalid_request
    "/errors/pointer=~1spec~1patches~10~1fromFieldPath/pointer": /spec/patches/0/fromFieldPath
    "/errors/pointer=~1spec~1patches~12~1toFieldPath/pointer": /spec/patches/2/toFieldPath

- name: a step that needs a source gets none
  request:
    spec:
      patches:
      - {fromFieldPath: a}
  status: 400
  expect:
    /code: invalid_request
  contains: [source]
