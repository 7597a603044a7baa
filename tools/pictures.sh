#!/usr/bin/env bash
# Takes the manual's pictures again, by following the tutorials in the real window.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/packages.sh
need_packages "${build_packages[@]}" "${test_packages[@]}"
go test -count=1 ./app -run Tutorial -pictures
