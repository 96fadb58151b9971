VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
BIN ?= bin
DIST ?= dist
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
ARCHES ?= $(shell go env GOARCH)
FUZZTIME ?= 5m

LDFLAGS = -s -w -X github.com/patchbay-dev/patchbay/internal/version.release=$(VERSION)
EXE = $(shell go env GOEXE)

.PHONY: build test race e2e lint fuzz bench soak dist images

build: ## The three programs, static, in bin/
	CGO_ENABLED=0 go build -trimpath -ldflags '$(LDFLAGS)' -o $(BIN)/patchbay-server$(EXE) ./cmd/server
	CGO_ENABLED=0 go build -trimpath -ldflags '$(LDFLAGS)' -o $(BIN)/patchbay$(EXE) ./cmd/patchbay
	CGO_ENABLED=0 go build -trimpath -ldflags '$(LDFLAGS)' -o $(BIN)/patchbay-function$(EXE) ./cmd/function

test: ## The tests that need only Go
	go test ./...
	go test -C deployments/images .

race: ## The same under the race detector
	go test -race -short ./...

e2e: ## The tests that need other programs on PATH; .ci/run lists them
	go test -C e2e -tags e2e -count 1 -timeout 15m .

lint: ## golangci-lint on every module, and actionlint on the workflow
	golangci-lint run
	cd e2e && golangci-lint run
	cd e2e/otlpreceiver && golangci-lint run
	cd examples/client && go generate && golangci-lint run
	cd deployments/images && golangci-lint run
	actionlint .github/workflows/*.yaml

fuzz: ## Each fuzz target for FUZZTIME
	@grep -rHo --include '*_test.go' '^func Fuzz[A-Za-z]*' internal | while IFS=': ' read -r file _ target; do \
		go test "./$$(dirname $$file)" -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 1s || exit 1; \
	done

bench: build ## The server, the command and the Go package, each beside its peers
	go run ./bench speed --server $(BIN)/patchbay-server $(ARGS)
	go run ./bench edit --patchbay $(BIN)/patchbay$(EXE)
	go run ./bench library
	go run ./bench project --patchbay $(BIN)/patchbay$(EXE)
	go run ./bench function --function $(BIN)/patchbay-function $(PEERS)

soak: build ## Five minutes of mixed requests, then floods of costly ones and stalled clients
	go run ./bench soak --server $(BIN)/patchbay-server --function $(BIN)/patchbay-function $(ARGS)

dist: ## An archive for each of PLATFORMS, in dist/
	@set -e; for platform in $(PLATFORMS); do \
		name=patchbay-$(VERSION)-$${platform%/*}-$${platform#*/}; \
		rm -rf $(DIST)/$$name; \
		GOOS=$${platform%/*} GOARCH=$${platform#*/} $(MAKE) --no-print-directory build BIN=$(DIST)/$$name VERSION=$(VERSION); \
		cp -R README.md docs examples $(DIST)/$$name; \
		mkdir $(DIST)/$$name/api; cp api/openapi.yaml $(DIST)/$$name/api; \
		rm -f $(DIST)/$$name/examples/*.go; \
		case $$platform in \
			windows/*) (cd $(DIST) && rm -f $$name.zip && zip -qr $$name.zip $$name) ;; \
			*) tar -C $(DIST) -czf $(DIST)/$$name.tar.gz $$name ;; \
		esac; \
		rm -r $(DIST)/$$name; \
	done

images: ## An OCI archive of each image for each of ARCHES, in dist/. PUSH=REGISTRY/OWNER also publishes them
	@set -e; for arch in $(ARCHES); do \
		CGO_ENABLED=0 GOOS=linux GOARCH=$$arch go build -trimpath -ldflags '$(LDFLAGS)' -o $(DIST)/programs/$$arch/ ./cmd/...; \
	done
	go run -C deployments/images . --programs $(abspath $(DIST))/programs --out $(abspath $(DIST)) --version $(VERSION) --push '$(PUSH)' $(ARCHES)
	rm -r $(DIST)/programs
