version: "2"

run:
  build-tags: [e2e]

linters:
  default: standard
  enable:
  - bodyclose
  - copyloopvar
  - depguard
  - errorlint
  - gocognit
  - gocritic
  - intrange
  - misspell
  - nolintlint
  - revive
  - unconvert
  - unparam
  - usestdlibvars
  - usetesting
  - wastedassign
  settings:
    gocognit:
      min-complexity: 30
    # The layers of docs/architecture.md. Of this module, each may import only what it lists; an entry stands for
    # the packages below it too, unless it ends in $. Tests, and the packages that help them, may import anything.
    depguard:
      rules:
        base:
          list-mode: lax
          files: ["**/internal/{fault,limit,spelling,files,version}/**", "!**/?*test/*", "!$test"]
          deny: &rest [{pkg: github.com/patchbay-dev/patchbay, desc: it is not on this layer's list}]
          allow:
          - github.com/patchbay-dev/patchbay/internal/fault
        documents:
          list-mode: lax
          files: ["**/internal/document/**", "!**/?*test/*", "!$test"]
          deny: *rest
          allow:
          - github.com/patchbay-dev/patchbay/internal/fault
          - github.com/patchbay-dev/patchbay/internal/limit
          - github.com/patchbay-dev/patchbay/internal/spelling
          - github.com/patchbay-dev/patchbay/internal/document
        parts:
          list-mode: lax
          files: ["**/internal/{apispec,bind,cache,cel,fieldpath,pattern,search,stream,trace,kube/object}/**", "!**/?*test/*", "!$test"]
          deny: *rest
          allow:
          - github.com/patchbay-dev/patchbay/internal/fault
          - github.com/patchbay-dev/patchbay/internal/limit
          - github.com/patchbay-dev/patchbay/internal/spelling
          - github.com/patchbay-dev/patchbay/internal/document
          - github.com/patchbay-dev/patchbay/api
          - github.com/patchbay-dev/patchbay/internal/cel
          - github.com/patchbay-dev/patchbay/internal/fieldpath
          - github.com/patchbay-dev/patchbay/internal/pattern
          - github.com/patchbay-dev/patchbay/internal/trace
          - github.com/patchbay-dev/patchbay/internal/kube/object
          - github.com/patchbay-dev/patchbay/internal/schema/shape
        kubernetes:
          list-mode: lax
          files: ["**/internal/{kube,schema}/**", "!**/?*test/*", "!$test"]
          deny: *rest
          allow:
          - github.com/patchbay-dev/patchbay/internal/fault
          - github.com/patchbay-dev/patchbay/internal/limit
          - github.com/patchbay-dev/patchbay/internal/spelling
          - github.com/patchbay-dev/patchbay/internal/files
          - github.com/patchbay-dev/patchbay/internal/document
          - github.com/patchbay-dev/patchbay/internal/cel/metered
          - github.com/patchbay-dev/patchbay/internal/pattern
          - github.com/patchbay-dev/patchbay/internal/stream
          - github.com/patchbay-dev/patchbay/internal/kube
          - github.com/patchbay-dev/patchbay/internal/schema
        engine:
          list-mode: lax
          files: ["**/internal/engine/**", "!**/?*test/*", "!$test"]
          deny: *rest
          allow:
          - github.com/patchbay-dev/patchbay/internal/fault
          - github.com/patchbay-dev/patchbay/internal/limit
          - github.com/patchbay-dev/patchbay/internal/spelling
          - github.com/patchbay-dev/patchbay/internal/document
          - github.com/patchbay-dev/patchbay/internal/bind
          - github.com/patchbay-dev/patchbay/internal/cel
          - github.com/patchbay-dev/patchbay/internal/fieldpath
          - github.com/patchbay-dev/patchbay/internal/pattern
          - github.com/patchbay-dev/patchbay/internal/search
          - github.com/patchbay-dev/patchbay/internal/trace
          - github.com/patchbay-dev/patchbay/internal/kube$
          - github.com/patchbay-dev/patchbay/internal/kube/object
          - github.com/patchbay-dev/patchbay/internal/engine
        functions:
          list-mode: lax
          files: ["**/internal/{crossplane/pipeline,crossplane/protocol,crossplane/functions}/**", "!**/?*test/*", "!$test"]
          deny: *rest
          allow:
          - github.com/patchbay-dev/patchbay/internal/fault
          - github.com/patchbay-dev/patchbay/internal/limit
          - github.com/patchbay-dev/patchbay/internal/spelling
          - github.com/patchbay-dev/patchbay/internal/document
          - github.com/patchbay-dev/patchbay/internal/apispec
          - github.com/patchbay-dev/patchbay/internal/bind
          - github.com/patchbay-dev/patchbay/internal/cel
          - github.com/patchbay-dev/patchbay/internal/fieldpath
          - github.com/patchbay-dev/patchbay/internal/pattern
          - github.com/patchbay-dev/patchbay/internal/trace
          - github.com/patchbay-dev/patchbay/internal/kube$
          - github.com/patchbay-dev/patchbay/internal/kube/object
          - github.com/patchbay-dev/patchbay/internal/schema$
          - github.com/patchbay-dev/patchbay/internal/engine
          - github.com/patchbay-dev/patchbay/internal/crossplane/pipeline
          - github.com/patchbay-dev/patchbay/internal/crossplane/protocol
          - github.com/patchbay-dev/patchbay/internal/crossplane/functions/selection
          - github.com/patchbay-dev/patchbay/internal/crossplane/functions/gotemplate/
        clients:
          list-mode: lax
          files: ["**/internal/{crossplane/reconcile,lint,krm}/**", "!**/?*test/*", "!$test"]
          deny: *rest
          allow:
          - github.com/patchbay-dev/patchbay/internal/fault
          - github.com/patchbay-dev/patchbay/internal/limit
          - github.com/patchbay-dev/patchbay/internal/spelling
          - github.com/patchbay-dev/patchbay/internal/document
          - github.com/patchbay-dev/patchbay/internal/apispec
          - github.com/patchbay-dev/patchbay/internal/fieldpath
          - github.com/patchbay-dev/patchbay/internal/search
          - github.com/patchbay-dev/patchbay/internal/stream
          - github.com/patchbay-dev/patchbay/internal/trace
          - github.com/patchbay-dev/patchbay/internal/kube
          - github.com/patchbay-dev/patchbay/internal/schema
          - github.com/patchbay-dev/patchbay/internal/engine
          - github.com/patchbay-dev/patchbay/internal/crossplane/pipeline
          - github.com/patchbay-dev/patchbay/internal/crossplane/reconcile
          - github.com/patchbay-dev/patchbay/internal/crossplane/functions/environment
          - github.com/patchbay-dev/patchbay/internal/crossplane/functions/patchtransform
        service:
          list-mode: lax
          files: ["**/internal/service/**", "!**/?*test/*", "!$test"]
          deny: *rest
          allow:
          - github.com/patchbay-dev/patchbay/internal/fault
          - github.com/patchbay-dev/patchbay/internal/limit
          - github.com/patchbay-dev/patchbay/internal/spelling
          - github.com/patchbay-dev/patchbay/internal/document
          - github.com/patchbay-dev/patchbay/internal/apispec
          - github.com/patchbay-dev/patchbay/internal/cache
          - github.com/patchbay-dev/patchbay/internal/search
          - github.com/patchbay-dev/patchbay/internal/stream
          - github.com/patchbay-dev/patchbay/internal/trace
          - github.com/patchbay-dev/patchbay/internal/kube
          - github.com/patchbay-dev/patchbay/internal/schema
          - github.com/patchbay-dev/patchbay/internal/engine
          - github.com/patchbay-dev/patchbay/internal/crossplane
          - github.com/patchbay-dev/patchbay/internal/lint
          - github.com/patchbay-dev/patchbay/internal/krm
        projects:
          list-mode: lax
          files: ["**/internal/{preview,project}/**", "!**/?*test/*", "!$test"]
          deny: *rest
          allow:
          - github.com/patchbay-dev/patchbay/internal/fault
          - github.com/patchbay-dev/patchbay/internal/limit
          - github.com/patchbay-dev/patchbay/internal/spelling
          - github.com/patchbay-dev/patchbay/internal/files
          - github.com/patchbay-dev/patchbay/internal/document
          - github.com/patchbay-dev/patchbay/internal/fieldpath
          - github.com/patchbay-dev/patchbay/internal/stream
          - github.com/patchbay-dev/patchbay/internal/trace
          - github.com/patchbay-dev/patchbay/internal/kube/object
          - github.com/patchbay-dev/patchbay/internal/schema
          - github.com/patchbay-dev/patchbay/internal/crossplane/pipeline
          - github.com/patchbay-dev/patchbay/internal/crossplane/reconcile
          - github.com/patchbay-dev/patchbay/internal/lint
          - github.com/patchbay-dev/patchbay/internal/service
          - github.com/patchbay-dev/patchbay/internal/preview
          - github.com/patchbay-dev/patchbay/internal/project
        servers:
          list-mode: lax
          files: ["**/internal/{admission,memory,reload,telemetry}/**", "!**/?*test/*", "!$test"]
          deny: *rest
          allow:
          - github.com/patchbay-dev/patchbay/internal/fault
          - github.com/patchbay-dev/patchbay/internal/limit
          - github.com/patchbay-dev/patchbay/internal/spelling
          - github.com/patchbay-dev/patchbay/internal/version
          - github.com/patchbay-dev/patchbay/internal/document
          - github.com/patchbay-dev/patchbay/internal/cache
          - github.com/patchbay-dev/patchbay/internal/trace
        front-ends:
          list-mode: lax
          files: ["**/internal/{cli,functionserver,handlers}/**", "!**/?*test/*", "!$test"]
          deny: *rest
          allow:
          - github.com/patchbay-dev/patchbay/internal/fault
          - github.com/patchbay-dev/patchbay/internal/limit
          - github.com/patchbay-dev/patchbay/internal/spelling
          - github.com/patchbay-dev/patchbay/api
          - github.com/patchbay-dev/patchbay/examples
          - github.com/patchbay-dev/patchbay/internal/files
          - github.com/patchbay-dev/patchbay/internal/version
          - github.com/patchbay-dev/patchbay/internal/document
          - github.com/patchbay-dev/patchbay/internal/apispec
          - github.com/patchbay-dev/patchbay/internal/bind
          - github.com/patchbay-dev/patchbay/internal/stream
          - github.com/patchbay-dev/patchbay/internal/trace
          - github.com/patchbay-dev/patchbay/internal/kube/object
          - github.com/patchbay-dev/patchbay/internal/schema$
          - github.com/patchbay-dev/patchbay/internal/engine$
          - github.com/patchbay-dev/patchbay/internal/crossplane/pipeline
          - github.com/patchbay-dev/patchbay/internal/crossplane/protocol
          - github.com/patchbay-dev/patchbay/internal/crossplane/reconcile
          - github.com/patchbay-dev/patchbay/internal/crossplane/functions/remote
          - github.com/patchbay-dev/patchbay/internal/krm
          - github.com/patchbay-dev/patchbay/internal/service
          - github.com/patchbay-dev/patchbay/internal/preview
          - github.com/patchbay-dev/patchbay/internal/project
          - github.com/patchbay-dev/patchbay/internal/admission
          - github.com/patchbay-dev/patchbay/internal/telemetry
          - github.com/patchbay-dev/patchbay/internal/handlers
        in-no-layer:
          list-mode: lax
          files:
          - "**/internal/**"
          - "!**/cmd/internal/**"
          - "!**/internal/{admission,apispec,bind,cache,casetest,cel,cli,document,engine}/**"
          - "!**/internal/{fault,fieldpath,files,functionserver,handlers,krm,kube,limit,lint}/**"
          - "!**/internal/{memory,pattern,preview,project,reload,schema,search,service,spelling}/**"
          - "!**/internal/{stream,telemetry,trace,version,crossplane/functions,crossplane/pipeline,crossplane/protocol,crossplane/reconcile}/**"
          deny: [{pkg: github.com/patchbay-dev/patchbay, desc: give the new package a layer}]
        edges:
          list-mode: lax
          files:
          - "**/internal/**"
          - "!**/internal/{handlers,functionserver,telemetry,crossplane/protocol,crossplane/functions/remote}/**"
          - "!$test"
          deny:
          - {pkg: net/http, desc: only the edges know a protocol}
          - {pkg: google.golang.org/grpc, desc: only the edges know a protocol}
          - {pkg: google.golang.org/protobuf, desc: only the edges know a protocol}
          - {pkg: go.opentelemetry.io, desc: spans are built from a finished trace}
        size:
          list-mode: lax
          files: ["**/{cmd,internal}/**", "!$test"]
          deny:
          - {pkg: k8s.io/client-go, desc: use kube/builtin}
          - {pkg: k8s.io/api/, desc: use kube/builtin}
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/patchbay-dev/patchbay]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
