#!/usr/bin/env bash
# dist.sh VERSION FOLDER [OS/ARCH...] writes an archive for each platform, and their checksums.
# The binaries hold whatever web assets are built; `make dist` builds them first.
set -euo pipefail
version=$1
mkdir -p "$2"
out=$(cd "$2" && pwd)
shift 2
[ $# -gt 0 ] || set -- linux/amd64 linux/arm64 darwin/amd64 darwin/arm64
cd "$(dirname "$0")/.."

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
archives=()

for platform in "$@"; do
  export GOOS=${platform%/*} GOARCH=${platform#*/} CGO_ENABLED=0
  name=quorate_${version}_${GOOS}_$GOARCH
  mkdir "$stage/$name"
  go build -trimpath -ldflags "-s -w -X main.version=$version" -o "$stage/$name/" ./cmd/server ./cmd/quorate
  mv "$stage/$name/server" "$stage/$name/quorate-server"
  cp -R README.md docs examples "$stage/$name/"
  COPYFILE_DISABLE=1 tar -czf "$out/$name.tar.gz" -C "$stage" "$name"
  archives+=("$name.tar.gz")
  echo "$out/$name.tar.gz"
done

cd "$out"
if command -v sha256sum >/dev/null; then sha256sum "${archives[@]}"; else shasum -a 256 "${archives[@]}"; fi >SHA256SUMS
