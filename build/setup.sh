#!/bin/sh
# Installs what is missing for one purpose, or names the command that would.
# Usage: build/setup.sh build|test|bench
# It keeps to POSIX sh, because a Mac runs it with bash 3.2.
set -eu
cd "$(dirname "$0")/.."
purpose=$1

fail() {
  echo "setup: $*" >&2
  exit 1
}

has() {
  for program; do
    command -v "$program" >/dev/null || return 1
  done
}

debian_packages() {
  missing=""
  for package; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
  done
  [ -n "$missing" ] || return 0
  echo "setup: installing$missing"
  sudo=""
  [ "$(id -u)" = 0 ] || sudo=sudo
  $sudo apt-get update -qq
  # shellcheck disable=SC2086 # each word is a package
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
}

set_up_debian() {
  debian_packages gcc pkg-config libgtk-3-dev libwebkit2gtk-4.1-dev xdg-utils
  [ "$purpose" != build ] || return 0
  debian_packages webkit2gtk-driver xvfb dbus xdotool fonts-dejavu-core python3 git procps \
    gnome-keyring shellcheck exfat-fuse exfatprogs wine wine64 gcc-mingw-w64-x86-64-win32
  [ "$purpose" != bench ] || debian_packages chromium chromium-driver jq
}

check_other_system() {
  if [ "$purpose" = bench ]; then
    has chromedriver || fail "the benchmarks need Chromium and ChromeDriver on PATH"
  elif [ "$purpose" = test ]; then
    has WebKitWebDriver Xvfb xdotool ||
      fail "the whole suite needs Linux with WebKitWebDriver, Xvfb and xdotool. Elsewhere, run: .ci/portable"
  elif [ "$(uname)" = Darwin ]; then
    xcode-select -p >/dev/null 2>&1 || fail "run: xcode-select --install"
  elif [ "$(uname)" = Linux ] && ! pkg-config --exists gtk+-3.0 webkit2gtk-4.1; then
    fail "run: sudo dnf install gcc gtk3-devel webkit2gtk4.1-devel (Fedora)," \
      "or: sudo pacman -S base-devel gtk3 webkit2gtk-4.1 (Arch)"
  fi
}

# Usage: node_at_least MAJOR MINOR
node_at_least() {
  version=$(node --version 2>/dev/null) || return 1
  version=${version#v}
  major=${version%%.*}
  minor=${version#*.}
  minor=${minor%%.*}
  [ "$major" -gt "$1" ] || { [ "$major" -eq "$1" ] && [ "$minor" -ge "$2" ]; }
}

install_node() {
  for conda in micromamba mamba conda; do
    if has $conda; then
      echo "setup: installing Node 24 in build/tools/node"
      $conda create -y -q -p "$PWD/build/tools/node" -c conda-forge nodejs=24 >/dev/null
      return
    fi
  done
  fail "Node is missing or too old. Run: nvm install 24 (or: brew install node)." \
    "With micromamba on PATH this is done for you."
}

has go || fail "Go 1.26 is needed. Run: brew install go (or: sudo snap install go --classic)"
if has apt-get; then set_up_debian; else check_other_system; fi
if [ "$purpose" = test ]; then
  node_at_least 22 19 || install_node # for Pi
else
  node_at_least 20 19 || install_node # for Vite
fi
