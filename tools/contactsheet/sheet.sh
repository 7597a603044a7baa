#!/usr/bin/env bash
# Draws glTF files under one panorama, scorp's pictures above Blender's. It needs Blender 5 and ImageMagick.
# Usage: sheet.sh SCORP PANORAMA.hdr OUT.png MODEL...
set -euo pipefail
scorp=$1
panorama=$(realpath "$2")
output=$3
shift 3
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
ln -s "$panorama" "$work/panorama.hdr"
echo 'load_environment(beside("panorama.hdr"))' >"$work/light.star"
number=1000
for model in "$@"; do
	number=$((number + 1))
	"$scorp" render --clear --size 320x320 -o "$work/a$number.png" "$model" "$work/light.star"
	${BLENDER:-blender} -b -q --python-exit-code 1 --python "$(dirname "$0")/cycles.py" \
		-- "$panorama" "$model" "$work/b$number.png" >/dev/null
done
montage "$work"/*.png -background '#282c34' -tile "$#x2" -geometry +0+0 "$output"
