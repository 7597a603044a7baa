#!/usr/bin/env bash
# Writes scorp's licence, and then those of everything that is compiled into it, to the file given.
# Further arguments are the licences of libraries that are linked in, and not shared.
set -euo pipefail
exec >"$1"
cd "$(dirname "$0")/.."
go=${GO:-go}

section() { printf '\n\n==== %s ====\n\n' "$1"; }

# Debian wants its own copy of the Apache licence named, and not repeated.
edit=''
[[ $# -gt 1 ]] || edit='/^ *Apache License$/,/limitations under the License\.$/cSee /usr/share/common-licenses/Apache-2.0.'

cat LICENSE
section "Go"
root=$("$go" env GOROOT)
cat "$root/LICENSE" 2>/dev/null || cat /usr/share/doc/golang-*-go/copyright
section "Inter"
cat app/internal/panels/LICENSE-Inter
section "Lucide"
cat internal/base/icons/LICENSE

# A package's licences are those in its folder and above it, within its module. Two keep theirs elsewhere.
"$go" list -deps -f '{{with .Module}}{{if not .Main}}{{.Dir}}{{"\n"}}{{$.Dir}}{{end}}{{end}}' . | while read -r module && read -r folder; do
  found=$(
    for (( ; ${#folder} >= ${#module}; )); do
      find "$folder" -maxdepth 1 -type f -iregex '.*/\(licen[sc]e\|copying\|notice\)[^/]*' ! -name '*.go'
      folder=${folder%/*}
    done
    ls "$module/cwrappers/imgui/LICENSE.txt" "$module/font/gofont/ttfs/README" 2>/dev/null || true
  )
  echo "${found:?$module has no licence file}"
done | sort -u | while read -r file; do
  name=${file#"$("$go" env GOMODCACHE)/"}
  section "${name//!/}"
  sed "$edit" "$file"
done

for file in "${@:2}"; do
  section "${file##*/}"
  cat "$file"
done
[[ $# -eq 1 ]] || exit 0
section "Shared libraries"
echo "SDL2 and Bullet (zlib licence), and Draco and the Vulkan loader (Apache 2.0), are linked from their own packages."
