# Sourced by the other scripts. The names are those of Debian 12 and Ubuntu.
build_packages=(build-essential pkg-config libsdl2-dev libvulkan-dev mesa-vulkan-drivers libbullet-dev libdraco-dev
  libx11-dev libxkbcommon-dev)
test_packages=(vulkan-validationlayers xvfb xdotool glslc cmake python3 flake8 mypy
  occt-draw libocct-draw-dev prusa-slicer x11-xkb-utils x11-xserver-utils xfonts-base openbox weston)

# Nearly all the C is generated wrappers, each a single call, which take far longer to optimise than they could ever
# save. scorp's own C asks for -O2 itself.
export CGO_CFLAGS=${CGO_CFLAGS:--O0 -g0} CGO_CXXFLAGS=${CGO_CXXFLAGS:--O0 -g0}

# build_with_progress is go build, and counts the packages as it starts on them.
build_with_progress() {
  local total count=0 line
  total=$(go list -deps "${@: -1}" | wc -l)
  go build -v "$@" 2>&1 | while IFS= read -r line; do
    if [[ $line == *[\ :]* ]]; then
      echo "$line"
    elif ((++count % 25 == 0)) || [[ $line == */imgui ]]; then
      echo "[$count/$total] $line"
    fi
  done >&2
}

# need_packages installs those of its arguments that are missing, and says which.
need_packages() {
  if ! command -v go >/dev/null; then
    echo "Go is missing: install version 1.26 or later from https://go.dev/dl/" >&2
    exit 1
  fi
  if ! command -v dpkg-query >/dev/null; then
    echo "This system has no dpkg. If the build fails, install its equivalents of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] || missing+=("$package")
  done
  [[ ${#missing[@]} -gt 0 ]] || return 0
  echo "Installing the missing packages: ${missing[*]}" >&2
  [[ $EUID -eq 0 ]] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}
