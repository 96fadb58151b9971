# How much of a reconcile a refused resource takes with it.
request:
  composite:
    apiVersion: example.org/v1
    kind: XApp
    metadata: {name: shop, namespace: team, uid: u-1}
    status: {conditions: [{type: Ready, status: "True", reason: Available}, {type: Backed, status: "True", reason: Done}]}
  observed:
  - apiVersion: x.org/v1
    kind: Disk
    metadata: {name: kept-1, namespace: team, annotations: {crossplane.io/composition-resource-name: kept}}
    spec: {size: 1, zone: a}
    status: {conditions: [{type: Ready, status: "True"}]}
  - {apiVersion: x.org/v1, kind: Disk, metadata: {name: gone-1, namespace: team, annotations: {crossplane.io/composition-resource-name: gone}}}
  crds:
  - apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    spec:
      group: x.org
      names: {kind: Disk, plural: disks}
      scope: Namespaced
      versions:
      - name: v1
        schema:
          openAPIV3Schema:
            type: object
            properties:
              spec:
                type: object
                properties:
                  size: {type: integer}
                  zone: {type: string, x-kubernetes-validations: [{rule: self == oldSelf, message: is immutable}]}
              status: {type: object, properties: {used: {type: integer}, conditions: {type: array, items: {type: object, x-kubernetes-preserve-unknown-fields: true}}}}
---
- name: an invalid update harms only itself, and leaves the XR ready
  request: {input: {resources: [{name: kept, base: {apiVersion: x.org/v1, kind: Disk, spec: {size: 2, zone: b}}}]}}
  expect:
    /resources/name=kept/errors/0/pointer: /spec/zone
    /resources/name=kept/object/spec: {size: 1, zone: a}
    /resources/name=gone/action: delete
    /composite/ready: true
    /composite/object/status/conditions/type=Synced/message: "Unsynced resources: kept"

- name: an undeclared field stops the applies, after the deletions and the references
  request:
    input:
      resources:
      - {name: kept, base: {apiVersion: x.org/v1, kind: Disk, spec: {size: 2}}}
      - {name: bad, base: {apiVersion: x.org/v1, kind: Disk, metadata: {name: bad-1}, spec: {sise: 1}}}
  expect:
    /resources/name=bad/status: invalid
    /resources/name=kept/status: blocked
    /resources/name=kept/waitingFor: {resource: bad}
    /resources/name=kept/action: none
    /resources/name=gone/action: delete
    /composite/ready: true
    /composite/object/spec/crossplane/resourceRefs: [{apiVersion: x.org/v1, kind: Disk, name: bad-1}, {apiVersion: x.org/v1, kind: Disk, name: kept-1}]
    /composite/object/status/conditions/type=Synced/status: "False"
    /composite/object/status/conditions/type=Backed/status: Unknown

- name: so does a field of the wrong type, in the status too
  request:
    input:
      resources:
      - {name: kept, base: {apiVersion: x.org/v1, kind: Disk, spec: {size: 2}}}
      - {name: bad, base: {apiVersion: x.org/v1, kind: Disk, status: {used: all}}}
  expect: {/resources/name=bad/status: invalid, /resources/name=kept/status: blocked}

- name: metadata has the same fields in every kind
  request: {input: {resources: [{name: bad, base: {apiVersion: y.org/v1, kind: Any, metadata: {lables: {a: b}}}}]}}
  expect: {/resources/name=bad/errors/0/pointer: /metadata/lables}

- name: a bad name stops everything, the deletions too
  request:
    input:
      resources:
      - {name: new, base: {apiVersion: x.org/v1, kind: Disk}}
      - {name: bad, base: {apiVersion: x.org/v1, kind: Disk, metadata: {name: Bad_Name}}}
  options: [settle]
  expect: {/resources/name=new/status: blocked, /resources/name=new/action: none, /resources/name=gone/status: blocked, /resources/name=gone/action: none}
  absent: [/composite/object/spec]

- name: a slip in a kind is refused, and another kind of the group is only unchecked
  request:
    input:
      resources:
      - {name: slip, base: {apiVersion: x.org/v1, kind: Dsik}}
      - {name: other, base: {apiVersion: x.org/v1, kind: Desk}}
      - {name: builtin, base: {apiVersion: apps/v1, kind: Machine}}
  expect: {/resources/name=slip/errors/0/pointer: /kind, /resources/name=other/unchecked: true, /composite/unchecked: true, /resources/name=builtin/errors/0/pointer: /kind}

- name: an object with no controller is adopted, and one with another harms only its namesake
  request:
    requiredResources:
    - {apiVersion: x.org/v1, kind: Disk, metadata: {name: free, namespace: team}, spec: {zone: z}}
    - {apiVersion: x.org/v1, kind: Disk, metadata: {name: taken, namespace: team, ownerReferences: [{apiVersion: v1, kind: Other, name: o, uid: u-2, controller: true}]}}
    input:
      resources:
      - {name: a, base: {apiVersion: x.org/v1, kind: Disk, metadata: {name: free}, spec: {size: 2}}}
      - {name: b, base: {apiVersion: x.org/v1, kind: Disk, metadata: {name: taken}}}
  options: [settle]
  expect: {/resources/name=a/action: update, /resources/name=a/object/spec: {zone: z, size: 2}, /resources/name=b/status: invalid, /resources/name=b/action: none}

- name: a built-in kind is held to its rules
  request:
    input:
      resources:
      - {name: b, base: {apiVersion: v1, kind: Secret, data: {k: not base64}}}
  expect: {/resources/name=b/errors/0/pointer: /data/k}

- name: a classic Composition is pruned, as Crossplane 1 does it
  request:
    composition: {spec: {resources: [{name: kept, base: {apiVersion: x.org/v1, kind: Disk, spec: {sise: 2}}}]}}
  expect: {/resources/name=kept/status: rendered}
  warnings: [unknown_field]

- name: a later pass sees a resource's uid
  request:
    input:
      resources:
      - {name: a, base: {apiVersion: x.org/v1, kind: Disk}, patches: [{type: ToCompositeFieldPath, fromFieldPath: metadata.uid, toFieldPath: status.uid}]}
      - {name: b, base: {apiVersion: x.org/v1, kind: Disk}, patches: [{fromFieldPath: status.uid, toFieldPath: spec.zone, policy: {fromFieldPath: Required}}]}
  options: [settle]
  expect: {/resources/name=b/status: rendered, /settled: true}
