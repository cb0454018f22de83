#!/usr/bin/env bash
# Installs each named program that is missing: postgres, node, chromium, pgbouncer, cosign.
# It tries apt, Homebrew and micromamba. The Makefile puts .tools/ on PATH.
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

# The versions that Vite's bundler runs on: 20 from 20.19, and all from 22.12.
found_node() {
  hash -r
  has npm && [[ $(node --version 2>/dev/null) =~ ^v([0-9]+)\.([0-9]+) ]] || return
  local version=$((BASH_REMATCH[1] * 1000 + BASH_REMATCH[2]))
  ((version >= 20019 && version < 21000 || version >= 22012))
}

# micromamba comes first, since its copy is ahead of any other on PATH and changes nothing outside the checkout.
install_node() {
  ! has node || echo "The Node.js on PATH is $(node --version)."
  { with_micromamba "$PWD/.tools/node" 'nodejs>=22.12,<23' && found_node; } ||
    { with_apt nodejs 20.19 && with_apt npm && found_node; } || with_brew node
}

found_chromium() {
  [ -n "${QUORATE_CHROMIUM:-}" ] || has chromium || has chromium-browser || has google-chrome || [ -d "/Applications/Google Chrome.app" ]
}

install_chromium() { with_apt chromium || with_apt chromium-browser || with_brew --cask google-chrome; }

found_pgbouncer() { has pgbouncer; }

install_pgbouncer() { with_apt pgbouncer || with_brew pgbouncer || with_micromamba "$PWD/.tools/pgbouncer" pgbouncer; }

found_cosign() { has cosign; }

install_cosign() { with_micromamba "$PWD/.tools/cosign" cosign || with_brew cosign || with_apt cosign; }

describe() {
  case $1 in
    postgres) echo "PostgreSQL 15 or later" ;;
    node) echo "Node.js (22.12 or later, or 20 from 20.19)" ;;
    chromium) echo "Chromium or Google Chrome" ;;
    pgbouncer) echo "PgBouncer" ;;
    cosign) echo "cosign" ;;
    *) echo "usage: $0 [postgres] [node] [chromium] [pgbouncer] [cosign]" >&2 && return 2 ;;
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
