request:
  meta: {tag: t}
  observed:
    composite:
      resource: {apiVersion: example.org/v1, kind: XApp, metadata: {name: a}, spec: {region: eu, size: 3}}
    resources:
      old: {resource: {apiVersion: v1, kind: A, metadata: {name: a-old}, status: {conditions: [{type: Ready, status: "True"}]}}}
---
- name: patches, beside what earlier steps made
  request:
    desired: {resources: {earlier: {resource: {kind: B}, ready: READY_TRUE}}}
    context: {kept: 1}
    input:
      kind: Resources
      resources:
      - name: old
        base: {apiVersion: v1, kind: A}
        patches:
        - {fromFieldPath: spec.size, toFieldPath: spec.disk, transforms: [{type: string, string: {fmt: "%dGi"}}]}
        - {fromFieldPath: spec.tier, default: basic}
  expect:
    /meta: {tag: t, ttl: 60s}
    /desired/resources:
      earlier: {resource: {kind: B}, ready: READY_TRUE}
      old: {resource: {apiVersion: v1, kind: A, metadata: {name: a-old}, spec: {disk: 3Gi, tier: basic}}, ready: READY_TRUE}
    /context/kept: 1
  absent: [/results]

- name: a blocked resource is one warning, and the XR is not ready
  request:
    input:
      kind: Resources
      resources:
      - {name: new, base: {apiVersion: v1, kind: A}, patches: [{fromFieldPath: status.id, policy: {fromFieldPath: Required}}]}
  expect:
    /results/0/severity: SEVERITY_WARNING
    /desired/composite/ready: READY_FALSE
  contains: ['not adding new composed resource \"new\"']
  absent: [/desired/resources, /results/1]

- name: a Required field that an existing resource lacks is one warning
  request:
    input:
      kind: Resources
      resources:
      - {name: old, base: {apiVersion: v1, kind: A}, patches: [{fromFieldPath: status.id, policy: {fromFieldPath: Required}}]}
  contains: [already exists]
  absent: [/results/1]

- name: a near miss
  request:
    input: {kind: Resources, resources: [{name: new, base: {apiVersion: v1, kind: A}, patches: [{fromFieldPath: spec.regoin}]}]}
  expect:
    /results:
    - severity: SEVERITY_WARNING
      reason: NearMiss
      message: "input.resources[0].patches[0]: the source has no spec.regoin; did you mean spec.region?"
      target: TARGET_COMPOSITE

- name: a patch that fails is fatal, and the desired state comes back as it was
  request:
    desired: {resources: {earlier: {resource: {kind: B}}}}
    input:
      kind: Resources
      resources:
      - {name: first, base: {apiVersion: v1, kind: A}}
      - {name: new, base: {apiVersion: v1, kind: A}, patches: [{fromFieldPath: spec.region, transforms: [{type: map, map: {us: east}}]}]}
  expect:
    /results/0/severity: SEVERITY_FATAL
    /desired: {resources: {earlier: {resource: {kind: B}}}}
  contains: ["input.resources[1].patches[0]"]

- name: an unknown field is fatal
  request:
    input: {kind: Resources, resources: [{name: new, base: {apiVersion: v1, kind: A}, patchs: []}]}
  expect: {/results/0/severity: SEVERITY_FATAL, /results/0/reason: InvalidRequest}
  contains: [patchs]

- name: an input of another kind
  request: {input: {apiVersion: krm.kcl.dev/v1alpha1, kind: KCLInput}}
  expect: {/results/0/severity: SEVERITY_FATAL, /results/0/reason: UnsupportedFunction}

- name: no XR
  request: {observed: {}, input: {kind: Resources}}
  expect: {/results/0/message: the request has no observed XR}

- name: another built-in function is known by its group
  request:
    desired: {resources: {old: {resource: {apiVersion: v1, kind: A}}}}
    input: {apiVersion: autoready.fn.crossplane.io/v1beta1, kind: Input}
  expect: {/desired/resources/old/ready: READY_TRUE}

- name: a step with no input is function-auto-ready
  request:
    desired: {resources: {old: {resource: {apiVersion: v1, kind: A}}}}
  expect: {/desired/resources/old/ready: READY_TRUE}
  absent: [/results]
