#!/usr/bin/env bash
# Starts the server, runs `quorate demo` against it, and serves until Ctrl-C.
set -euo pipefail
cd "$(dirname "$0")/.."

output=$(mktemp) # private: it holds the sign-in link
bin/quorate-server > >(tee "$output") &
server=$!
trap 'rm -f "$output"; kill "$server" 2>/dev/null || true; wait' EXIT

until link=$(grep -m1 -o 'http[^ ]*/graphiql[^ ]*' "$output"); do
  kill -0 "$server" 2>/dev/null || exit 1
  sleep 0.1
done

export QUORATE_URL=${link%%/graphiql*}
case $link in
  *'#token='*) export QUORATE_TOKEN=${link#*#token=} ;;
  *) export QUORATE_TOKEN=${QUORATE_ADMIN_TOKEN:?set it to an admin token of this database} ;;
esac
bin/quorate demo "$@"
wait "$server"
