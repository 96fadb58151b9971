# Each case edits a valid object. A key of set is a pointer, or without the first slash a path below under.
# With from, the object is first applied with those edits, and then updated.
- resource: configmaps
  valid: {apiVersion: v1, kind: ConfigMap, data: {a: b}}
  cases:
    - {set: {data: {}, binaryData: null}}
    - {set: {data: {a: null, .b_c-d: ""}, binaryData: {e: "YW\nJj\n"}}}
    - {set: {data: {a/b: c}}, refused: "data.a/b has a key that is not"}
    - {set: {data/a: 1}, refused: "data.a must be a string"}
    - {set: {data/a: HUGE}, refused: data must hold at most}
    - {set: {binaryData/a: YQ==}, refused: binaryData.a has a key that data has too}
    - {set: {date: {}}, refused: date is not a field}
    - {from: {}, set: {data/a: c, immutable: true}}
    - {from: {immutable: true}, set: {/metadata/labels/a: b}}
    - {from: {immutable: true}, set: {data/a: c}, refused: data.a may not change}
    - {from: {immutable: true}, set: {binaryData/b: YQ==}, refused: binaryData may not change}
    - {from: {immutable: true}, set: {immutable: false}, refused: immutable may not change}
- resource: secrets
  valid: {apiVersion: v1, kind: Secret, data: {a: YQ==}}
  cases:
    - {set: {stringData: {a: over, b: new, c: ""}}}
    - {set: {data: REMOVED, stringData: {}, type: ""}}
    - {set: {data/a: not base64!}, refused: data.a must be base64}
    - {set: {stringData/port: 5432}, refused: stringData.port must be a string}
    - {set: {stringData: {a b: c}}, refused: data.a b has a key}
    - {set: {stringData/a: HUGE}, refused: data must hold at most}
    - {set: {type: kubernetes.io/tls, stringData: {tls.crt: "", tls.key: ""}}}
    - {set: {type: kubernetes.io/tls, stringData: {tls.crt: ""}}, refused: "data[tls.key] is required"}
    - {set: {type: kubernetes.io/basic-auth, stringData: {username: a}}}
    - {set: {type: kubernetes.io/basic-auth}, refused: data.password is required}
    - {set: {type: kubernetes.io/ssh-auth}, refused: data.ssh-privatekey is required}
    - {set: {type: kubernetes.io/dockerconfigjson, stringData: {.dockerconfigjson: "{}"}}}
    - {set: {type: kubernetes.io/dockerconfigjson}, refused: "data[.dockerconfigjson] is required"}
    - {set: {type: kubernetes.io/dockerconfigjson, stringData: {.dockerconfigjson: e30=}}, refused: "data[.dockerconfigjson] must hold JSON"}
    - {set: {type: kubernetes.io/service-account-token}, refused: metadata.annotations}
    - {from: {}, set: {type: Opaque}}
    - {from: {}, set: {type: example.org/other}, refused: type may not change}
    - {from: {immutable: true}, set: {stringData/a: a}}
    - {from: {immutable: true}, set: {stringData/a: b}, refused: data.a may not change}
- resource: services
  valid: {apiVersion: v1, kind: Service, spec: {selector: {a: b}, ports: [{port: 80}]}}
  under: /spec
  cases:
    - {set: {clusterIP: "", type: "", ports/0/targetPort: http, ports/0/nodePort: null, externalIPs: []}}
    - {set: {type: NodePort, ports/0/nodePort: null, externalTrafficPolicy: Local}}
    - {set: {ports: REMOVED, clusterIP: None}}
    - {set: {ports: REMOVED, type: ExternalName, externalName: example.org.}}
    - {set: {ports: [{name: a, port: 53}, {name: b, port: 53, protocol: UDP}]}}
    - {set: {ports: REMOVED}, refused: spec.ports is required}
    - {set: {ports/1: {name: b, port: 81}}, refused: "spec.ports[0].name is required"}
    - {set: {ports: [{name: a, port: 80}, {name: a, port: 81}]}, refused: "spec.ports[1].name is the same"}
    - {set: {ports/0/name: HTTP}, refused: "spec.ports[0].name must be"}
    - {set: {ports/0/port: 70000}, refused: "spec.ports[0].port must be from 1"}
    - {set: {ports/0/port: "80"}, refused: "spec.ports[0].port must be"}
    - {set: {ports/0/targetPort: "8080"}, refused: "spec.ports[0].targetPort must be a number without quotes"}
    - {set: {ports/0/protocol: HTTP}, refused: "spec.ports[0].protocol must be TCP"}
    - {set: {ports/0/nodePort: 30080}, refused: "spec.ports[0].nodePort needs"}
    - {set: {externalTrafficPolicy: Local}, refused: spec.externalTrafficPolicy needs}
    - {set: {type: NodePort, externalTrafficPolicy: local}, refused: spec.externalTrafficPolicy must be}
    - {set: {type: Loadbalancer}, refused: spec.type must be}
    - {set: {sessionAffinity: Cookie}, refused: spec.sessionAffinity must be}
    - {set: {selector/a: b c}, refused: spec.selector.a must be}
    - {set: {type: ExternalName}, refused: spec.externalName is required}
    - {set: {type: ExternalName, externalName: "https://example.org"}, refused: spec.externalName must be}
    - {set: {type: LoadBalancer, clusterIP: None}, refused: spec.clusterIP may be None only}
    - {from: {type: NodePort}, set: {type: ClusterIP}}
    - {from: {clusterIP: None}, set: {clusterIP: REMOVED}}
    - {from: {}, set: {clusterIP: None}, refused: spec.clusterIP may not change}
- resource: persistentvolumeclaims
  valid: {apiVersion: v1, kind: PersistentVolumeClaim, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 2048Mi}}}}
  under: /spec
  cases:
    - {set: {storageClassName: ""}}
    - {set: {accessModes: REMOVED}, refused: spec.accessModes is required}
    - {set: {accessModes/0: RWO}, refused: "spec.accessModes[0] must be"}
    - {set: {resources: {}}, refused: spec.resources.requests.storage is required}
    - {set: {resources/requests/storage: 0}, refused: spec.resources.requests.storage must be more}
    - {set: {resources/requests/storage: 10GB}, refused: spec.resources.requests.storage must be a quantity}
    - {set: {volumeMode: block}, refused: spec.volumeMode must be}
    - {set: {storageClassName: Fast}, refused: spec.storageClassName must be}
    - {from: {}, set: {storageClassName: fast, volumeName: disk, volumeMode: Filesystem, resources/requests/storage: 2Gi}}
    - {from: {}, set: {accessModes/0: ReadWriteMany}, refused: "spec.accessModes[0] may not change"}
    - {from: {}, set: {volumeMode: Block}, refused: spec.volumeMode may not change}
    - {from: {}, set: {selector: {matchLabels: {a: b}}}, refused: spec.selector may not change}
    - {from: {}, set: {dataSource: {kind: PersistentVolumeClaim, name: a}}, refused: spec.dataSource may not change}
    - {from: {storageClassName: slow}, set: {storageClassName: fast}, refused: spec.storageClassName may not change}
    - {from: {volumeName: a}, set: {volumeName: b}, refused: spec.volumeName may not change}
    - {from: {}, status: {phase: Pending}, set: {resources/requests/storage: 3Gi}, refused: spec.resources.requests.storage may not change}
    - {from: {storageClassName: growing}, status: &bound {phase: Bound, capacity: {storage: 2Gi}}, set: {resources/requests/storage: 3Gi}}
    - {from: {storageClassName: growing, resources/requests/storage: 4Gi}, status: *bound, set: {resources/requests/storage: 3Gi}}
    - {from: {storageClassName: growing}, status: *bound, set: {resources/requests/storage: 1Gi}, refused: spec.resources.requests.storage may not shrink}
- resource: deployments
  valid:
    apiVersion: apps/v1
    kind: Deployment
    spec: &replicated
      selector: {matchLabels: {a: b}}
      template: {metadata: {labels: {a: b}}, spec: {containers: [{name: app, image: app}]}}
  under: /spec
  cases:
    - {set: {replicas: 0, paused: false, minReadySeconds: 0, strategy: {}, template/metadata/creationTimestamp: null}}
    - {set: {replicas: null, strategy: {rollingUpdate: {maxSurge: 10%, maxUnavailable: 0}}}}
    - {set: {selector: {matchExpressions: [{key: a, operator: In, values: [b]}, {key: c, operator: DoesNotExist}, {key: d, operator: NotIn, values: [e]}]}}}
    - {set: {replcas: 2}, refused: spec.replcas is not a field}
    - {set: {replicas: -1}, refused: spec.replicas must be at least 0}
    - {set: {replicas: 1.5}, refused: spec.replicas must be an integer}
    - {set: {selector: REMOVED}, refused: spec.selector is required}
    - {set: {selector: {}}, refused: spec.selector is required}
    - {set: {template/metadata/labels/a: c}, refused: spec.template.metadata.labels must match}
    - {set: {selector/matchExpressions: [{key: c, operator: Exists}]}, refused: spec.template.metadata.labels must match}
    - {set: {selector/matchExpressions: [{key: c, operator: Is}]}, refused: "spec.selector.matchExpressions[0].operator must be"}
    - {set: {template/metadata/labels/image: "app:1"}, refused: spec.template.metadata.labels.image must be}
    - {set: {template/spec/restartPolicy: Never}, refused: spec.template.spec.restartPolicy must be Always}
    - {set: {strategy/type: Rolling}, refused: spec.strategy.type must be}
    - {set: {strategy: {type: Recreate, rollingUpdate: {maxSurge: 1}}}, refused: spec.strategy.rollingUpdate must be left out}
    - {set: {strategy/rollingUpdate/maxSurge: "1"}, refused: spec.strategy.rollingUpdate.maxSurge must be a number}
    - {set: {strategy/rollingUpdate: {maxSurge: 0%, maxUnavailable: 0}}, refused: spec.strategy.rollingUpdate.maxUnavailable may not be 0}
    - {from: {}, set: {template/metadata/labels/c: d, template/spec/containers/0/image: other}}
    - {from: {template/metadata/labels/c: d}, set: {selector/matchLabels/c: d}, refused: spec.selector may not change}
- resource: deployments
  valid: {apiVersion: apps/v1, kind: Deployment, spec: *replicated}
  under: /spec/template/spec
  cases:
    - set:
        hostNetwork: false
        tolerations: [{operator: Exists, value: ""}]
        volumes:
          - {name: a, emptyDir: {sizeLimit: 1024Mi}}
          - {name: b, projected: {sources: [{serviceAccountToken: {path: token}}]}}
          - {name: c, downwardAPI: {items: [{path: name, fieldRef: {fieldPath: metadata.name}}]}}
          - {name: d}
    - {set: {containers: []}, refused: spec.template.spec.containers is required}
    - {set: {initContainers: [{name: app, image: app}]}, refused: "spec.template.spec.initContainers[0].name is the same"}
    - {set: {volumes: [{name: my_data}]}, refused: "spec.template.spec.volumes[0].name must be"}
    - {set: {volumes: [{name: a, emptyDir: {}, configMap: {name: a}}]}, refused: "spec.template.spec.volumes[0] may have only one source"}
    - {set: {volumes: [{name: a, configMap: {}}]}, refused: "spec.template.spec.volumes[0].configMap.name is required"}
    - {set: {volumes: [{name: a, secret: {}}]}, refused: "spec.template.spec.volumes[0].secret.secretName is required"}
    - {set: {volumes: [{name: a, persistentVolumeClaim: {claimName: ""}}]}, refused: "spec.template.spec.volumes[0].persistentVolumeClaim.claimName is required"}
    - {set: {serviceAccountName: My App}, refused: spec.template.spec.serviceAccountName must be}
    - {set: {nodeSelector: {a b: c}}, refused: spec.template.spec.nodeSelector.a b has a key}
    - {set: {dnsPolicy: Cluster}, refused: spec.template.spec.dnsPolicy must be}
    - {set: {tolerations: [{key: a, operator: Exists, value: b}]}, refused: "spec.template.spec.tolerations[0].value must be empty"}
    - {set: {tolerations: [{key: a, effect: Noschedule}]}, refused: "spec.template.spec.tolerations[0].effect must be"}
- resource: deployments
  valid: {apiVersion: apps/v1, kind: Deployment, spec: *replicated}
  under: /spec/template/spec/containers/0
  cases:
    - set:
        args: []
        resources: {requests: {cpu: 0.5, memory: 1024Mi, ephemeral-storage: 1000000}, limits: {cpu: 1, memory: 1.5Gi, example.org/gpu: 1}}
        ports: [{containerPort: 80, name: http}]
        readinessProbe: {httpGet: {port: http}, initialDelaySeconds: 0, timeoutSeconds: 0, successThreshold: 2}
        env:
          - {name: A, value: ""}
          - {name: B, value: "", valueFrom: {fieldRef: {fieldPath: metadata.name}}}
          - {name: C, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}
          - {name: D, valueFrom: {secretKeyRef: {name: a, key: b, optional: false}}}
    - {set: {resources: {requests: {cpu: 0.0001}, limits: {cpu: "1000m"}}}}
    - {set: {/spec/template/spec/volumes: [{name: a, configMap: {name: a}}], volumeMounts: [{name: a, mountPath: /a, readOnly: false}]}}
    - {set: {name: App}, refused: "containers[0].name must be"}
    - {set: {image: ""}, refused: "containers[0].image is required"}
    - {set: {imagePullPolicy: always}, refused: "containers[0].imagePullPolicy must be"}
    - {set: {ports: [{containerPort: 0}]}, refused: "ports[0].containerPort must be from 1"}
    - {set: {ports: [{containerPort: 80, name: prometheus-metrics}]}, refused: "ports[0].name must be a name of at most 15"}
    - {set: {ports: [{containerPort: 80, name: a}, {containerPort: 81, name: a}]}, refused: "ports[1].name is the same"}
    - {set: {ports: [{containerPort: 80, protocol: tcp}]}, refused: "ports[0].protocol must be"}
    - {set: {env: [{name: A, value: 1}]}, refused: "env[0].value must be a string"}
    - {set: {env: [{name: A}, {name: A}]}, refused: "env[1] has the same key"}
    - {set: {env: [{name: "", value: a}]}, refused: "env[0].name is required"}
    - {set: {env: [{name: A, value: a, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]}, refused: "env[0].valueFrom may not stand beside"}
    - {set: {env: [{name: A, valueFrom: {}}]}, refused: "env[0].valueFrom must have exactly one"}
    - {set: {env: [{name: A, valueFrom: {secretKeyRef: {name: a}}}]}, refused: "secretKeyRef.key is required"}
    - {set: {env: [{name: A, valueFrom: {configMapKeyRef: {name: <no value>, key: a}}}]}, refused: "configMapKeyRef.name must be"}
    - {set: {volumeMounts: [{name: a, mountPath: /a}]}, refused: "volumeMounts[0].name names no volume"}
    - {set: {/spec/template/spec/volumes: [{name: a}], volumeMounts: [{name: a, mountPath: ""}]}, refused: "mountPath is required"}
    - {set: {resources: {requests: {memory: 1Gi}, limits: {memory: 1G}}}, refused: requests.memory must not be more than its limit}
    - {set: {resources/limits/gpu: 1}, refused: limits.gpu is not cpu}
    - {set: {resources/limits/cpu: -1}, refused: limits.cpu must be at least 0}
    - {set: {livenessProbe: {periodSeconds: 1}}, refused: livenessProbe must have exactly one}
    - {set: {livenessProbe: {httpGet: {path: /}}}, refused: httpGet.port is required}
    - {set: {livenessProbe: {httpGet: {port: 80, scheme: http}}}, refused: httpGet.scheme must be}
    - {set: {startupProbe: {tcpSocket: {port: "80"}}}, refused: tcpSocket.port must be a number without quotes}
    - {set: {livenessProbe: {grpc: {port: 80}, successThreshold: 2}}, refused: successThreshold must be 1}
- resource: statefulsets
  valid: {apiVersion: apps/v1, kind: StatefulSet, spec: *replicated}
  under: /spec
  cases:
    - set: &claims
        volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1024Mi}}}}]
        template/spec/containers/0/volumeMounts: [{name: data, mountPath: /data}]
    - {set: {/metadata/name: a.b}, refused: metadata.name must be}
    - {set: {template/metadata/labels: {}}, refused: spec.template.metadata.labels must match}
    - {set: {template/spec/containers/0/volumeMounts: [{name: a, mountPath: /a}]}, refused: "name names no volume"}
    - {set: {podManagementPolicy: Ordered}, refused: spec.podManagementPolicy must be}
    - {set: {updateStrategy/type: Recreate}, refused: spec.updateStrategy.type must be}
    - {set: {volumeClaimTemplates: [{metadata: {name: a}, spec: {resources: {requests: {storage: 1Gi}}}}]}, refused: accessModes is required}
    - {from: *claims, set: {replicas: 3, podManagementPolicy: OrderedReady, volumeClaimTemplates/0/spec/volumeMode: Filesystem}}
    - {from: *claims, set: {volumeClaimTemplates/0/spec/resources/requests/storage: 2Gi}, refused: "spec.volumeClaimTemplates[0].spec.resources.requests.storage may not change"}
    - {from: {}, set: {serviceName: a}, refused: spec.serviceName may not change}
    - {from: {}, set: {podManagementPolicy: Parallel}, refused: spec.podManagementPolicy may not change}
    - {from: {}, set: {selector/matchLabels/a: c, template/metadata/labels/a: c}, refused: spec.selector may not change}
- resource: daemonsets
  valid: {apiVersion: apps/v1, kind: DaemonSet, spec: *replicated}
  under: /spec
  cases: &selectors
    - {set: {}}
    - {set: {selector/matchLabels/a: c}, refused: spec.template.metadata.labels must match}
    - {from: {}, set: {selector/matchLabels/a: c, template/metadata/labels/a: c}, refused: spec.selector may not change}
- {resource: replicasets, valid: {apiVersion: apps/v1, kind: ReplicaSet, spec: *replicated}, under: /spec, cases: *selectors}
- resource: pods
  valid: {apiVersion: v1, kind: Pod, spec: {automountServiceAccountToken: false, containers: [{name: app, image: app}]}}
  under: /spec
  cases:
    - {set: {restartPolicy: Never, containers/0/resources/limits/cpu: 0.5}}
    - {set: {restartPolicy: never}, refused: spec.restartPolicy must be}
    - {set: {containers/0/image: REMOVED}, refused: "spec.containers[0].image is required"}
- resource: jobs
  valid:
    apiVersion: batch/v1
    kind: Job
    spec: &job {template: {spec: {restartPolicy: Never, containers: [{name: app, image: app, env: [{name: A, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]}]}}}
  under: /spec
  cases:
    - {set: {podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}}}
    - {set: {template/spec/restartPolicy: REMOVED}, refused: spec.template.spec.restartPolicy is required}
    - {set: {template/spec/restartPolicy: Always}, refused: spec.template.spec.restartPolicy must be OnFailure or Never}
    - {set: {backoffLimit: -1}, refused: spec.backoffLimit must be at least 0}
    - {set: {/metadata/name: a123456789b123456789c123456789d123456789e123456789f123456789g123}, refused: metadata.name must be at most 63}
    - {from: {}, set: {backoffLimit: 1, completions: 1, ttlSecondsAfterFinished: 60, template/spec/dnsPolicy: ClusterFirst}}
    - {from: {suspend: true}, set: {template/spec/nodeSelector/a: b}}
    - {from: {completionMode: Indexed, completions: 2, parallelism: 2}, set: {completions: 3, parallelism: 3}}
    - {from: {}, set: {template/spec/containers/0/image: other}, refused: "spec.template.spec.containers[0].image may not change"}
    - {from: {suspend: true}, set: {template/spec/containers/0/image: other}, refused: "spec.template.spec.containers[0].image may not change"}
    - {from: {}, set: {completions: 2}, refused: spec.completions may not change}
    - {from: {completions: 1}, set: {completionMode: Indexed}, refused: spec.completionMode may not change}
    - {from: {}, set: {podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: A}]}]}}, refused: spec.podFailurePolicy may not change}
- resource: cronjobs
  valid: {apiVersion: batch/v1, kind: CronJob, spec: {schedule: "0 * * * *", jobTemplate: {spec: *job}}}
  under: /spec
  cases:
    - {set: {schedule: "@every 5m"}}
    - {set: {schedule: "*/90 0-23/2 1,31 JAN-dec ?"}}
    - {set: {/apiVersion: batch/v1beta1}, refused: apiVersion has not been served for CronJob since Kubernetes 1.25; use batch/v1}
    - {set: {schedule: REMOVED}, refused: spec.schedule is required}
    - {set: {schedule: "0 0 * * * *"}, refused: spec.schedule must be five fields}
    - {set: {schedule: "0 0 * * 7"}, refused: spec.schedule must be five fields}
    - {set: {schedule: "CRON_TZ=UTC 0 0 * * *"}, refused: spec.schedule may not name a time zone}
    - {set: {concurrencyPolicy: Deny}, refused: spec.concurrencyPolicy must be}
    - {set: {jobTemplate/spec/template/spec/restartPolicy: REMOVED}, refused: restartPolicy is required}
    - {set: {/metadata/name: a123456789b123456789c123456789d123456789e123456789f12}, refused: metadata.name must be at most 52}
    - {from: {}, set: {jobTemplate/spec/template/spec/containers/0/image: other}}
- resource: rolebindings
  valid: {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, roleRef: {kind: Role, name: a}, subjects: [{kind: Group, name: a}]}
  cases:
    - {from: {}, set: {subjects/1: {kind: ServiceAccount, name: b, apiGroup: ""}}}
    - {from: {}, set: {roleRef/name: b}, refused: roleRef.name may not change}
- resource: networkpolicies
  valid: {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, spec: {podSelector: {}, ingress: [{ports: [{port: 80}]}]}}
  cases: [{set: {}}]
