# An error has the text and the line that are behind it.
- name: syntax, with a suggestion
  template: "\n\n{{ toYAML . }}"
  status: 400
  expect: {/errors/0/line: 3, /errors/0/pointer: /composition/spec/pipeline/0/input/inline/template}
  contains: ['did you mean \"toYaml\"']
- name: an action that is not closed is placed where it opens
  template: "\n{{ .a\n\n"
  status: 400
  expect: {/errors/0/line: 2}
- name: the second of several templates
  steps: [{source: Inline, inline: {templates: ["# one\n# two\n", "\n{{ until .observed }}"]}}]
  status: 422
  expect: {/errors/0/line: 2, /errors/0/pointer: /composition/spec/pipeline/0/input/inline/templates/1}
- name: inside an include
  template: |
    {{ define "a" }}
    {{ index .nothing "x" }}
    {{ end }}
    {{ include "a" . }}
  status: 422
  expect: {/code: function_failed, /errors/0/line: 2}
- name: a number of the XR where an int is needed
  spec: {count: 2}
  template: "{{ until .observed.composite.resource.spec.count }}"
  status: 422
  contains: ["needs an int, and is given an int64; convert it with int"]
- name: a failure that a slip causes
  spec: {region: eu}
  template: "{{ upper .observed.composite.resource.spec.regoin }}"
  status: 422
  contains: ["is given a missing value; regoin is missing, did you mean region?"]
- name: a hyphen in a field
  template: "{{ .observed.resources.my-name }}"
  status: 400
  contains: [read such a key with index]
- name: YAML that goes wrong after a loop
  template: |
    PART
    spec:
    {{- range 5 }}
      k{{ . }}: 1
    {{- end }}
       bad: 1
  status: 422
  expect: {/errors/0/line: 6}
  contains: ['came out as \"   bad: 1\"']
- name: YAML that a value spoils
  spec: {text: "a: b"}
  template: |
    PART
    spec:
      text: {{ $s.text }}
  status: 422
  expect: {/errors/0/line: 3}
- name: a line break that a trim has taken
  template: "---\n{{- 'a' }}"
  status: 422
  expect: {/errors/0/line: 1}
  contains: [taken the line break]
- name: an annotation that is no string
  template: "PART\n    gotemplating.fn.crossplane.io/ready: True"
  status: 422
  expect: {/errors/0/line: 2}
  contains: [quote it]
- name: a resource with no name
  template: "# first\n---\napiVersion: v1\nkind: Part"
  status: 422
  expect: {/errors/0/line: 3}
- name: a limit has its line
  template: "\n{{ until 2000000000 }}"
  status: 422
  expect: {/code: limit_exceeded, /errors/0/line: 2}
- name: a template from the environment
  request: {environment: {text: "\n{{ fail \"no\" }}"}}
  steps: [{source: Environment, environment: {key: text}}]
  status: 422
  expect: {/errors/0/line: 2, /errors/0/pointer: /composition/spec/pipeline/0/input/environment/key}
- name: a server reads no folder
  steps: [{source: FileSystem, fileSystem: {dirPath: /etc}}]
  status: 400
  contains: [--template-dir]
- name: an unknown option
  steps: [{source: Inline, inline: {template: a}, options: [missingkey=eror]}]
  status: 400
  expect: {/errors/0/pointer: /composition/spec/pipeline/0/input/options/0}
- name: a computed message is shown with values
  spec: {size: 987}
  template: &tooBig '{{ fail (printf "size %v is too big" .observed.composite.resource.spec.size) }}'
  status: 422
  contains: [size 987 is too big]
- name: a summary shows only the template's own words
  path: /v1/render?trace=summary
  spec: {size: 987}
  template: *tooBig
  status: 422
  contains: ["size %v is too big"]
  lacks: [size 987]
