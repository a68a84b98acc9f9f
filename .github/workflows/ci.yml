name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # Debian 12 is the oldest system that the packages are for. The disk tests need mounts and loop devices.
    container:
      image: golang:1.26-bookworm
      options: --init --privileged --volume /dev:/dev
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - name: Let git read a checkout that another user owns
        run: git config --global --add safe.directory '*'
      - run: .ci/run
      - run: make package
      - uses: actions/upload-artifact@v5
        with:
          name: linux-and-windows
          path: |
            build/bin/*.deb
            build/bin/*.tar.gz
            build/bin/*.exe
          if-no-files-found: error

  desktop:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: macos-latest, platform: darwin/universal }
          - { os: windows-latest, platform: windows/amd64 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: .ci/portable
      - name: Build with the Mac's own make and shell
        if: runner.os == 'macOS'
        run: make build && build/bin/patchbay --version
      - name: Install the Wails CLI of the version in go.mod
        run: |
          module=github.com/wailsapp/wails/v2
          go install "$module/cmd/wails@$(go list -m -f '{{.Version}}' $module)"
      - run: wails build -clean -trimpath -platform ${{ matrix.platform }}
      - name: Zip the bundle
        if: runner.os == 'macOS'
        run: |
          version=$(jq -r .info.productVersion wails.json)
          ditto -c -k --keepParent build/bin/patchbay.app "build/bin/patchbay-$version-macos-universal.zip"
      - uses: actions/upload-artifact@v5
        if: runner.os == 'macOS'
        with:
          name: macos
          path: build/bin/*.zip
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [linux, desktop]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - name: Check that the tag is the version in wails.json
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .info.productVersion wails.json)"
      - uses: actions/download-artifact@v5
        with:
          path: release
          merge-multiple: true
      - name: Publish the files with their checksums
        working-directory: release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum patchbay* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes patchbay* SHA256SUMS
