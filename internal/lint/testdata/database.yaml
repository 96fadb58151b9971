# A classic Composition that lints clean. Model-written.
composition:
  spec:
    compositeTypeRef: {apiVersion: example.org/v1, kind: XDatabase}
    patchSets:
    - name: common
      patches:
      - {fromFieldPath: spec.region, toFieldPath: spec.forProvider.region}
      - {fromFieldPath: spec.tags, toFieldPath: spec.forProvider.tags, policy: {mergeOptions: {keepMapValues: true}}}
    resources:
    - base: {apiVersion: db.example.org/v1, kind: SubnetGroup}
      patches:
      - {type: PatchSet, patchSetName: common}
      - {fromFieldPath: spec.network.subnetIds, toFieldPath: spec.forProvider.subnetIds}
      - {type: ToCompositeFieldPath, fromFieldPath: status.atProvider.name, toFieldPath: status.subnetGroup}
    - base: {apiVersion: db.example.org/v1, kind: Instance}
      patches:
      - {type: PatchSet, patchSetName: common}
      - {fromFieldPath: status.subnetGroup, toFieldPath: spec.forProvider.subnetGroupName, policy: {fromFieldPath: Required}}
      - {fromFieldPath: spec.storageGB, toFieldPath: spec.forProvider.storageMB, transforms: [{math: {multiply: 1024}}]}
      - {fromFieldPath: spec.size, toFieldPath: spec.forProvider.instanceClass, transforms: [{type: map, map: {small: t3, large: m6}}]}
      - type: CombineFromComposite
        combine: {strategy: string, string: {fmt: "%s-%s"}, variables: [{fromFieldPath: spec.claimRef.namespace}, {fromFieldPath: metadata.name}]}
        toFieldPath: spec.forProvider.identifier
      - {type: ToCompositeFieldPath, fromFieldPath: status.atProvider.address, toFieldPath: status.endpoint}
      readinessChecks: [{type: MatchString, fieldPath: status.atProvider.state, matchString: available}]
      connectionDetails: [{name: port, fromFieldPath: status.atProvider.port}]
definition:
  apiVersion: apiextensions.crossplane.io/v1
  kind: CompositeResourceDefinition
  metadata: {name: xdatabases.example.org}
  spec:
    group: example.org
    names: {kind: XDatabase, plural: xdatabases}
    versions:
    - name: v1
      served: true
      referenceable: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                region: {type: string}
                tags: {type: object, additionalProperties: {type: string}}
                size: {type: string, enum: [small, large]}
                storageGB: {type: integer}
                network: {type: object, properties: {subnetIds: {type: array, items: {type: string}}}}
            status:
              type: object
              properties:
                subnetGroup: {type: string}
                endpoint: {type: string}
crds:
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: subnetgroups.db.example.org}
  spec:
    group: db.example.org
    names: {kind: SubnetGroup, plural: subnetgroups}
    scope: Cluster
    versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                forProvider:
                  type: object
                  properties:
                    region: {type: string}
                    tags: {type: object, additionalProperties: {type: string}}
                    subnetIds: {type: array, items: {type: string}}
            status:
              type: object
              properties:
                atProvider:
                  type: object
                  properties:
                    name: {type: string}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: instances.db.example.org}
  spec:
    group: db.example.org
    names: {kind: Instance, plural: instances}
    scope: Cluster
    versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                forProvider:
                  type: object
                  properties:
                    region: {type: string}
                    subnetGroupName: {type: string}
                    instanceClass: {type: string}
                    identifier: {type: string}
                    tags: {type: object, additionalProperties: {type: string}}
                    storageMB: {type: number}
            status:
              type: object
              properties:
                atProvider:
                  type: object
                  properties:
                    address: {type: string}
                    state: {type: string}
                    port: {type: integer}
