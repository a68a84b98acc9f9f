TOOLS := $(CURDIR)/build/tools
export PATH := $(TOOLS)/node/bin:$(PATH)
SHELL := /bin/bash

WINDOW_TAGS := desktop,production,webkit2_41
GO_BUILD := go build -trimpath -ldflags '-s -w'
LINTER := $(TOOLS)/golangci-lint-v2.13.2
PACKAGER := $(TOOLS)/nfpm-v2.47.0
WINRES := $(TOOLS)/go-winres-v0.3.3
VERSION := $(shell sed -n 's/^const Number = "\(.*\)"/\1/p' backend/version/version.go)
ARCH = $(shell go env GOARCH)
PREFIX ?= $(HOME)/.local
TREE := build/bin/tree
GO_SOURCE := go.mod $(wildcard *.go) $(shell find backend -type f ! -name '*_test.go')
PAGE_SOURCE := $(shell find frontend/src -type f ! -name '*.test.ts') frontend/index.html frontend/vite.config.ts build/patchbay.svg

ifeq ($(shell uname),Darwin)
export CGO_LDFLAGS += -framework UniformTypeIdentifiers
endif

.DELETE_ON_ERROR:
.PHONY: run build package install screenshots test test-go test-page test-window test-install lint check setup-build setup-test

run: build
	build/bin/patchbay $(ARGS)

build: build/bin/patchbay build/bin/patchbay-cli

# Wails takes the window's icon from resource 3 of the Windows executable.
package: $(TREE) $(PACKAGER) $(WINRES)
	VERSION=$(VERSION) ARCH=$(ARCH) $(PACKAGER) package --config build/nfpm.yaml --packager deb --target build/bin/
	tar -czf build/bin/patchbay-$(VERSION)-linux-$(ARCH).tar.gz -C $(TREE) --owner=0 --group=0 --transform 's,^\.,patchbay-$(VERSION),' .
	GOOS=windows GOARCH=amd64 CGO_ENABLED=0 go build -trimpath -ldflags '-s -w -H windowsgui' -tags $(WINDOW_TAGS) -o build/bin/patchbay.exe .
	$(WINRES) patch --in build/winres.json --no-backup --product-version $(VERSION) --file-version $(VERSION) build/bin/patchbay.exe
	GOOS=windows GOARCH=amd64 CGO_ENABLED=0 $(GO_BUILD) -o build/bin/patchbay-cli.exe .

# The launcher gets the full path, since a desktop's PATH may lack the user's bin folder.
install: $(TREE)
	mkdir -p "$(PREFIX)/bin" && rm -f "$(PREFIX)/bin/patchbay" "$(PREFIX)/bin/patchbay-cli" && cp -R $(TREE)/. "$(PREFIX)"
	sed 's,^Exec=patchbay,Exec="$(PREFIX)/bin/patchbay",' build/patchbay.desktop >"$(PREFIX)/share/applications/patchbay.desktop"

screenshots: build $(TOOLS)/automation.so $(TOOLS)/fakeserver tests/peers/node_modules/.package-lock.json
	cd frontend && node e2e/screenshots.js $(ARGS)

test: test-go test-page test-window test-install

test-go: build/bin/patchbay-cli tests/peers/node_modules/.package-lock.json
	go test -race ./...

test-page: frontend/wailsjs/go/models.ts frontend/node_modules/.package-lock.json
	cd frontend && npx vitest run --project unit $(ARGS)

test-window: build $(TOOLS)/automation.so $(TOOLS)/fakeserver tests/peers/node_modules/.package-lock.json
	cd frontend && npx vitest run --project window --exclude '**/install.*' $(ARGS)

test-install: package $(TOOLS)/automation.so tests/peers/node_modules/.package-lock.json
	cd frontend && npx vitest run --project window install

BENCH_TOOLS := $(addprefix $(TOOLS)/,automation.so probe.so fakeserver barelist emptywindow)

.PHONY: bench
bench: build $(BENCH_TOOLS) tests/peers/node_modules/.package-lock.json tests/bench/inspector/node_modules/.package-lock.json
	@build/setup.sh bench
	@node frontend/bench/main.js $(ARGS)

tests/bench/inspector/node_modules/.package-lock.json: tests/bench/inspector/package-lock.json | setup-test
	cd tests/bench/inspector && npm ci --loglevel error

$(TOOLS)/probe.so: frontend/bench/probe.c | setup-test
	mkdir -p $(TOOLS) && gcc -shared -fPIC -Wall -Werror -o $@ $< $$(pkg-config --cflags --libs webkit2gtk-4.1)

$(TOOLS)/barelist: tests/bench/barelist/main.go
	CGO_ENABLED=0 $(GO_BUILD) -o $@ ./tests/bench/barelist

$(TOOLS)/emptywindow: tests/bench/emptywindow/main.go go.mod | setup-build
	$(GO_BUILD) -tags $(WINDOW_TAGS) -o $@ ./tests/bench/emptywindow

lint: $(LINTER) frontend/dist/index.html
	$(LINTER) run --build-tags $(WINDOW_TAGS),soak
	cd frontend && npm run --silent lint

check: frontend/wailsjs/go/models.ts frontend/node_modules/.package-lock.json
	go build ./...
	GOOS=windows CGO_ENABLED=0 go vet -trimpath -tags $(WINDOW_TAGS) . ./backend/...
	GOOS=darwin CGO_ENABLED=0 go vet -trimpath -tags bindings . ./backend/...
	cd frontend && npm run --silent check

setup-build setup-test:
	@build/setup.sh $(@:setup-%=%)

# What is installed, laid out as under /usr.
$(TREE): build/bin/patchbay build/bin/patchbay-cli build/patchbay.desktop build/patchbay.svg LICENSE
	rm -rf $@ && mkdir -p $@/bin $@/share/{applications,doc/patchbay,icons/hicolor/{scalable,512x512}/apps}
	mkdir -p $@/share/{bash-completion/completions,zsh/vendor-completions,fish/vendor_completions.d}
	cp build/bin/patchbay build/bin/patchbay-cli $@/bin
	cp build/patchbay.desktop $@/share/applications
	cp build/patchbay.svg $@/share/icons/hicolor/scalable/apps
	cp build/appicon.png $@/share/icons/hicolor/512x512/apps/patchbay.png
	cp LICENSE $@/share/doc/patchbay/copyright
	build/bin/patchbay-cli completion bash >$@/share/bash-completion/completions/patchbay
	build/bin/patchbay-cli completion zsh >$@/share/zsh/vendor-completions/_patchbay
	build/bin/patchbay-cli completion fish >$@/share/fish/vendor_completions.d/patchbay.fish

build/bin/patchbay: $(GO_SOURCE) frontend/dist/index.html | setup-build
	$(GO_BUILD) -tags $(WINDOW_TAGS) -o $@ .

build/bin/patchbay-cli: $(GO_SOURCE)
	CGO_ENABLED=0 $(GO_BUILD) -o $@ .

frontend/dist/index.html: $(PAGE_SOURCE) frontend/wailsjs/go/models.ts frontend/node_modules/.package-lock.json
	cd frontend && npm run --silent build -- --logLevel warn

frontend/wailsjs/go/models.ts: $(GO_SOURCE) | setup-build
	tsoutputtype=interfaces CGO_ENABLED=0 go run -trimpath -tags bindings . >/dev/null

frontend/node_modules/.package-lock.json: frontend/package-lock.json | setup-build
	cd frontend && npm ci --loglevel error

tests/peers/node_modules/.package-lock.json: tests/peers/package-lock.json | setup-test
	cd tests/peers && npm ci --loglevel error

$(TOOLS)/automation.so: frontend/e2e/support/automation.c | setup-test
	mkdir -p $(TOOLS) && gcc -shared -fPIC -Wall -Werror -o $@ $< $$(pkg-config --cflags --libs webkit2gtk-4.1)

$(TOOLS)/fakeserver: $(wildcard tests/fakeserver/*.go)
	CGO_ENABLED=0 $(GO_BUILD) -o $@ ./tests/fakeserver

$(PACKAGER):
	GOBIN=$(TOOLS) go install github.com/goreleaser/nfpm/v2/cmd/nfpm@$(subst nfpm-,,$(@F))
	mv $(TOOLS)/nfpm $@

$(WINRES):
	GOBIN=$(TOOLS) go install github.com/tc-hib/go-winres@$(subst go-winres-,,$(@F))
	mv $(TOOLS)/go-winres $@

$(LINTER):
	GOBIN=$(TOOLS) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(subst golangci-lint-,,$(@F))
	mv $(TOOLS)/golangci-lint $@

FUZZ_TIME ?= 10s
FUZZ_TARGETS := jsonedit:FuzzEdit pi:FuzzValues pi:FuzzPatterns importer:FuzzPaste importer:FuzzImport

.PHONY: soak
soak: tests/peers/node_modules/.package-lock.json
	go test -race -tags soak -count=1 -timeout 20m ./tests/faults
	for target in $(FUZZ_TARGETS); do \
		go test -run '^$$' -fuzz "^$${target#*:}$$" -fuzztime $(FUZZ_TIME) ./backend/$${target%:*} || exit; \
	done
