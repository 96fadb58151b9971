# Each story is about one object. A step applies `object` with `applies` laid over it, and then says what is
# left at some paths and who owns what, or how the apply ends.
story: a dropped field goes, and another manager's stays
object: {apiVersion: example.org/v1, kind: Widget, metadata: {name: demo}}
steps:
- {manager: alice, applies: {spec: {title: a, note: b}}}
- {manager: bob, applies: {spec: {port: 80}}}
- manager: alice
  applies: {spec: {title: a}}
  leaves: {spec: {title: a, port: 80, replicas: 1}}
  owners: {alice: {"f:spec": {"f:title": {}}}, bob: {"f:spec": {"f:port": {}}}}
---
story: a conflict names the manager and the item, and force takes the field
object: {apiVersion: example.org/v1, kind: Widget, metadata: {name: demo}}
steps:
- {manager: alice, applies: {spec: {ports: [{port: 80, name: web}]}}}
- manager: bob
  applies: {spec: {ports: [{port: 80, protocol: a, name: http}]}}
  outcome: 'conflict: alice .spec.ports[port=80,protocol="a"].name'
- manager: bob
  force: true
  applies: {spec: {ports: [{port: 80, name: http}]}}
  leaves: {spec > ports: [{port: 80, protocol: a, name: http}]}
---
story: a default comes back when its field is dropped
object: {apiVersion: example.org/v1, kind: Widget, metadata: {name: demo}}
steps:
- {manager: alice, applies: {spec: {title: a, replicas: 5}}}
- {manager: alice, applies: {spec: {title: a}}, leaves: {spec > replicas: 1}}
---
story: empty metadata is not stored, in an embedded resource either
object: {apiVersion: example.org/v1, kind: Widget, metadata: {name: demo}}
steps:
- manager: alice
  applies: {metadata: {labels: {a: b}, finalizers: []}, spec: {template: {apiVersion: v1, kind: Pod, metadata: {labels: {a: b}}}}}
  leaves: {metadata > finalizers: nothing}
- manager: alice
  applies: {metadata: {labels: {}}, spec: {template: {apiVersion: v1, kind: Pod, metadata: {}}}}
  leaves: {metadata > labels: nothing, spec > template > metadata: {}}
---
story: a version that the definition lacks
object: {apiVersion: example.org/v3, kind: Widget, metadata: {name: demo}}
steps:
- {manager: alice, applies: {}, fails: a version that the kind's definition lacks}
---
story: an owner in a version that is gone is forgotten
object: {apiVersion: example.org/v1, kind: Widget, metadata: {name: demo}}
live:
  spec: {title: a}
  metadata:
    managedFields:
    - {manager: old, operation: Apply, apiVersion: example.org/v0, fieldsType: FieldsV1, fieldsV1: {"f:spec": {"f:title": {}}}}
steps:
- {manager: alice, applies: {spec: {title: b}}, owners: {alice: {"f:spec": {"f:title": {}}}}}
---
story: a live field that our schema lacks is left alone
object: {apiVersion: v1, kind: ConfigMap, metadata: {name: demo}}
live: {data: {a: b}, fromANewerCluster: {x: 1}}
steps:
- manager: alice
  applies: {data: {c: d}}
  owners: {alice: {"f:data": {"f:c": {}}}, before-first-apply: {"f:data": {".": {}, "f:a": {}}}}
- {manager: alice, applies: {}, leaves: {data: {a: b}, fromANewerCluster: {x: 1}}}
---
story: an owner in another version of a built-in kind keeps its fields
object: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: demo}}
live:
  spec: {maxReplicas: 3, metrics: [{type: Resource}]}
  metadata:
    managedFields:
    - {manager: old, operation: Update, apiVersion: autoscaling/v1, fieldsType: FieldsV1, fieldsV1: {"f:spec": {"f:maxReplicas": {}}}}
steps:
- {manager: alice, applies: {spec: {maxReplicas: 4}}, outcome: "conflict: old .spec.maxReplicas"}
---
story: a configuration with no name does not prune the name
object: {apiVersion: v1, kind: ConfigMap}
steps:
- {manager: alice, applies: {metadata: {name: demo, labels: {a: b}}}}
- {manager: alice, applies: {}, leaves: {metadata: {name: demo}}}
---
story: kubectl takes over what client-side apply set, and nothing else
object: {apiVersion: v1, kind: ConfigMap, metadata: {name: demo}}
live:
  data: {kept: a, edited: by hand}
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"v1","kind":"ConfigMap","data":{"kept":"a","edited":"a"}}'
steps:
- {manager: alice, applies: {data: {kept: b}}, outcome: "conflict: before-first-apply .data.kept"}
- {manager: kubectl, applies: {data: {kept: b, edited: b}}, outcome: "conflict: before-first-apply .data.edited"}
- manager: kubectl
  applies: {data: {kept: b}}
  leaves:
    data: {kept: b, edited: by hand}
    metadata > annotations > kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"v1","data":{"kept":"b"},"kind":"ConfigMap","metadata":{"name":"demo"}}
