# The files beside a Composition that decide what it does.
args: diff old p --fail-on delete
exit: 1
files:
  old/apis/queue/composition.yaml: &composition |
    apiVersion: apiextensions.crossplane.io/v1
    kind: Composition
    metadata: {name: queue}
    spec:
      compositeTypeRef: {apiVersion: example.org/v1, kind: Queue}
      pipeline:
      - step: render
        functionRef: {name: function-go-templating}
        input: {apiVersion: gotemplating.fn.crossplane.io/v1beta1, kind: GoTemplate, source: FileSystem, fileSystem: {dirPath: /templates}}
  p/apis/queue/composition.yaml: *composition
  old/templates/a.tmpl: &template "{apiVersion: a.example.org/v1, kind: A, metadata: {annotations: { {{ setResourceNameAnnotation \"a\" }} } } }\n"
  p/templates/a.tmpl: *template
  old/chart/Chart.yaml: "version: 1"
  p/chart/Chart.yaml: "version: 2"
  old/chart/values.yaml: "{a: 1, b: 2}"
  p/chart/values.yaml: "{b: 2, a: 1} # The same."
  old/chart/templates/composition.yaml: &chart "kind: Composition\nspec: {{ .Values.a }}\n"
  p/chart/templates/composition.yaml: *chart
  old/chart/templates/service.yaml: "kind: Service"
  old/overlay/kustomization.yaml: &overlay "patches: [{path: patch.yaml}]"
  p/overlay/kustomization.yaml: *overlay
  old/overlay/patch.yaml: &patch "kind: Composition\nspec: {mode: Pipeline}\n"
  p/overlay/patch.yaml: *patch
---
- name: what differs around them passes
  exit: 0
  contains: ["no changes\n"]

- name: each version has its own templates
  args: diff old p --fail-on delete --template-dir /templates=p/templates
  edits: [[templates/a.tmpl, '"a"', '"b"']]
  contains: ["old/templates/a.tmpl:1: delete a", "p/templates/a.tmpl:1: create b"]

- name: whichever version's folder is named
  args: diff old p --fail-on delete --template-dir /templates=old/templates
  edits: [[templates/a.tmpl, '"a"', '"b"']]
  contains: ["old/templates/a.tmpl:1: delete a"]

- name: a template changes, and its folder is not named
  edits: [[templates/a.tmpl, '"a"', '"b"']]
  contains: ["leaves 1 change unchecked\n", --template-dir]

- name: a Composition changes whose folder is not named
  edits: [[apis/queue/composition.yaml, "dirPath: /templates", "dirPath: /others"]]
  contains: [renders under neither version]

- name: a Composition in a chart
  edits: [[chart/templates/composition.yaml, .a, .b]]
  contains: ["leaves 1 change unchecked\n", "p/chart/templates/composition.yaml:1: unchecked"]

- name: a Composition leaves a chart
  remove: [p/chart/templates/composition.yaml]
  contains: ["old/chart/templates/composition.yaml:1: unchecked"]

- name: the values that it reads
  edits: [[chart/values.yaml, "a: 1", "a: 3"]]
  contains: ["p/chart/values.yaml:1: unchecked"]

- name: a kustomize patch to a Composition
  edits: [[overlay/patch.yaml, Pipeline, Resources]]
  contains: ["p/overlay/patch.yaml:1: unchecked", kustomize]

- name: an embedded function's templates are run
  files:
    old/apis/queue/composition.yaml: &calling |
      apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      metadata: {name: queue}
      spec:
        compositeTypeRef: {apiVersion: example.org/v1, kind: Queue}
        pipeline: [{step: render, functionRef: {name: acme-shopqueue}}]
    p/apis/queue/composition.yaml: *calling
    old/upbound.yaml: &project "{kind: Project, spec: {repository: registry.example.org/acme/shop}}"
    p/upbound.yaml: *project
    old/functions/queue/a.gotmpl: *template
    p/functions/queue/a.gotmpl: ""
  contains: ["old/functions/queue/a.gotmpl:1: delete a"]

- name: an embedded function's program is not
  files:
    old/apis/queue/composition.yaml: *calling
    p/apis/queue/composition.yaml: *calling
    old/upbound.yaml: *project
    p/upbound.yaml: *project
    old/functions/queue/main.k: "items = [a]"
    p/functions/queue/main.k: "items = []"
  contains: ["leaves 1 change unchecked\n", the files or the package of acme-shopqueue]

- name: its notes and comments pass
  files:
    old/apis/queue/composition.yaml: *calling
    p/apis/queue/composition.yaml: *calling
    old/upbound.yaml: *project
    p/upbound.yaml: *project
    old/functions/queue/main.k: "items = [a]"
    p/functions/queue/main.k: "# One.\nitems = [a]"
    p/functions/queue/README.md: Hello
  exit: 0

- name: the source of a function, in a folder of its name
  files:
    old/apis/queue/composition.yaml: *calling
    p/apis/queue/composition.yaml: *calling
    old/acme-shopqueue/fn.go: "package a"
    p/acme-shopqueue/fn.go: "package b"
  contains: [the files or the package of acme-shopqueue]

- name: another version of an outside function
  files:
    old/apis/queue/composition.yaml: *calling
    p/apis/queue/composition.yaml: *calling
    old/f.yaml: "{apiVersion: pkg.crossplane.io/v1, kind: Function, metadata: {name: acme-shopqueue}, spec: {package: example.org/f:v1}}"
    p/f.yaml: "{apiVersion: pkg.crossplane.io/v1, kind: Function, metadata: {name: acme-shopqueue}, spec: {package: example.org/f:v2}}"
  contains: [the files or the package of acme-shopqueue]
