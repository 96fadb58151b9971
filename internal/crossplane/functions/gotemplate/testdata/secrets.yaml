# The password is "opensesame". The templates change it first, so that a search for it would not find it.
request:
  credentials: [{apiVersion: v1, kind: Secret, metadata: {namespace: ns, name: login}, data: {password: b3BlbnNlc2FtZQ==}}]
lacks: [SESAME, sesame, b3BlbnNlc2FtZQ]
---
- name: in fail
  template: '{{ (getCredentialData . "login").password | toString | upper | printf "bad %s" | fail }}'
  status: 422
  contains: ['%s\": (secret)']
- name: in a library's error
  template: '{{ .credentials.login.credentialData.data.password | b64dec | upper | mustToDate "2006" }}'
  status: 422
- name: in the whole request
  template: '{{ toJson . | fail }}'
  status: 422
- name: in a line of bad YAML
  template: 'a: b: {{ (getCredentialData . "login").password | toString | upper }}'
  status: 422
- name: in a YAML tag
  template: 'a: !!int {{ (getCredentialData . "login").password | toString | upper }}'
  status: 422
- name: in a key
  template: "PART\n    {{ (getCredentialData . \"login\").password | toString | upper }}: 1"
  status: 422
- name: in what was read
  template: '{{ $_ := index .observed ((getCredentialData . "login").password | toString | upper) }}{{ if .credentials.login }}{{ end }}'
  contains: [login.credentialData.data]
- name: in a required Secret
  request:
    requiredResources: [{apiVersion: v1, kind: Secret, metadata: {namespace: ns, name: db}, data: {password: b3BlbnNlc2FtZQ==}}]
  path: /v1/render?trace=summary
  template: |
    apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
    kind: ExtraResources
    requirements: {db: {apiVersion: v1, kind: Secret, namespace: ns, matchName: db}}
    {{ range getExtraResources . "db" }}{{ .resource.data.password | b64dec | upper | fail }}{{ end }}
  status: 422
- name: an error about something else keeps its detail
  template: '{{ $p := .credentials.login.credentialData.data.password }}{{ printf "bad %s" .observed.composite.resource.kind | fail }}'
  status: 422
  contains: [bad XApp]
- name: only the fields that are made from it are hidden
  lacks: []
  spec: {region: north}
  template: |
    {{ define "pair" }}{{ .region }}{{ end -}}
    PART
    {{- $p := .credentials.login.credentialData.data.password | b64dec }}
    {{- $d := dict "p" $p "region" $s.region }}{{ $_ := set $d "short" (trunc 1 $p) }}{{ $_ := toJson $d }}
    spec:
      region: {{ $d.region }}
      included: {{ include "pair" $d }}
      url: db://admin:{{ $p }}@host
      short: {{ $d.short }}
      length: {{ len $p }}
      merged: {{ (merge (dict) $d).p }}
      items: [{{ range list "x" $p }}{{ . }}, {{ end }}]
      anchor: &a {{ upper $p }}
      alias: *a
      keys: { {{ $p }}: 1 }
  expect:
    /resources/0/desired/spec/url: db://admin:opensesame@host
    /trace/0/writes/path=resources.a/after/spec:
      {region: north, included: north, url: (secret), short: (secret), length: (secret), merged: (secret), items: [x, (secret)],
       anchor: (secret), alias: (secret), keys: (secret)}
- name: a key that is set in a shared dict
  template: '{{ $d := dict }}{{ $_ := set $d (.credentials.login.credentialData.data.password | b64dec) 1 }}{{ keys $d | first | fail }}'
  status: 422
- name: what goes into a Secret is hidden where it was read
  lacks: []
  spec: {password: opensesame, region: north}
  template: |
    apiVersion: v1
    kind: Secret
    metadata: {labels: {region: {{ .observed.composite.resource.spec.region }} }, annotations: { {{ setResourceNameAnnotation "s" }} }}
    data: {password: {{ .observed.composite.resource.spec.password | b64enc }} }
  expect:
    /trace/0/reads/path=composite.resource.spec.password/value: (secret)
    /trace/0/reads/path=composite.resource.spec.region/value: north
    /trace/0/writes/path=resources.s/after/data: {password: (secret)}
- name: a Secret that is bad YAML
  spec: {password: 'open: sesame'}
  template: "kind: Secret\nstringData:\n  password: {{ .observed.composite.resource.spec.password }}"
  status: 422
- name: where the XRD says format password
  spec: {token: opensesame}
  request:
    definition:
      apiVersion: apiextensions.crossplane.io/v2
      kind: CompositeResourceDefinition
      metadata: {name: xapps.example.org}
      spec:
        group: example.org
        scope: Cluster
        names: {kind: XApp, plural: xapps}
        versions:
        - name: v1
          served: true
          referenceable: true
          schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {token: {type: string, format: password}}}}}}
  template: '{{ .observed.composite.resource.spec | toYaml | fail }}'
  status: 422
