# A new image, applied by the manager that made the Deployment.
source:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: catalog
    namespace: storefront
    labels: &labels {app.kubernetes.io/name: catalog, app.kubernetes.io/part-of: storefront}
  spec:
    replicas: 3
    selector: &selector {matchLabels: {app.kubernetes.io/name: catalog}}
    template:
      metadata: {labels: *labels}
      spec:
        containers:
        - &app
          name: app
          image: images.example.org/storefront/catalog:2.8.1
          args: [--listen=:8080]
          env:
          - {name: LOG_LEVEL, value: warn}
          - {name: REGION, value: eu-west-1}
          - {name: SEARCH_URL, value: search.storefront.svc}
          - {name: PAGE_SIZE, value: "50"}
          ports: [{name: http, containerPort: 8080, protocol: TCP}]
          resources: {requests: {cpu: 250m, memory: 256Mi}, limits: {memory: 512Mi}}
          readinessProbe: {httpGet: {path: /readyz, port: http}, periodSeconds: 5}
          livenessProbe: {httpGet: {path: /healthz, port: http}, periodSeconds: 5}
          volumeMounts: [{name: settings, mountPath: /etc/catalog, readOnly: true}]
        - &proxy
          name: proxy
          image: images.example.org/storefront/proxy:1.2.0
          ports: [{name: admin, containerPort: 9901, protocol: TCP}]
        volumes: [{name: settings, configMap: {name: catalog}}]
target:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: catalog
    namespace: storefront
    labels: *labels
    managedFields:
    - manager: ci
      operation: Apply
      apiVersion: apps/v1
      time: "2026-01-01T00:00:00Z"
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata: &ownedLabels {f:labels: {f:app.kubernetes.io/name: {}, f:app.kubernetes.io/part-of: {}}}
        f:spec:
          f:replicas: {}
          f:selector: {}
          f:template:
            f:metadata: *ownedLabels
            f:spec:
              f:containers:
                k:{"name":"app"}:
                  .: {}
                  f:args: {}
                  f:env:
                    k:{"name":"LOG_LEVEL"}: &variable {.: {}, f:name: {}, f:value: {}}
                    k:{"name":"PAGE_SIZE"}: *variable
                    k:{"name":"REGION"}: *variable
                    k:{"name":"SEARCH_URL"}: *variable
                  f:image: {}
                  f:livenessProbe: &probe {f:httpGet: {f:path: {}, f:port: {}}, f:periodSeconds: {}}
                  f:name: {}
                  f:ports:
                    k:{"containerPort":8080,"protocol":"TCP"}: &port {.: {}, f:containerPort: {}, f:name: {}, f:protocol: {}}
                  f:readinessProbe: *probe
                  f:resources: {f:limits: {f:memory: {}}, f:requests: {f:cpu: {}, f:memory: {}}}
                  f:volumeMounts:
                    k:{"mountPath":"/etc/catalog"}: {.: {}, f:mountPath: {}, f:name: {}, f:readOnly: {}}
                k:{"name":"proxy"}:
                  .: {}
                  f:image: {}
                  f:name: {}
                  f:ports:
                    k:{"containerPort":9901,"protocol":"TCP"}: *port
              f:volumes:
                k:{"name":"settings"}: {.: {}, f:configMap: {f:name: {}}, f:name: {}}
    - manager: kube-controller-manager
      operation: Update
      apiVersion: apps/v1
      time: "2026-01-01T00:00:00Z"
      fieldsType: FieldsV1
      fieldsV1: {f:status: {f:availableReplicas: {}, f:observedGeneration: {}, f:readyReplicas: {}, f:replicas: {}, f:updatedReplicas: {}}}
      subresource: status
  spec:
    replicas: 3
    selector: *selector
    template:
      metadata: {labels: *labels}
      spec:
        containers:
        - <<: [*app, &containerDefaults {terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File, imagePullPolicy: IfNotPresent}]
          image: images.example.org/storefront/catalog:2.8.0
          readinessProbe: {httpGet: {path: /readyz, port: http, scheme: HTTP}, periodSeconds: 5, timeoutSeconds: 1, successThreshold: 1, failureThreshold: 3}
          livenessProbe: {httpGet: {path: /healthz, port: http, scheme: HTTP}, periodSeconds: 5, timeoutSeconds: 1, successThreshold: 1, failureThreshold: 3}
        - <<: [*proxy, *containerDefaults]
          resources: {}
        volumes: [{name: settings, configMap: {name: catalog, defaultMode: 420}}]
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
        dnsPolicy: ClusterFirst
        securityContext: {}
        schedulerName: default-scheduler
    strategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 25%, maxSurge: 25%}}
    revisionHistoryLimit: 10
    progressDeadlineSeconds: 600
  status: {observedGeneration: 1, replicas: 3, updatedReplicas: 3, readyReplicas: 3, availableReplicas: 3}
spec:
  patches:
  - {type: ServerSideApply, manager: ci}
