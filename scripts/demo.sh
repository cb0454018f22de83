#!/usr/bin/env bash
# Starts the server, runs `quorate demo` against it, and serves until Ctrl-C. It prints the mail that is sent.
set -euo pipefail
cd "$(dirname "$0")/.."

output=$(mktemp) # private: it holds the sign-in link
server='' mail=''
trap 'rm -f "$output"; kill $server $mail 2>/dev/null || true; wait' EXIT

# Mail goes to a server on loopback that prints it here, whatever the environment says.
go build -o bin/demomail ./scripts/demomail
bin/demomail "$output" &
mail=$!
until [ -s "$output" ]; do
  kill -0 "$mail" 2>/dev/null || exit 1
  sleep 0.1
done
QUORATE_SMTP_URL=$(cat "$output")
export QUORATE_SMTP_URL QUORATE_MAIL_FROM='Quorate <quorate@example.com>'

bin/quorate-server > >(tee "$output") &
server=$!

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
