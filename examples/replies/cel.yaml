target:
  spec:
    forProvider:
      subnetIdRefs:
      - name: private-a
      - name: private-b
  metadata:
    annotations:
      example.org/actions: s3:GetObject,s3:ListBucket
trace:
- step: 0
  pointer: /spec/patches/0
  type: FromCompositeFieldPath
  status: applied
  reads:
  - document: source
    path: spec.subnets
    found: true
    value:
    - private-a
    - private-b
    - public-a
  transforms:
  - type: cel
    output:
    - name: private-a
    - name: private-b
  writes:
  - document: target
    path: spec.forProvider.subnetIdRefs
    op: add
    after:
    - name: private-a
    - name: private-b
- step: 1
  pointer: /spec/patches/1
  type: FromCompositeFieldPath
  status: applied
  reads:
  - document: source
    path: spec.policy
    found: true
    value: "{\"Statement\":[{\"Action\":\"s3:GetObject\"},{\"Action\":\"s3:ListBucket\"}]}"
  transforms:
  - type: cel
    output: s3:GetObject,s3:ListBucket
  writes:
  - document: target
    path: metadata.annotations[example.org/actions]
    op: add
    after: s3:GetObject,s3:ListBucket
