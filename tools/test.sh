#!/usr/bin/env bash
# Checks formatting, types and lint, and runs every test. Arguments go to go test.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/packages.sh
need_packages "${build_packages[@]}" "${test_packages[@]}"

unformatted=$(gofmt -l .)
if [[ -n $unformatted ]]; then
  echo "gofmt would change:" "$unformatted" >&2
  exit 1
fi
go build ./...
go vet ./...
go tool staticcheck ./...
[[ -d ../shared ]] || echo "../shared is absent, so the tests of its cases and corpus are skipped."
go test -count=1 -timeout 20m "$@" ./...
