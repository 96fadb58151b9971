# The parts from which the patch and render workloads are put together.
composite:
  apiVersion: platform.example.org/v1alpha1
  kind: XDatabase
  metadata:
    name: storefront-orders-postgres-primary-7c41e
    uid: 7c41e0b2-3f6a-4d19-9a55-0be2d7c8f314
    labels: &labels
      crossplane.io/composite: storefront-orders-postgres-primary-7c41e
      crossplane.io/claim-name: storefront-orders-postgres-primary
      crossplane.io/claim-namespace: storefront
  spec:
    parameters:
      account: storefront-production
      deletionPolicy: Orphan
      region: eu-west-1
      engine: postgres
      engineVersion: "16.4"
      storageGB: 200
      multiZone: true
      network: {id: storefront-production-network}
      adminSecretRef: {namespace: storefront, name: orders-admin, key: password}
    claimRef: {apiVersion: platform.example.org/v1alpha1, kind: Database, name: storefront-orders-postgres-primary, namespace: storefront}
    compositionRef: {name: xdatabases.platform.example.org}
    writeConnectionSecretToRef: {name: 7c41e0b2-3f6a-4d19-9a55-0be2d7c8f314, namespace: crossplane-system}

composition:
  apiVersion: apiextensions.crossplane.io/v1
  kind: Composition
  metadata: {name: xdatabases.platform.example.org, labels: {cloud: example}}
  spec:
    compositeTypeRef: {apiVersion: platform.example.org/v1alpha1, kind: XDatabase}
    mode: Pipeline
    pipeline:
    - step: patch-and-transform
      functionRef: {name: function-patch-and-transform}
      input: {apiVersion: pt.fn.crossplane.io/v1beta1, kind: Resources}

patchSets:
- name: account
  patches:
  - {type: FromCompositeFieldPath, fromFieldPath: spec.parameters.account, toFieldPath: spec.providerConfigRef.name}
- name: deletionPolicy
  patches:
  - {type: FromCompositeFieldPath, fromFieldPath: spec.parameters.deletionPolicy, toFieldPath: spec.deletionPolicy}
- name: region
  patches:
  - {type: FromCompositeFieldPath, fromFieldPath: spec.parameters.region, toFieldPath: spec.forProvider.region}

subnets:
  base:
    apiVersion: sql.cloud.example.org/v1beta1
    kind: SubnetGroup
    spec: {forProvider: {description: The private subnets that the database may be placed in.}}
  patches:
  - {type: PatchSet, patchSetName: account}
  - {type: PatchSet, patchSetName: deletionPolicy}
  - {type: PatchSet, patchSetName: region}
  - {type: FromCompositeFieldPath, fromFieldPath: spec.parameters.network.id, toFieldPath: "spec.forProvider.subnetSelector.matchLabels[networks.platform.example.org/network-id]"}

instance:
  base:
    apiVersion: sql.cloud.example.org/v1beta1
    kind: Instance
    spec:
      forProvider:
        databaseName: orders
        subnetGroupSelector: {matchControllerRef: true}
        machineClass: general.medium
        reachableFromInternet: false
        snapshotOnDelete: true
        adminUser: administrator
  connectionDetails:
  - {type: FromFieldPath, name: endpoint, fromFieldPath: status.atProvider.endpoint}
  - {type: FromFieldPath, name: host, fromFieldPath: status.atProvider.address}
  - {type: FromFieldPath, name: username, fromFieldPath: spec.forProvider.adminUser}
  - {type: FromConnectionSecretKey, name: password, fromConnectionSecretKey: attribute.password}
  patches:
  - {type: PatchSet, patchSetName: account}
  - {type: PatchSet, patchSetName: deletionPolicy}
  - {type: PatchSet, patchSetName: region}
  - type: FromCompositeFieldPath
    fromFieldPath: metadata.uid
    toFieldPath: spec.writeConnectionSecretToRef.name
    transforms: [{type: string, string: {type: Format, fmt: "%s-database"}}]
  - {type: FromCompositeFieldPath, fromFieldPath: spec.writeConnectionSecretToRef.namespace, toFieldPath: spec.writeConnectionSecretToRef.namespace}
  - {type: FromCompositeFieldPath, fromFieldPath: spec.parameters.engine, toFieldPath: spec.forProvider.engine}
  - {type: FromCompositeFieldPath, fromFieldPath: spec.parameters.engineVersion, toFieldPath: spec.forProvider.engineVersion}
  - {type: FromCompositeFieldPath, fromFieldPath: spec.parameters.storageGB, toFieldPath: spec.forProvider.storageGigabytes}
  - {type: FromCompositeFieldPath, fromFieldPath: spec.parameters.network.id, toFieldPath: "spec.forProvider.firewallSelector.matchLabels[networks.platform.example.org/network-id]"}
  - {type: FromCompositeFieldPath, fromFieldPath: spec.parameters.multiZone, toFieldPath: spec.forProvider.spreadAcrossZones}
  - {type: FromCompositeFieldPath, fromFieldPath: spec.parameters.adminSecretRef.namespace, toFieldPath: spec.forProvider.adminPasswordSecretRef.namespace}
  - {type: FromCompositeFieldPath, fromFieldPath: spec.parameters.adminSecretRef.name, toFieldPath: spec.forProvider.adminPasswordSecretRef.name}
  - {type: FromCompositeFieldPath, fromFieldPath: spec.parameters.adminSecretRef.key, toFieldPath: spec.forProvider.adminPasswordSecretRef.key}

release:
  base:
    apiVersion: helm.crossplane.io/v1beta1
    kind: Release
    spec:
      rollbackLimit: 3
      forProvider:
        namespace: database-tools
        chart: {name: query-exporter, repository: "https://charts.example.org/stable", version: 4.2.1}
        values:
          replicaCount: 2
          serviceAccount: {create: true, name: query-exporter}
          resources: {requests: {cpu: 100m, memory: 128Mi}, limits: {memory: 256Mi}}
          tolerations: [{key: dedicated, operator: Equal, value: tools, effect: NoSchedule}]
          extraArgs: [--log-format=json, --scrape-interval=30s, --timeout=10s]
  patches:
  - {type: FromCompositeFieldPath, fromFieldPath: spec.parameters.account, toFieldPath: spec.providerConfigRef.name}
  - type: CombineFromComposite
    combine: {strategy: string, string: {fmt: "%s.%s.example.org"}, variables: [{fromFieldPath: metadata.name}, {fromFieldPath: spec.parameters.region}]}
    toFieldPath: spec.forProvider.values.database.host
  - {type: ToCompositeFieldPath, fromFieldPath: status.atProvider.endpoint, toFieldPath: status.exporterEndpoint}

observed:
  metadata:
    uid: 52d0a9f1-88c3-4b7e-b1a4-6f3e9c2d0a17
    labels: *labels
    ownerReferences:
    - {apiVersion: platform.example.org/v1alpha1, kind: XDatabase, name: storefront-orders-postgres-primary-7c41e, uid: 7c41e0b2-3f6a-4d19-9a55-0be2d7c8f314, controller: true, blockOwnerDeletion: true}
  status:
    conditions:
    - {type: Synced, status: "True", reason: ReconcileSuccess, lastTransitionTime: "2026-01-01T00:00:00Z"}
    - {type: Ready, status: "True", reason: Available, lastTransitionTime: "2026-01-01T00:00:00Z"}
    atProvider: {endpoint: "orders.eu-west-1.example.org:5432", address: orders.eu-west-1.example.org}
