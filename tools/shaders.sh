#!/usr/bin/env bash
# Compiles shaders/ to the SPIR-V that is committed and embedded, and records what it was made from.
set -euo pipefail
export LC_ALL=C
cd "$(dirname "$0")/../shaders"

fresh=$(mktemp -d)
trap 'rm -rf "$fresh"' EXIT
for source in *.vert *.frag; do
  "${GLSLC:-glslc}" -O -Werror --target-env=vulkan1.0 "$source" -o "$fresh/$source.spv"
  if grep -q place.glsl "$source"; then
    for variant in skinned instanced; do
      "${GLSLC:-glslc}" -O -Werror --target-env=vulkan1.0 "-D${variant^^}" "$source" -o "$fresh/${variant}_$source.spv"
    done
  fi
done
rm -f spv/*.spv
cp "$fresh"/*.spv spv/
sha256sum -- *.glsl *.vert *.frag spv/*.spv > spv/SHA256SUMS
