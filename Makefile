# This file keeps to what macOS ships: make 3.81, bash 3.2 and BSD tools.
# Paths in rules are relative, because make cannot take a space in one.
TOOLS := build/tools
export PATH := $(CURDIR)/$(TOOLS)/node/bin:$(PATH)
SHELL := /bin/bash

SYSTEM := $(shell uname)
ARCH = $(shell go env GOARCH)
VERSION := $(shell sed -n 's/.*"productVersion": "\([^"]*\)".*/\1/p' wails.json)
AS_ROOT = $(if $(filter 0,$(shell id -u)),,sudo)
PREFIX ?= $(HOME)/.local
TREE := build/bin/tree

WINDOW_TAGS := desktop,production,webkit2_41
GO_BUILD := go build -trimpath -ldflags '-s -w'
GO_INSTALL := GOBIN="$(CURDIR)/$(TOOLS)" go install
FOR_WINDOWS := GOOS=windows GOARCH=amd64 CGO_ENABLED=0
GO_SOURCE := go.mod wails.json $(wildcard *.go) $(shell find backend -type f ! -name '*_test.go')
PAGE_SOURCE := $(shell find frontend/src -type f ! -name '*.test.ts') \
	frontend/index.html frontend/vite.config.ts frontend/static-icons.ts build/patchbay.svg

LINTER := $(TOOLS)/golangci-lint-v2.13.2
PACKAGER := $(TOOLS)/nfpm-v2.47.0
WINRES := $(TOOLS)/go-winres-v0.3.3
ACTIONLINT := $(TOOLS)/actionlint-v1.7.12
PEERS := tests/peers/node_modules/.package-lock.json

ifeq ($(SYSTEM),Darwin)
export CGO_LDFLAGS += -framework UniformTypeIdentifiers
endif

.DELETE_ON_ERROR:
.PHONY: run build package install screenshots lint check setup-build setup-test
.PHONY: test test-go test-disks test-page test-window test-dev test-install test-windows

run: build
	build/bin/patchbay $(ARGS)

build: build/bin/patchbay build/bin/patchbay-cli

package: $(TREE) $(PACKAGER) build/bin/patchbay.exe build/bin/patchbay-cli.exe
	@[ $(SYSTEM) = Linux ] || { echo "make package needs Linux. On a Mac, wails build makes the bundle."; exit 1; }
	VERSION=$(VERSION) ARCH=$(ARCH) $(PACKAGER) package --config build/nfpm.yaml --packager deb --target build/bin/
	tar -czf build/bin/patchbay-$(VERSION)-linux-$(ARCH).tar.gz -C $(TREE) \
		--owner=0 --group=0 --transform 's,^\.,patchbay-$(VERSION),' .

# The launcher gets the full path, since a desktop's PATH may lack the user's bin folder.
install: $(TREE)
	mkdir -p "$(PREFIX)/bin"
	rm -f "$(PREFIX)/bin/patchbay" "$(PREFIX)/bin/patchbay-cli"
	cp -R $(TREE)/. "$(PREFIX)"
	sed 's,^Exec=patchbay,Exec="$(PREFIX)/bin/patchbay",' build/patchbay.desktop \
		>"$(PREFIX)/share/applications/patchbay.desktop"

screenshots: build $(TOOLS)/automation.so $(TOOLS)/fakeserver $(PEERS)
	cd frontend && node e2e/screenshots.js $(ARGS)

test: test-go test-disks test-page test-window test-dev test-install test-windows

test-go: build/bin/patchbay-cli $(PEERS)
	go test -race ./...

# These tests mount disks and act as other users. Their mounts are seen by nothing else, and go when they end.
test-disks: build/bin/patchbay-cli | setup-test
	go test -count=1 -tags disks -exec '$(AS_ROOT) unshare --mount' ./tests/disks

test-page: frontend/wailsjs/go/models.ts frontend/node_modules/.package-lock.json
	cd frontend && npx vitest run --project unit $(ARGS)

test-window: build $(TOOLS)/automation.so $(TOOLS)/fakeserver $(PEERS)
	cd frontend && npx vitest run --project window --exclude '**/{dev,install}.test.js' $(ARGS)

test-dev: build $(TOOLS)/patchbay-dev $(TOOLS)/automation.so $(TOOLS)/fakeserver $(PEERS)
	cd frontend && npx vitest run --project window e2e/dev.test.js

test-install: package $(TOOLS)/automation.so $(PEERS)
	cd frontend && npx vitest run --project window install

WINE_TOOLS := $(addprefix $(TOOLS)/,fakeserver.exe standin.exe standin-windowed.exe)
WINE_PREFIX := $(TOOLS)/wine
WINE_ENV := WINEPREFIX="$(CURDIR)/$(WINE_PREFIX)" HOME="$(CURDIR)/$(WINE_PREFIX)/home" WINEDEBUG=-all DISPLAY=
WINE_RANDOM := $(WINE_PREFIX)/drive_c/windows/system32/bcryptprimitives.dll

test-windows: build/bin/patchbay-cli.exe $(WINE_TOOLS) $(WINE_RANDOM)
	go test -count=1 -tags wine ./tests/windows $(ARGS)

# A Wine prefix without .NET, a browser or menu entries, and with the one function that Go needs and Wine 8 lacks.
$(WINE_RANDOM): tests/windows/testdata/random.c | setup-test
	mkdir -p $(WINE_PREFIX)/home
	$(WINE_ENV) WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' wineboot --init
	$(WINE_ENV) wineserver --wait
	x86_64-w64-mingw32-gcc -shared -Wall -Werror -o $@ $< -ladvapi32

$(TOOLS)/fakeserver.exe: $(wildcard tests/fakeserver/*.go)
	$(FOR_WINDOWS) $(GO_BUILD) -o $@ ./tests/fakeserver

$(TOOLS)/standin.exe: tests/windows/standin/main.go $(GO_SOURCE)
	$(FOR_WINDOWS) $(GO_BUILD) -o $@ ./tests/windows/standin

$(TOOLS)/standin-windowed.exe: tests/windows/standin/main.go $(GO_SOURCE)
	$(FOR_WINDOWS) go build -trimpath -ldflags '-s -w -H windowsgui' -o $@ ./tests/windows/standin

BENCH_TOOLS := $(addprefix $(TOOLS)/,automation.so probe.so fakeserver barelist emptywindow)

.PHONY: bench
bench: build $(BENCH_TOOLS) $(PEERS) tests/bench/inspector/node_modules/.package-lock.json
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

lint: $(LINTER) $(ACTIONLINT) frontend/dist/index.html | setup-test
	go test -count=1 -run TestLayering ./tests/repository
	$(ACTIONLINT) .github/workflows/*.yml
	shellcheck build/setup.sh .ci/*
	$(LINTER) run --build-tags $(WINDOW_TAGS),soak,disks,wine
	cd frontend && npm run --silent lint

check: frontend/wailsjs/go/models.ts frontend/node_modules/.package-lock.json
	go build ./...
	$(FOR_WINDOWS) go vet -trimpath -tags $(WINDOW_TAGS) . ./backend/... ./tests/windows/standin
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
	for font in inter jetbrains-mono; do \
		cp frontend/node_modules/@fontsource-variable/$$font/LICENSE $@/share/doc/patchbay/$$font.license || exit; \
	done
	build/bin/patchbay-cli completion bash >$@/share/bash-completion/completions/patchbay
	build/bin/patchbay-cli completion zsh >$@/share/zsh/vendor-completions/_patchbay
	build/bin/patchbay-cli completion fish >$@/share/fish/vendor_completions.d/patchbay.fish

build/bin/patchbay: $(GO_SOURCE) frontend/dist/index.html | setup-build
	$(GO_BUILD) -tags $(WINDOW_TAGS) -o $@ .

build/bin/patchbay-cli: $(GO_SOURCE)
	CGO_ENABLED=0 $(GO_BUILD) -o $@ .

# Wails takes the window's icon from resource 3 of the Windows executable.
build/bin/patchbay.exe: $(GO_SOURCE) frontend/dist/index.html build/winres.json $(WINRES)
	$(FOR_WINDOWS) go build -trimpath -ldflags '-s -w -H windowsgui' -tags $(WINDOW_TAGS) -o $@ .
	$(WINRES) patch --in build/winres.json --no-backup --product-version $(VERSION) --file-version $(VERSION) $@

build/bin/patchbay-cli.exe: $(GO_SOURCE)
	$(FOR_WINDOWS) $(GO_BUILD) -o $@ .

frontend/dist/index.html: $(PAGE_SOURCE) frontend/wailsjs/go/models.ts frontend/node_modules/.package-lock.json
	cd frontend && npm run --silent build -- --logLevel warn

frontend/wailsjs/go/models.ts: $(GO_SOURCE) | setup-build
	tsoutputtype=interfaces CGO_ENABLED=0 go run -trimpath -tags bindings . >/dev/null

frontend/node_modules/.package-lock.json: frontend/package-lock.json | setup-build
	cd frontend && npm ci --loglevel error

$(PEERS): tests/peers/package-lock.json | setup-test
	cd tests/peers && npm ci --loglevel error

$(TOOLS)/automation.so: frontend/e2e/support/automation.c | setup-test
	mkdir -p $(TOOLS) && gcc -shared -fPIC -Wall -Werror -o $@ $< $$(pkg-config --cflags --libs webkit2gtk-4.1)

# The build that `wails dev` makes, with one more bound method, which panics.
$(TOOLS)/patchbay-dev: $(GO_SOURCE) $(wildcard tests/overlay/*) frontend/dist/index.html | setup-build
	$(GO_BUILD) -tags dev,webkit2_41 -overlay tests/overlay/overlay.json -o $@ .

$(TOOLS)/fakeserver: $(wildcard tests/fakeserver/*.go)
	CGO_ENABLED=0 $(GO_BUILD) -o $@ ./tests/fakeserver

$(PACKAGER):
	$(GO_INSTALL) github.com/goreleaser/nfpm/v2/cmd/nfpm@$(subst nfpm-,,$(@F))
	mv $(TOOLS)/nfpm $@

$(WINRES):
	$(GO_INSTALL) github.com/tc-hib/go-winres@$(subst go-winres-,,$(@F))
	mv $(TOOLS)/go-winres $@

$(ACTIONLINT):
	$(GO_INSTALL) github.com/rhysd/actionlint/cmd/actionlint@$(subst actionlint-,,$(@F))
	mv $(TOOLS)/actionlint $@

$(LINTER):
	$(GO_INSTALL) github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(subst golangci-lint-,,$(@F))
	mv $(TOOLS)/golangci-lint $@

FUZZ_TIME ?= 10s
FUZZ_TARGETS := jsonedit:FuzzEdit pi:FuzzValues pi:FuzzPatterns importer:FuzzPaste importer:FuzzImport

.PHONY: soak
soak: $(PEERS)
	go test -race -tags soak -count=1 -timeout 20m ./tests/faults
	for target in $(FUZZ_TARGETS); do \
		go test -run '^$$' -fuzz "^$${target#*:}$$" -fuzztime $(FUZZ_TIME) ./backend/$${target%:*} || exit; \
	done
