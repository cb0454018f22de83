#!/usr/bin/env bash
# Installs each named program that is missing: postgres, node, chromium, pgbouncer.
# It tries apt, Homebrew and micromamba in turn. The Makefile puts .tools/ on PATH.
set -euo pipefail
cd "$(dirname "$0")/.."

has() { command -v "$1" >/dev/null; }

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else has sudo && sudo "$@"; fi
}

# with_apt PACKAGE [OLDEST] installs a package, unless the distribution's version is too old.
with_apt() {
  has apt-get && as_root apt-get update -qq || return
  local offered
  offered=$(LC_ALL=C apt-cache policy "$1" | awk '/Candidate: [0-9]/ { print $2 }')
  [ -n "$offered" ] && dpkg --compare-versions "$offered" ge "${2:-0}" &&
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$1"
}

with_brew() { has brew && brew install "$@"; }

# with_micromamba FOLDER PACKAGE
with_micromamba() { has micromamba && micromamba create -y -q -p "$1" -c conda-forge "$2"; }

# The flags are the Makefile's, so that nothing is compiled twice.
found_postgres() {
  CGO_ENABLED=0 go build -trimpath -o .tools/ ./scripts/findpostgres || exit
  .tools/findpostgres >/dev/null 2>&1
}

install_postgres() {
  if [ -n "${QUORATE_PG_BIN:-}" ]; then
    .tools/findpostgres # says what is wrong with the setting
    return
  fi
  # Under root, PostgreSQL runs as another user, who cannot enter root's home.
  local folder=$HOME/.local/share/quorate-postgresql
  [ "$(id -u)" != 0 ] || folder=/opt/quorate-postgresql
  with_apt postgresql 15 || with_brew postgresql@18 || with_micromamba "$folder" postgresql=18
}

found_node() {
  has npm && node -e 'const [a, b] = process.versions.node.split(".").map(Number); process.exit(a * 1000 + b < 20019 ? 1 : 0)'
}

install_node() {
  { with_apt nodejs 20.19 && with_apt npm; } || with_brew node || with_micromamba "$PWD/.tools/node" nodejs=22
}

found_chromium() {
  [ -n "${QUORATE_CHROMIUM:-}" ] || has chromium || has chromium-browser || has google-chrome || [ -d "/Applications/Google Chrome.app" ]
}

install_chromium() { with_apt chromium || with_apt chromium-browser || with_brew --cask google-chrome; }

found_pgbouncer() { has pgbouncer; }

install_pgbouncer() { with_apt pgbouncer || with_brew pgbouncer || with_micromamba "$PWD/.tools/pgbouncer" pgbouncer; }

describe() {
  case $1 in
    postgres) echo "PostgreSQL 15 or later" ;;
    node) echo "Node.js 20.19 or later, with npm" ;;
    chromium) echo "Chromium or Google Chrome" ;;
    pgbouncer) echo "PgBouncer" ;;
    *) echo "usage: $0 [postgres] [node] [chromium] [pgbouncer]" >&2 && return 2 ;;
  esac
}

for program in "$@"; do
  description=$(describe "$program")
  "found_$program" && continue
  echo "Installing $description."
  if ! { "install_$program" && hash -r && "found_$program"; }; then
    echo "Could not install $description with apt, Homebrew or micromamba. Install it yourself, and run make again." >&2
    exit 1
  fi
done
