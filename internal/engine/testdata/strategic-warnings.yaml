# Where kubectl's strategic merge loses something in silence. The result stays kubectl's.

- name: replace inside an item empties the list
  request:
    target: {apiVersion: v1, kind: Pod, spec: {volumes: [{name: data, emptyDir: {}}, {name: tmp}]}}
    spec: [{type: StrategicMergePatch, patch: {spec: {volumes: [{name: data, $patch: replace, hostPath: {path: /srv}}]}}}]
  expect:
    /target/spec/volumes: []
    /warnings/0/code: lossy_merge
    /warnings/0/pointer: /spec/0
    /warnings/0/related: [{relation: field, pointer: /spec/0/patch/spec/volumes/0}]

- name: replace on an absent map drops it
  request:
    target: {apiVersion: v1, kind: Pod, spec: {}}
    spec: [{type: StrategicMergePatch, patch: {spec: {securityContext: {$patch: replace, runAsUser: 1000}}}}]
  expect: {/target/spec: {}, /warnings/0/code: lossy_merge}
  contains: [spec.securityContext of the patch is dropped]

- name: a directive in a list that is replaced, in a new item or in a new map stays in the result
  request:
    target: {apiVersion: v1, kind: Pod, spec: {tolerations: [{key: gpu}, {key: spot}], containers: []}}
    spec:
    - type: StrategicMergePatch
      patch:
        spec:
          tolerations: [{key: gpu, $patch: delete}]
          containers: [{name: a, $setElementOrder/env: []}]
          securityContext: {$retainKeys: [runAsUser]}
  expect:
    /target/spec/tolerations: [{key: gpu, $patch: delete}]
    /warnings/0/related/0/pointer: /spec/0/patch/spec/tolerations/0
    /warnings/1/related/0/pointer: /spec/0/patch/spec/containers/0
    /warnings/2/related/0/pointer: /spec/0/patch/spec/securityContext

- name: repeated keys are moved together
  request:
    target: &repeats
      apiVersion: v1
      kind: Pod
      spec: {containers: [{name: app, env: [{name: URL, value: none}, {name: HOST}, {name: URL, value: $(HOST)}]}]}
    spec: [{type: StrategicMergePatch, patch: {spec: {containers: [{name: app, env: [{name: HOST, value: db}]}]}}}]
  expect:
    /target/spec/containers/0/env: [{name: URL, value: none}, {name: URL, value: $(HOST)}, {name: HOST, value: db}]
    /warnings/0/code: lossy_merge
  contains: ["spec.containers[0].env"]

- name: repeated keys in a list that the patch leaves alone
  request: {target: *repeats, spec: [{type: StrategicMergePatch, patch: {spec: {containers: [{name: app, image: b}]}}}]}
  expect: {/target/spec/containers/0/env/1: {name: HOST}}
  absent: [/warnings]

- name: one port under two protocols in the patch
  request:
    target: {apiVersion: v1, kind: Service, spec: {ports: [{name: t, port: 53}]}}
    spec: [{type: StrategicMergePatch, patch: {spec: {ports: [{name: t, port: 53, protocol: TCP}, {name: u, port: 53, protocol: UDP}]}}}]
  expect: {/target/spec/ports: [{name: u, port: 53, protocol: UDP}], /warnings/0/related/0/pointer: /spec/0/patch/spec/ports/1}
  absent: [/warnings/1]

- name: a patch of the UDP port lands on the TCP one
  request:
    target: &dns {apiVersion: v1, kind: Service, spec: {ports: [{name: t, port: 53}, {name: u, port: 53, protocol: UDP}]}}
    spec: [{type: StrategicMergePatch, patch: {spec: {ports: [{port: 53, protocol: UDP, targetPort: 5353}]}}}]
  expect: {/target/spec/ports/0/targetPort: 5353, /warnings/0/code: lossy_merge}

- name: a deletion takes the port under both protocols
  request: {target: *dns, spec: [{type: StrategicMergePatch, patch: {spec: {ports: [{port: 53, protocol: UDP, $patch: delete}]}}}]}
  expect: {/target/spec/ports: [], /warnings/0/code: lossy_merge}

- name: directives that do as they say draw no warning
  path: /v1/patch?strict=true
  request:
    target:
      apiVersion: v1
      kind: Pod
      spec:
        securityContext: {runAsGroup: 1}
        volumes: [{name: a}]
        containers: [{name: app, ports: [{name: dns, containerPort: 53}, {name: u, containerPort: 54, protocol: UDP}]}]
    spec:
    - type: StrategicMergePatch
      patch:
        spec:
          securityContext: {$patch: replace, runAsUser: 1}
          volumes: [{$patch: replace}, {name: b}]
          imagePullSecrets: [{$patch: replace}, {name: c}]
          containers:
          - name: app
            env: [{name: OLD, $patch: delete}, {name: NEW}]
            ports: [{name: dns, containerPort: 53, protocol: UDP}, {name: renamed, containerPort: 54}]
  expect:
    /target/spec/securityContext: {runAsUser: 1}
    /target/spec/volumes: [{name: b}]
    /target/spec/imagePullSecrets: [{name: c}]
    /target/spec/containers/0/env: [{name: NEW}]

- name: a missing merge key is named
  request:
    target: {apiVersion: v1, kind: Pod, spec: {volumes: [{name: data}]}}
    spec: [{type: StrategicMergePatch, patch: {spec: {volumes: [{hostPath: {path: /srv}}]}}}]
  status: 422
  expect: {/errors/0/message: "the patch cannot be merged at spec.volumes: item 0 of the patch lacks the merge key: name"}
