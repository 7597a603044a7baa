#!/usr/bin/env bash
# Checks formatting, types and lint, and runs every test. Arguments go to go test.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/packages.sh
need_packages "${build_packages[@]}" "${test_packages[@]}"
command -v npm >/dev/null || need_packages nodejs npm
validator=${XDG_CACHE_HOME:-$HOME/.cache}/scorp/validator
[[ -d $validator/node_modules/gltf-validator ]] || npm install --silent --prefix "$validator" gltf-validator@2.0.0-dev.3.10
export NODE_PATH=$validator/node_modules

unformatted=$(gofmt -l .)
if [[ -n $unformatted ]]; then
  echo "gofmt would change:" "$unformatted" >&2
  exit 1
fi
go build ./...
go vet ./...
go tool staticcheck ./...
go run ./tools/plain .
flake8 --max-line-length 120 tools/cadcheck tools/contactsheet tools/fonts tools/peerbench
mypy --strict --ignore-missing-imports --cache-dir /dev/null tools/cadcheck tools/contactsheet tools/fonts tools/peerbench

if [[ ! -d ../shared && -n ${CI:-} ]]; then
  echo "CI is set, and ../shared is absent." >&2
  exit 1
fi
[[ -d ../shared ]] || echo "../shared is absent, so the tests of its parts and corpus are skipped."
go test -count=1 -timeout 20m "$@" ./...

# These share data between goroutines.
go test -race -count=1 -timeout 20m "$@" \
  ./mesh ./scene ./objio/obj ./internal/base/{paged,parallel,unfinished} ./internal/command/... ./internal/display/cluster \
  ./internal/document/journal ./internal/model/{boolean,boxtree,check,crossing,subdivide,untangle} \
  ./app/internal/{runner,workbench}
