#!/usr/bin/env bash
# Installs farness by each route of docs/install.md, and runs the consumer against it, all outside
# the checkout. Run it as ./dev check install.
set -euo pipefail
source scripts/common.sh
need "${basics[@]}" git make pkg-config curl zip unzip tar

eigen3=$(pkg-config --variable=prefix eigen3)/include/eigen3
libraries= packagers=
if has_micromamba "Eigen 5, vcpkg and Conan"; then
  libraries=$(conda_prefix libraries eigen=5 catch2=3)
  packagers=$(conda_prefix packagers vcpkg conan)
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/farness"
cp -r CMakeLists.txt LICENSE bench cmake conanfile.py examples include packaging tests "$work/farness"
cp -r packaging/tests/consumer "$work"
cd "$work"

quietly() { "$@" >log 2>&1 || { cat log && return 1; }; }

# consume ROUTE EIGEN_MAJOR [CMAKE_ARGUMENT...]
consume() {
  local route=$1 eigen=$2
  shift 2
  quietly cmake -S consumer -B "$route" -DCMAKE_CXX_FLAGS=-O2 "$@"
  quietly cmake --build "$route"
  expect "$route" "$eigen" "$route/consumer"
}

# expect ROUTE EIGEN_MAJOR COMMAND...: every route must get the first one's version and speed.
expect() {
  local route=$1 eigen=$2 said
  shift 2
  quietly "$@"
  said=$(grep '^farness .*, with Eigen' log)
  : "${first:=${said%,*}}"
  echo "$route: $said"
  [[ $said == "$first, with Eigen $eigen" ]]
}

cp -r farness/include copied
c++ -O2 -I copied -I "$eigen3" consumer/main.cpp -o copied/consumer
expect copied 3 copied/consumer

quietly cmake -S farness -B to_install -DBUILD_TESTING=OFF
if grep -iE '^(Catch2|benchmark)_DIR' to_install/CMakeCache.txt; then exit 1; fi
quietly cmake --install to_install --prefix "$work/prefix"
mv prefix moved
mv farness hidden
consume installed 3 -DCMAKE_PREFIX_PATH="$work/moved"
[[ -z $libraries ]] || consume installed_eigen5 5 -DCMAKE_PREFIX_PATH="$work/moved;$libraries"
mv hidden farness

consume subdirectory 3 -DFROM_FOLDER="$work/farness"
[[ -z $libraries ]] ||
  consume parents_eigen 5 -DFROM_FOLDER="$work/farness" -DOWN_EIGEN="$libraries/include/eigen3"

# As on a machine without Eigen, with the system's standing in for the download.
consume downloaded_eigen 3 -DFROM_FOLDER="$work/farness" -DCMAKE_DISABLE_FIND_PACKAGE_Eigen3=ON \
  -DFETCHCONTENT_SOURCE_DIR_EIGEN="$eigen3"

quietly cmake -S consumer -B with_parent -DFROM_FOLDER="$work/farness" -DINSTALL_FARNESS=ON
quietly cmake --install with_parent --prefix "$work/parents_prefix"
diff -r moved parents_prefix

git init -q -b main farness
git -C farness add .
git -C farness -c user.name=test -c user.email=test@example.invalid commit -q -m "A snapshot"
consume fetched 3 -DFROM_GIT="file://$work/farness"

[[ $packagers ]] || exit 0

# A root of its own, since vcpkg writes there and the tool is looked for there.
mkdir vcpkg_root
cp -r "$packagers"/share/vcpkg/{.vcpkg-root,LICENSE.txt,ports,scripts,triplets} vcpkg_root
ln -s "$packagers/bin/vcpkg" vcpkg_root/vcpkg
VCPKG_FORCE_SYSTEM_BINARIES=1 VCPKG_DISABLE_METRICS=1 VCPKG_BINARY_SOURCES=clear consume vcpkg 3 \
  -DCMAKE_TOOLCHAIN_FILE="$work/vcpkg_root/scripts/buildsystems/vcpkg.cmake" \
  -DVCPKG_OVERLAY_PORTS="$work/farness/packaging/vcpkg;$work/farness/packaging/tests/system_eigen/vcpkg" \
  -DVCPKG_INSTALL_OPTIONS=--no-downloads

export CONAN_HOME=$work/conan_home
conan=$packagers/bin/conan
quietly "$conan" profile detect
echo 'compiler: {gcc: {version: ["16"]}}' >"$CONAN_HOME/settings_user.yml" # Conan 2.26 ends at 15
quietly "$conan" export farness/packaging/tests/system_eigen/conan \
  --version "$(pkg-config --modversion eigen3)"
expect conan 3 "$conan" create farness --no-remote --build missing -s compiler.cppstd=20 \
  -c user.eigen:include="$eigen3"

printf '[requires]\nfarness/[*]\n[generators]\nCMakeDeps\nCMakeToolchain\n' >consumer/conanfile.txt
quietly "$conan" install consumer --no-remote -s compiler.cppstd=20 --output-folder from_conan \
  -c user.eigen:include="$eigen3"
consume from_conan 3 -DCMAKE_TOOLCHAIN_FILE=conan_toolchain.cmake -DCMAKE_BUILD_TYPE=Release
