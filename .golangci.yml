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
    # the packages below it too, unless it ends in $. The front ends may import any of them, and so may tests.
    depguard:
      rules:
        base:
          list-mode: lax
          files: ["**/internal/{fault,limit,version}/**", "!**/?*test/*", "!$test"]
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
          - github.com/patchbay-dev/patchbay/internal/document
        parts:
          list-mode: lax
          files: ["**/internal/{request,fieldpath}/**", "!**/?*test/*", "!$test"]
          deny: *rest
          allow:
          - github.com/patchbay-dev/patchbay/internal/fault
          - github.com/patchbay-dev/patchbay/internal/limit
          - github.com/patchbay-dev/patchbay/internal/document
          - github.com/patchbay-dev/patchbay/api
          - github.com/patchbay-dev/patchbay/internal/request
        traces:
          list-mode: lax
          files: ["**/internal/trace/**", "!**/?*test/*", "!$test"]
          deny: *rest
          allow:
          - github.com/patchbay-dev/patchbay/internal/fault
          - github.com/patchbay-dev/patchbay/internal/limit
          - github.com/patchbay-dev/patchbay/internal/document
          - github.com/patchbay-dev/patchbay/internal/fieldpath
          - github.com/patchbay-dev/patchbay/internal/trace
        expressions:
          list-mode: lax
          files: ["**/internal/expr/**", "!**/?*test/*", "!$test"]
          deny: *rest
          allow:
          - github.com/patchbay-dev/patchbay/internal/fault
          - github.com/patchbay-dev/patchbay/internal/limit
          - github.com/patchbay-dev/patchbay/internal/document
          - github.com/patchbay-dev/patchbay/internal/trace
          - github.com/patchbay-dev/patchbay/internal/expr
        kubernetes:
          list-mode: lax
          files: ["**/internal/kube/**", "!**/?*test/*", "!$test"]
          deny: *rest
          allow:
          - github.com/patchbay-dev/patchbay/internal/fault
          - github.com/patchbay-dev/patchbay/internal/limit
          - github.com/patchbay-dev/patchbay/internal/document
          - github.com/patchbay-dev/patchbay/internal/kube
        schemas:
          list-mode: lax
          files: ["**/internal/schema/**", "!**/?*test/*", "!$test"]
          deny: *rest
          allow:
          - github.com/patchbay-dev/patchbay/internal/fault
          - github.com/patchbay-dev/patchbay/internal/limit
          - github.com/patchbay-dev/patchbay/internal/document
          - github.com/patchbay-dev/patchbay/internal/expr
          - github.com/patchbay-dev/patchbay/internal/trace/secret
          - github.com/patchbay-dev/patchbay/internal/kube
          - github.com/patchbay-dev/patchbay/internal/schema
        engine:
          list-mode: lax
          files: ["**/internal/engine/**", "!**/?*test/*", "!$test"]
          deny: *rest
          allow:
          - github.com/patchbay-dev/patchbay/internal/fault
          - github.com/patchbay-dev/patchbay/internal/limit
          - github.com/patchbay-dev/patchbay/internal/document
          - github.com/patchbay-dev/patchbay/internal/request
          - github.com/patchbay-dev/patchbay/internal/expr
          - github.com/patchbay-dev/patchbay/internal/fieldpath
          - github.com/patchbay-dev/patchbay/internal/trace
          - github.com/patchbay-dev/patchbay/internal/kube$
          - github.com/patchbay-dev/patchbay/internal/kube/object
          - github.com/patchbay-dev/patchbay/internal/schema/shape
          - github.com/patchbay-dev/patchbay/internal/engine
        runners:
          list-mode: lax
          files: ["**/internal/{patch,crossplane}/**", "!**/?*test/*", "!$test"]
          deny: *rest
          allow:
          - github.com/patchbay-dev/patchbay/internal/fault
          - github.com/patchbay-dev/patchbay/internal/limit
          - github.com/patchbay-dev/patchbay/internal/document
          - github.com/patchbay-dev/patchbay/internal/request
          - github.com/patchbay-dev/patchbay/internal/expr
          - github.com/patchbay-dev/patchbay/internal/fieldpath
          - github.com/patchbay-dev/patchbay/internal/trace
          - github.com/patchbay-dev/patchbay/internal/kube
          - github.com/patchbay-dev/patchbay/internal/schema
          - github.com/patchbay-dev/patchbay/internal/engine
          - github.com/patchbay-dev/patchbay/internal/patch
          - github.com/patchbay-dev/patchbay/internal/crossplane
        clients:
          list-mode: lax
          files: ["**/internal/{krm,lint}/**", "!**/?*test/*", "!$test"]
          deny: *rest
          allow:
          - github.com/patchbay-dev/patchbay/internal/fault
          - github.com/patchbay-dev/patchbay/internal/limit
          - github.com/patchbay-dev/patchbay/internal/document
          - github.com/patchbay-dev/patchbay/internal/request
          - github.com/patchbay-dev/patchbay/internal/expr
          - github.com/patchbay-dev/patchbay/internal/fieldpath
          - github.com/patchbay-dev/patchbay/internal/trace
          - github.com/patchbay-dev/patchbay/internal/kube
          - github.com/patchbay-dev/patchbay/internal/schema
          - github.com/patchbay-dev/patchbay/internal/engine
          - github.com/patchbay-dev/patchbay/internal/patch
          - github.com/patchbay-dev/patchbay/internal/crossplane
        service:
          list-mode: lax
          files: ["**/internal/service/**", "!**/?*test/*", "!$test"]
          deny: *rest
          allow:
          - github.com/patchbay-dev/patchbay/internal/fault
          - github.com/patchbay-dev/patchbay/internal/limit
          - github.com/patchbay-dev/patchbay/internal/document
          - github.com/patchbay-dev/patchbay/internal/request
          - github.com/patchbay-dev/patchbay/internal/expr
          - github.com/patchbay-dev/patchbay/internal/fieldpath
          - github.com/patchbay-dev/patchbay/internal/trace
          - github.com/patchbay-dev/patchbay/internal/kube
          - github.com/patchbay-dev/patchbay/internal/schema
          - github.com/patchbay-dev/patchbay/internal/engine
          - github.com/patchbay-dev/patchbay/internal/patch
          - github.com/patchbay-dev/patchbay/internal/crossplane
          - github.com/patchbay-dev/patchbay/internal/krm
          - github.com/patchbay-dev/patchbay/internal/lint
          - github.com/patchbay-dev/patchbay/internal/service
        workspace:
          list-mode: lax
          files: ["**/internal/workspace/**", "!**/?*test/*", "!$test"]
          deny: *rest
          allow:
          - github.com/patchbay-dev/patchbay/internal/fault
          - github.com/patchbay-dev/patchbay/internal/limit
          - github.com/patchbay-dev/patchbay/internal/document
          - github.com/patchbay-dev/patchbay/internal/request
          - github.com/patchbay-dev/patchbay/internal/expr
          - github.com/patchbay-dev/patchbay/internal/fieldpath
          - github.com/patchbay-dev/patchbay/internal/trace
          - github.com/patchbay-dev/patchbay/internal/kube
          - github.com/patchbay-dev/patchbay/internal/schema
          - github.com/patchbay-dev/patchbay/internal/engine
          - github.com/patchbay-dev/patchbay/internal/patch
          - github.com/patchbay-dev/patchbay/internal/service
          - github.com/patchbay-dev/patchbay/internal/workspace
        projects:
          list-mode: lax
          files: ["**/internal/project/**", "!**/?*test/*", "!$test"]
          deny: *rest
          allow:
          - github.com/patchbay-dev/patchbay/internal/fault
          - github.com/patchbay-dev/patchbay/internal/limit
          - github.com/patchbay-dev/patchbay/internal/document
          - github.com/patchbay-dev/patchbay/internal/request
          - github.com/patchbay-dev/patchbay/internal/expr
          - github.com/patchbay-dev/patchbay/internal/fieldpath
          - github.com/patchbay-dev/patchbay/internal/trace
          - github.com/patchbay-dev/patchbay/internal/kube
          - github.com/patchbay-dev/patchbay/internal/schema
          - github.com/patchbay-dev/patchbay/internal/engine
          - github.com/patchbay-dev/patchbay/internal/patch
          - github.com/patchbay-dev/patchbay/internal/crossplane
          - github.com/patchbay-dev/patchbay/internal/lint
          - github.com/patchbay-dev/patchbay/internal/service
          - github.com/patchbay-dev/patchbay/internal/workspace
          - github.com/patchbay-dev/patchbay/internal/project
        servers:
          list-mode: lax
          files: ["**/internal/{daemon,telemetry}/**", "!**/?*test/*", "!$test"]
          deny: *rest
          allow:
          - github.com/patchbay-dev/patchbay/internal/fault
          - github.com/patchbay-dev/patchbay/internal/limit
          - github.com/patchbay-dev/patchbay/internal/document
          - github.com/patchbay-dev/patchbay/internal/version
          - github.com/patchbay-dev/patchbay/internal/request
          - github.com/patchbay-dev/patchbay/internal/trace
          - github.com/patchbay-dev/patchbay/internal/service/cache
          - github.com/patchbay-dev/patchbay/internal/telemetry
          - github.com/patchbay-dev/patchbay/internal/daemon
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
