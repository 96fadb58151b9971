# Carry your edits onto a new version
# The source holds the old defaults and your edited copy. The new file keeps its comments, and what only it changed.
source:
  base: {replicas: 1, image: {tag: "1.0"}, env: [{name: LOG, value: info}]}
  mine: {replicas: 3, image: {tag: "1.0"}, env: [{name: LOG, value: debug}]}
targetText: |
  replicas: 1 # pods
  image:
    tag: "2.0"
  env:
  - name: TLS # new in 2.0
    value: "on"
  - name: LOG
    value: info
spec:
- type: ThreeWayMerge
  baseFieldPath: base
  fromFieldPath: mine
