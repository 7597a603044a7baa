#!/usr/bin/env bash
# Cross-builds build/scorp-windows-x64.zip on Debian 12.
# With "try" it then drives that window under Wine. With "test" and some packages, it runs their tests there.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/packages.sh
need_packages g++-mingw-w64-x86-64-posix cmake make pkg-config dpkg-dev zip librsvg2-bin icoutils

work=${XDG_CACHE_HOME:-$HOME/.cache}/scorp/windows
prefix=$work/prefix
target=x86_64-w64-mingw32
cc=$target-gcc-posix
cxx=$target-g++-posix
cross=(-DCMAKE_SYSTEM_NAME=Windows "-DCMAKE_C_COMPILER=$cc" "-DCMAKE_CXX_COMPILER=$cxx" -DCMAKE_BUILD_TYPE=Release)
mkdir -p "$prefix"/{include,lib/pkgconfig,licences}

# fetch_sources unpacks Debian's source packages, with an apt state of its own.
fetch_sources() {
  mkdir -p "$work"/{sources,apt/lists/partial}
  local keyring=/usr/share/keyrings/debian-archive-keyring.gpg
  echo "deb-src [signed-by=$keyring] http://deb.debian.org/debian bookworm main" >"$work/apt/sources.list"
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o "Dir::State::Lists=$work/apt/lists" -o "Dir::Cache=$work/apt" -o "APT::Sandbox::User=$(id -un)")
  (cd "$work/sources" && "${apt[@]}" update && "${apt[@]}" source "$@") >/dev/null
}

build_bullet() (
  echo "Building Bullet." >&2
  fetch_sources bullet
  cd "$work"/sources/bullet-*/src
  printf '%s\n' bt*All.cpp | xargs -P "$(nproc)" -n 1 "$cxx" -O2 -w -I. -c
  cp ../LICENSE.txt "$prefix/licences/Bullet"
  printf 'Name: bullet\nDescription: physics\nVersion: 3\nCflags: -I%s\nLibs: -lbullet\n' "$PWD" \
    >"$prefix/lib/pkgconfig/bullet.pc"
  $target-ar rcs "$prefix/lib/libbullet.a" bt*All.o
)

build_draco() (
  echo "Building Draco." >&2
  fetch_sources draco
  cd "$work"/sources/draco-*/
  cmake -B made "${cross[@]}" -DDRACO_JS_GLUE=OFF >/dev/null
  cmake --build made --target draco_static -j "$(nproc)" >/dev/null
  cp -r src/draco "$prefix/include/"
  cp made/draco/draco_features.h "$prefix/include/draco/"
  cp LICENSE "$prefix/licences/Draco"
  cp made/libdraco.a "$prefix/lib/"
)

# build_sdl takes the source that cimgui-go ships. Its archive needs a newer MinGW, and go-sdl2's is too old.
build_sdl() {
  echo "Building SDL." >&2
  go mod download github.com/AllenDang/cimgui-go github.com/vulkan-go/vulkan
  local module
  module=$(go list -m -f '{{.Dir}}' github.com/AllenDang/cimgui-go)
  cp -rT --no-preserve=mode "$module/thirdparty/SDL/include" "$prefix/include/SDL2"
  cp -r --no-preserve=mode "$(go list -m -f '{{.Dir}}' github.com/vulkan-go/vulkan)/vulkan" "$prefix/include/"
  cp --no-preserve=mode "$module/thirdparty/SDL/LICENSE.txt" "$prefix/licences/SDL2"
  cmake -S "$module/thirdparty/SDL" -B "$work/sdl" "${cross[@]}" -DSDL_SHARED=OFF -DSDL_TEST=OFF >/dev/null
  cmake --build "$work/sdl" --target SDL2-static -j "$(nproc)" >/dev/null
  cp "$work/sdl/libSDL2.a" "$prefix/lib/"
}

[[ -f $prefix/lib/libbullet.a ]] || build_bullet
[[ -f $prefix/lib/libdraco.a ]] || build_draco
[[ -f $prefix/lib/libSDL2.a ]] || build_sdl
cp /usr/share/doc/mingw-w64-common/copyright "$prefix/licences/MinGW-w64 runtime"
cp /usr/share/doc/gcc-mingw-w64-base/copyright "$prefix/licences/GCC runtime"

export GOOS=windows GOARCH=amd64 CGO_ENABLED=1 CC=$cc CXX=$cxx
export CGO_CPPFLAGS=-I$prefix/include CGO_LDFLAGS=-L$prefix/lib PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig
# The last of these are what a static SDL needs.
export CGO_LDFLAGS="$CGO_LDFLAGS -static -lSDL2 -lsetupapi -lwinmm -limm32 -lversion -lole32 -loleaut32 -lgdi32 -luuid"

if [[ $# -gt 0 ]]; then
  need_packages wine wine64
  export WINEPREFIX=$work/wine WINEDEBUG=-all LC_ALL=C.UTF-8
  [[ -d $WINEPREFIX ]] || DISPLAY='' wine wineboot --init
  $cc -shared -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" tools/console/testdata/random.c
fi
if [[ ${1:-} == test ]]; then
  # Wine 8 lacks the call by which Go removes a test's folder, so Go is made to take the way that it has for older systems.
  removal=$(go env GOROOT)/src/internal/syscall/windows/at_windows.go
  sed 's/^var TestDeleteatFallback bool/& = true/' "$removal" >"$work/removal.go"
  echo "{\"Replace\": {\"$removal\": \"$work/removal.go\"}}" >"$work/overlay.json"
  exec go test -overlay "$work/overlay.json" -exec wine "${@:2}"
fi

out=$PWD/build/windows/scorp
rm -rf "$out" build/scorp-windows-x64.zip
mkdir -p "$out"
touch build/go.mod # which keeps "go build ./..." out of the examples that are copied there
for size in 16 32 48 256; do
  rsvg-convert -w $size -h $size -o "$work/icon$size.png" packaging/scorp.svg
done
icotool -c -o "$work/scorp.ico" "$work"/icon*.png
$target-windres -I "$work" -I packaging --preprocessor=$cc --preprocessor-arg=-E --preprocessor-arg=-xc packaging/scorp.rc "$work/resources.o"

build_with_progress -trimpath -ldflags "-s -H windowsgui -extldflags '$work/resources.o'" -o "$out/scorp.exe" .
CGO_ENABLED=0 go build -trimpath -ldflags -s -o "$out/scorp.com" ./tools/console
bash packaging/licences.sh "$out/LICENCES.txt" "$prefix"/licences/*
cp -r README.md docs examples "$out/"
rm "$out/examples/examples.go"
(cd build/windows && zip -qr ../scorp-windows-x64.zip scorp)
echo "Wrote build/scorp-windows-x64.zip." >&2

if [[ ${1:-} == try ]]; then
  unset GOOS GOARCH CC CXX CGO_CPPFLAGS CGO_LDFLAGS PKG_CONFIG_LIBDIR
  SCORP_TEST_WINDOWS=$out/scorp.exe go test -count=1 ./app -run UnderWine
fi
