# The parts from which the template workloads are put together, beside the XR and the observed state of database.yaml.
zone:
  region: eu-west-1
  public: false
  tags: {team: storefront, purpose: orders, backup: daily}
  rules:
  - {port: 5432, from: 10.20.0.0/16, description: The shop's services}
  - {port: 9187, from: 10.30.4.0/24, description: The metrics collector}

pipeline:
- step: subnets
  functionRef: {name: function-go-templating}
  input:
    apiVersion: gotemplating.fn.crossplane.io/v1beta1
    kind: GoTemplate
    source: Inline
    inline:
      template: |
        {{- $xr := .observed.composite.resource }}
        {{- $parameters := $xr.spec.parameters }}
        {{- define "labels" }}
        networks.platform.example.org/network-id: {{ .spec.parameters.network.id | quote }}
        platform.example.org/owner: {{ .metadata.name | trunc 63 | trimSuffix "-" }}
        {{- end }}
        {{- $endpoints := list }}
        {{- range $i, $zone := $parameters.zones }}
        {{- $name := printf "subnet-%d" $i }}
        {{- $observed := dig "resources" $name "resource" dict $.observed }}
        {{- with dig "status" "atProvider" "endpoint" "" $observed }}
        {{- $endpoints = append $endpoints . }}
        {{- end }}
        ---
        apiVersion: net.cloud.example.org/v1beta1
        kind: Subnet
        metadata:
          annotations:
            {{ setResourceNameAnnotation $name }}
            platform.example.org/revision: {{ printf "%s/%s" $xr.metadata.uid $zone.name | sha256sum | trunc 12 | quote }}
          labels:
            {{- include "labels" $xr | nindent 4 }}
            access: {{ ternary "public" "private" $zone.public }}
        spec:
          deletionPolicy: {{ $parameters.deletionPolicy | default "Delete" }}
          providerConfigRef:
            name: {{ $parameters.account }}
          forProvider:
            region: {{ $zone.region | default $parameters.region }}
            zone: {{ $zone.name | lower }}
            range: 10.40.{{ mul $i 4 }}.0/22
            networkSelector:
              matchControllerRef: true
            {{- if $zone.public }}
            assignPublicAddress: true
            {{- end }}
            tags:
              {{- toYaml $zone.tags | nindent 6 }}
            ingress:
            {{- range $zone.rules }}
            - port: {{ .port }}
              source: {{ .from }}
              description: {{ .description | quote }}
            {{- end }}
        {{- end }}
        ---
        apiVersion: {{ $xr.apiVersion }}
        kind: {{ $xr.kind }}
        status:
          subnets: {{ len $parameters.zones }}
          endpoints: {{ $endpoints | toJson }}
- step: ready
  functionRef: {name: function-auto-ready}
