# Give every container a default, a mirror and a check
# forEach makes each value that its path names the step's target. Try a limit of 4Gi.
target:
  containers:
  - {name: app, image: docker.io/shop:2, limits: {memory: 1Gi}}
  - {name: proxy, image: registry.example.org/proxy:7}
spec:
- type: Set
  toFieldPath: containers[*].limits.memory
  value: 256Mi
  ifAbsent: true
- type: Set
  forEach: containers[*]
  when: target.image.startsWith('docker.io/')
  toFieldPath: image
  expression: target.image.replace('docker.io', 'registry.example.org')
- type: Assert
  forEach: containers[*].limits.memory
  expression: quantity(target).isLessThan(quantity('2Gi'))
  message: a container must stay under 2Gi
