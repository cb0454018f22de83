# Each target installs what it needs, and rebuilds only what is out of date.
# ARGS goes to the program that run, demo or bench starts.

SHELL := /bin/bash
export PATH := $(CURDIR)/.tools/node/bin:$(PATH):/usr/sbin:$(CURDIR)/.tools/pgbouncer/bin:$(CURDIR)/.tools/cosign/bin

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
GOLANGCI_LINT_VERSION := v2.15.0
APIDIFF_VERSION := v0.0.0-20261113113407-e3970619a1a4
# As scripts/dist.sh builds, so that the two share a build cache.
GO_BUILD = CGO_ENABLED=0 go build -trimpath -ldflags '-X main.version=$(VERSION)'
BUILD_SERVER = $(GO_BUILD) -o bin/quorate-server ./cmd/server
# npm would warn at length that the code generators ask for a later Node.js than 20, on which they work.
NPM_QUIETLY := --no-audit --no-fund --loglevel=error

# The npm projects are the workspaces of package.json, and share its lock file.
NPM_PROJECTS := graphiql test/clients typescript web
NPM_INSTALLED := node_modules/.installed
CONSOLE := internal/ui/dist/console/index.html
GRAPHIQL := internal/ui/dist/graphiql/index.html
MAC_CHROME := /Applications/Google Chrome.app/Contents/MacOS/Google Chrome

sources = $(shell find $(1) \( -name node_modules -o -name test-results -o -name playwright-report \) -prune -o -type f -print)
each_npm = for project in $(NPM_PROJECTS); do (cd $$project && npm run --if-present $(1)) || exit; done

.PHONY: help run demo build runnable server cli assets test lint compatible generate dist bench soak postgres
.DELETE_ON_ERROR:

help: ## List the targets
	@sed -n 's/^\([a-z]*\):.*## /\1:/p' Makefile | awk -F: '{ printf "make %-11s %s\n", $$1, $$2 }'

run: runnable ## Start the server on its embedded database
	@exec bin/quorate-server $(ARGS)

demo: runnable ## Start the server and fill it with live work
	@exec scripts/demo.sh $(ARGS)

build: server cli ## Write bin/quorate-server and bin/quorate

test: build $(NPM_INSTALLED) ## Run every test
	@scripts/setup.sh postgres node chromium pgbouncer cosign
	go test -race -timeout 30m ./...
	cd bench && go test ./...
	@[ ! -x "$(MAC_CHROME)" ] || export QUORATE_CHROMIUM="$${QUORATE_CHROMIUM:-$(MAC_CHROME)}"; $(call each_npm,test)

lint: .tools/golangci-lint-$(GOLANGCI_LINT_VERSION) $(NPM_INSTALLED) ## Run golangci-lint, ESLint and tsc
	.tools/golangci-lint run
	cd bench && ../.tools/golangci-lint run
	@$(call each_npm,lint)

compatible: .tools/apidiff-$(APIDIFF_VERSION) ## Check the exported Go API against the release
	scripts/apidiff.sh

generate: $(NPM_INSTALLED) ## Regenerate code from the schema
	go generate ./...
	@$(call each_npm,generate)

dist: assets $(NPM_INSTALLED) ## Write release archives and the npm package to dist/
	scripts/dist.sh '$(VERSION)' dist

bench: postgres build ## Run the benchmarks
	cd bench && go run . $(ARGS)

soak: postgres build ## Run the fault tests at length
	go test ./test/faults -run TestFaults -timeout 60m -v -args -soak

postgres:
	@[ -n "$$DATABASE_URL" ] || scripts/setup.sh postgres

# The API needs no Node.js, so a failure to build the pages does not keep the server from running.
runnable: postgres cli
	@$(MAKE) --no-print-directory assets || printf '%s\n' '' \
	  'The console and GraphiQL were not built, for the reason above. The API and the command line work without them.' \
	  'To get them, install Node.js 22.12 or later from https://nodejs.org, and run make again.' '' >&2
	$(BUILD_SERVER)

server: assets
	$(BUILD_SERVER)

cli:
	$(GO_BUILD) -o bin/quorate ./cmd/quorate

assets: $(CONSOLE) $(GRAPHIQL)

$(CONSOLE): $(NPM_INSTALLED) $(call sources,web examples)
	@scripts/setup.sh node
	cd web && npm run build

$(GRAPHIQL): $(NPM_INSTALLED) $(call sources,graphiql examples)
	@scripts/setup.sh node
	cd graphiql && npm run build

# Both commands follow the lock file; the first keeps what is already in place.
$(NPM_INSTALLED): package-lock.json
	@scripts/setup.sh node
	if [ -d node_modules ]; then npm install --no-save $(NPM_QUIETLY); else npm ci $(NPM_QUIETLY); fi
	@touch $@

.tools/golangci-lint-$(GOLANGCI_LINT_VERSION):
	GOBIN='$(CURDIR)/.tools' go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)
	@touch $@

.tools/apidiff-$(APIDIFF_VERSION):
	GOBIN='$(CURDIR)/.tools' go install golang.org/x/exp/cmd/apidiff@$(APIDIFF_VERSION)
	@touch $@
