# The password is "opensesame". The templates change it first, so that a search for it would not find it.
request:
  credentials: [{apiVersion: v1, kind: Secret, metadata: {namespace: ns, name: login}, data: {password: b3BlbnNlc2FtZQ==}}]
lacks: [SESAME, sesame, b3BlbnNlc2FtZQ]
---
- name: in fail
  template: '{{ (getCredentialData . "login").password | toString | upper | printf "bad %s" | fail }}'
  status: 422
  contains: [the template has read a secret]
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
