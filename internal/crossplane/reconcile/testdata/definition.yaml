# What a cluster makes of the XRD itself.
request:
  composite: {apiVersion: example.org/v1, kind: XApp, metadata: {name: shop}, spec: {}}
  input: {resources: [{name: a, base: {apiVersion: x/v1, kind: A}}]}
  definition:
    apiVersion: apiextensions.crossplane.io/v1
    kind: CompositeResourceDefinition
    spec:
      group: example.org
      names: {kind: XApp, plural: xapps}
      versions: [{name: v1, referenceable: true, schema: {openAPIV3Schema: {type: object}}}, {name: v2, schema: {openAPIV3Schema: {type: object}}}]
---
- name: a default must fit its field
  request:
    definition: {apiVersion: apiextensions.crossplane.io/v1, kind: CompositeResourceDefinition, spec: {group: example.org, names: {kind: XApp}, versions: [{name: v1, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: integer, default: big}}}}}}}]}}
  expect: {/code: schema_violation, /errors/0/pointer: /definition/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/size/default}

- name: and have no undeclared field
  request:
    definition: {apiVersion: apiextensions.crossplane.io/v1, kind: CompositeResourceDefinition, spec: {group: example.org, names: {kind: XApp}, versions: [{name: v1, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {disk: {type: object, default: {a: 1}}}}}}}}]}}
  expect: {/code: schema_violation}
  contains: [which is not declared]

- name: one version must be referenceable
  request:
    definition: {apiVersion: apiextensions.crossplane.io/v1, kind: CompositeResourceDefinition, spec: {group: example.org, names: {kind: XApp}, versions: [{name: v1, referenceable: false, schema: {openAPIV3Schema: {type: object}}}]}}
  expect: {/code: schema_violation, /errors/0/pointer: /definition/spec/versions}

- name: and the Composition must be for that
  request:
    composition: {spec: {compositeTypeRef: {apiVersion: example.org/v2, kind: XApp}, resources: [{name: a, base: {apiVersion: x/v1, kind: A}}]}}
  expect: {/code: schema_violation, /errors/0/pointer: /composition/spec/compositeTypeRef/apiVersion}

- name: an XRD is named by its plural and its group
  request:
    definition: {apiVersion: apiextensions.crossplane.io/v1, kind: CompositeResourceDefinition, metadata: {name: xapp.example.org},
      spec: {group: example.org, names: {kind: XApp, plural: xapps}, versions: [{name: v1, schema: {openAPIV3Schema: {type: object}}}]}}
  expect: {/code: schema_violation, /errors/0/pointer: /definition/metadata/name}

- name: only a legacy XRD has a claim
  request:
    definition: {apiVersion: apiextensions.crossplane.io/v2, kind: CompositeResourceDefinition,
      spec: {group: example.org, names: {kind: XApp}, claimNames: {kind: App}, versions: [{name: v1, schema: {openAPIV3Schema: {type: object}}}]}}
  expect: {/code: schema_violation, /errors/0/pointer: /definition/spec/claimNames}

- name: connectionSecretKeys filters the details
  request:
    definition: {apiVersion: apiextensions.crossplane.io/v1, kind: CompositeResourceDefinition, spec: {group: example.org, names: {kind: XApp}, connectionSecretKeys: [host],
      versions: [{name: v1, schema: {openAPIV3Schema: {type: object}}}]}}
    input:
      resources:
      - name: a
        base: {apiVersion: x/v1, kind: A}
        connectionDetails: [{name: host, type: FromValue, value: h}, {name: password, type: FromValue, value: p}]
    observed: [{apiVersion: x/v1, kind: A, metadata: {name: a-1, annotations: {crossplane.io/composition-resource-name: a}}}]
  expect: {/composite/connectionDetails: {host: aA==}}
