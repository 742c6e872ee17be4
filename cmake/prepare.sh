# Sourced by the `run` scripts: installs what is missing, configures and builds. All its output goes
# to standard error. CXX and CXXFLAGS are honoured, and each setting of them has its own build folder.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=$(getconf _NPROCESSORS_ONLN)

# need PACKAGE...: installs Debian packages that are absent, where that is possible. Otherwise CMake
# downloads the libraries that it cannot do without, and skips the programs that need the others.
need() {
  command -v apt-get >/dev/null || return 0
  local missing=() package as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null && { [[ -t 0 ]] || sudo -n true 2>/dev/null; } ||
      { echo "tropism: not root, so not installing ${missing[*]}" >&2; return 0; }
    as_root=(sudo)
  fi
  echo "tropism: installing ${missing[*]}" >&2
  {
    "${as_root[@]}" apt-get update -qq || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
  } >&2 || echo "tropism: could not install ${missing[*]}" >&2
}

# packages_for FILE...: the packages that sources name in a line such as "// Needs: libfoo-dev".
packages_for() {
  (($#)) || return 0
  sed -nE 's,^(//|#) Needs: ,,p' "$@" | tr ' ' '\n' | sort -u
}

need_toolchain() {
  command -v "${CXX:-c++}" >/dev/null || need g++
  command -v cmake >/dev/null || need cmake
  command -v ninja >/dev/null || command -v make >/dev/null || need ninja-build
  command -v cmake >/dev/null || { echo "tropism: please install CMake 3.21 or later" >&2; exit 1; }
}

# configure NAME [CMAKE_OPTION...]: sets $build. A later call adds to the options of earlier ones.
configure() {
  build=$root/build/$1
  shift
  [[ -z ${CXX:-}${CXXFLAGS:-} ]] || build+=-$(echo "${CXX:-} ${CXXFLAGS:-}" | cksum | cut -d' ' -f1)
  local first=()
  if [[ ! -f $build/CMakeCache.txt ]]; then
    first=(-DTROPISM_EXAMPLES=OFF -DTROPISM_TESTS=OFF)
    ! command -v ninja >/dev/null || first+=(-GNinja)
  fi
  cmake -S "$root" -B "$build" --log-level=NOTICE ${first[@]+"${first[@]}"} "$@" |
    sed '/^-- /d' >&2
}

# compile [TARGET...]: everything, if none is named.
compile() {
  cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$jobs}" --target "${@:-all}" |
    sed '/^ninja: no work to do/d; /Re-checking globbed/d' >&2
}
