#!/usr/bin/env bash
# Fails if a program written against the release's Go packages might no longer compile.
# `make compatible` installs apidiff and runs this.
set -euo pipefail
cd "$(dirname "$0")/.."

release=19b1d794ef89b762428b62432d526163fd3b2c27
# The packages under graph/ are left out: they are made of internal types, which no other module can name.
packages=(client examples migrations)
apidiff=$PWD/.tools/apidiff

# A shallow clone lacks the release.
git cat-file -e "$release^{commit}" 2>/dev/null || git fetch --quiet --depth 1 origin "$release"

released=$(mktemp -d)
trap 'rm -rf "$released"' EXIT
git archive "$release" | tar -x -C "$released"

status=0
for package in "${packages[@]}"; do
  (cd "$released" && "$apidiff" -w "$package.api" "./$package")
  breaks=$("$apidiff" -incompatible "$released/$package.api" "./$package")
  if [ -n "$breaks" ]; then
    printf 'Package %s breaks programs that were written for the release:\n%s\n' "$package" "$breaks" >&2
    status=1
  fi
done
exit $status
