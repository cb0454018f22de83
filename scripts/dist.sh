#!/usr/bin/env bash
# dist.sh VERSION FOLDER [TARGET...] writes an archive for each target, and their checksums.
# A target is OS/ARCH, or npm for the package @quorate/client.
# The binaries hold whatever web assets are built, and the package needs its tools; `make dist` sees to both first.
set -euo pipefail
version=$1
mkdir -p "$2"
out=$(cd "$2" && pwd)
shift 2
[ $# -gt 0 ] || set -- linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 npm
cd "$(dirname "$0")/.."

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
archives=()

pack_programs() {
  export GOOS=${1%/*} GOARCH=${1#*/} CGO_ENABLED=0
  local name=quorate_${version}_${GOOS}_$GOARCH
  mkdir "$stage/$name"
  go build -trimpath -ldflags "-s -w -X main.version=$version" -o "$stage/$name/" ./cmd/server ./cmd/quorate
  mv "$stage/$name/server" "$stage/$name/quorate-server"
  cp -R README.md docs examples "$stage/$name/"
  archive=$name.tar.gz
  COPYFILE_DISABLE=1 tar -czf "$out/$archive" -C "$stage" "$name"
}

pack_npm() {
  # npm takes only semantic versions, so any other, such as a commit's hash, becomes a prerelease of 0.0.0.
  local semantic=${version#v}
  [[ $semantic =~ ^[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.-]+)?$ ]] || semantic=0.0.0-g${version//[^0-9A-Za-z]/-}
  mkdir "$stage/npm"
  cp typescript/package.json typescript/README.md "$stage/npm/"
  (cd typescript && npm exec --no -- tsc --project tsconfig.build.json --outDir "$stage/npm/dist")
  archive=$(cd "$stage/npm" && npm pkg set "version=$semantic" && npm pkg delete scripts devDependencies &&
    npm pack --loglevel=error --pack-destination "$out")
}

for target in "$@"; do
  if [ "$target" = npm ]; then pack_npm; else pack_programs "$target"; fi
  archives+=("$archive")
  echo "$out/$archive"
done

cd "$out"
if command -v sha256sum >/dev/null; then sha256sum "${archives[@]}"; else shasum -a 256 "${archives[@]}"; fi >SHA256SUMS
