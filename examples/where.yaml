# Bump an image wherever it is used
# where makes each object with these values the step's target, at any depth.
target:
  web:
    image: {repository: example/shop, tag: 1.4.2}
  jobs:
  - image: {repository: example/shop, tag: 1.4.1}
  - image: {repository: postgres, tag: "17"}
spec:
- type: Set
  where: {repository: example/shop}
  toFieldPath: tag
  value: 1.4.3
