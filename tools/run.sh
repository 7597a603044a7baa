#!/usr/bin/env bash
# Builds scorp and starts it with the given arguments.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
source "$root/tools/packages.sh"
need_packages "${build_packages[@]}"

[[ -x $root/build/scorp ]] || echo "Building. The first time takes a few minutes, most of them for imgui." >&2
(cd "$root" && build_with_progress -ldflags=-w -o build/scorp .)

if [[ $# -eq 0 && -z ${DISPLAY:-} && -z ${WAYLAND_DISPLAY:-} && $OSTYPE != darwin* ]]; then
  echo "There is no display, so the starter scene is rendered to starter.png." >&2
  exec "$root/build/scorp" render -o starter.png
fi
exec "$root/build/scorp" "$@"
