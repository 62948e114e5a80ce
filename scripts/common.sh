# Shared by ./dev and the scripts beside this one, which all run from the project's root.

# GCC 16 and CMake 4.4 are the machine's to provide: those of Debian 12 are too old.
basics=(ninja-build libeigen3-dev)
for_csv=(libcli11-dev libcsv-dev libutfcpp-dev)
for_tests=(catch2 libopenmpi-dev openmpi-bin "${for_csv[@]}")
cores=$(getconf _NPROCESSORS_ONLN)
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}
export CTEST_PARALLEL_LEVEL=${CTEST_PARALLEL_LEVEL:-$cores}

# need PACKAGE...: on Debian or Ubuntu, installs those that are missing.
need() {
  if command -v apt-get >/dev/null; then
    local package missing=() as_root=()
    for package; do
      [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
        missing+=("$package")
    done
    if ((${#missing[@]})); then
      echo "dev: installing the missing packages ${missing[*]}" >&2
      ((EUID == 0)) || as_root=(sudo)
      "${as_root[@]}" apt-get update -qq >&2
      "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
    fi
  fi
  if command -v ninja >/dev/null; then export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}; fi
}

# has_micromamba WHAT: says so if WHAT has to be skipped. CI may skip nothing.
has_micromamba() {
  command -v micromamba >/dev/null && return
  echo "dev: skipping $1, which needs micromamba to install from conda-forge" >&2
  [[ -z ${CI:-} ]] || exit 1
  return 1
}

# conda_prefix NAME PACKAGE...: installs the packages under build/tools, once, and prints where.
conda_prefix() {
  local prefix=$PWD/build/tools/$1
  shift
  if [[ $(cat "$prefix/packages" 2>/dev/null) != "$*" ]]; then
    echo "dev: installing $* from conda-forge" >&2
    micromamba create -y -q -p "$prefix" -c conda-forge "$@" >&2 || return
    echo "$*" >"$prefix/packages"
  fi
  echo "$prefix"
}

# build PRESET [CMAKE_ARGUMENT...]
build() {
  cmake --preset "$@" --log-level=NOTICE >/dev/null
  cmake --build --preset "$1"
}

# build_quietly PRESET TARGET: prints nothing unless it fails.
build_quietly() {
  local log
  log=$({ cmake --build "build/$1" --target "$2" ||
    { cmake --preset "$1" && cmake --build "build/$1" --target "$2"; }; } 2>&1) ||
    { echo "$log" && return 1; }
}
