# Sourced by run.sh and test.sh. The names are those of Debian 12 and Ubuntu.
build_packages=(build-essential pkg-config libsdl2-dev libvulkan-dev mesa-vulkan-drivers libbullet-dev libdraco-dev)
test_packages=(vulkan-validationlayers xvfb xdotool glslc cmake python3 flake8 mypy
  occt-draw libocct-draw-dev prusa-slicer)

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
