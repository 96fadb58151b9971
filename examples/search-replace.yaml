# Move every image to a mirror
# kpt's search-replace as a step. The regexp must match the whole value, and ${1} is its first group.
target:
  spec:
    initContainers:
    - {name: migrate, image: registry.example/shop:1.4.0}
    containers:
    - {name: app, image: registry.example/shop:1.4.0}
    - {name: proxy, image: envoy:v1.30}
spec:
  patches:
  - type: SearchReplace
    byPath: '**.image'
    byValueRegex: registry\.example/(.*)
    putValue: mirror.example/${1}
