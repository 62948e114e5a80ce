#!/usr/bin/env bash
# ./dev check [NAME...]: the tests under other compilers, flags and CPUs. Each NAME is a function
# below, and builds in build/NAME.
set -euo pipefail
source scripts/common.sh

usual=(clang clang_kernels unoptimised native fast_math clang_fast_math portable sanitizers
  thread_sanitizer old_cpu aarch64 install fuzz)
on_request=(long newest_clang mingw)

# suite TARGETS TESTS [CMAKE_ARGUMENT...]: builds the targets, and runs the tests that match.
suite() {
  local targets=$1 tests=$2
  shift 2
  cmake --preset test -B "build/$name" "$@" >/dev/null
  cmake --build "build/$name" --target $targets
  ctest --test-dir "build/$name" --output-on-failure --no-tests=error -R "$tests"
}
accuracy() { suite accuracy_tests '^accuracy' "$@"; }
library() { suite "accuracy_tests interface_tests thread_tests" '^(accuracy|interface|threads)' "$@"; }
with_clang=-DCMAKE_CXX_COMPILER=clang++-22
# Eigen's AVX-512 code trips these warnings inside GCC's own headers.
native='-march=native -Wno-maybe-uninitialized -Wno-uninitialized'
# A compiler from conda-forge has its own C library, which the system's packages do not match.
own_libraries=(-DCMAKE_DISABLE_FIND_PACKAGE_CLI11=ON -DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON)
quick='-DFARNESS_TEST_FILTER=~[slow]'

# Also the other major versions of Eigen and Catch2.
check_clang() {
  need clang-22 "${for_tests[@]}"
  local libraries=
  if has_micromamba "Eigen 5 and Catch2 3"; then libraries=$(conda_prefix libraries eigen=5 catch2=3); fi
  suite all . "$with_clang" "$quick" -DCMAKE_PREFIX_PATH="$libraries" \
    ${libraries:+"-DCMAKE_EXE_LINKER_FLAGS=-L$libraries/lib -Wl,-rpath,$libraries/lib"}
}

check_clang_kernels() {
  need clang-22
  suite kernels '^builds/kernels' "$with_clang"
}

check_unoptimised() { accuracy -DCMAKE_CXX_FLAGS=-O0 "$quick"; }
check_native() { accuracy "-DCMAKE_CXX_FLAGS=-O2 $native" "$quick"; }
check_portable() { accuracy '-DCMAKE_CXX_FLAGS=-O2 -DFARNESS_PORTABLE=1' "$quick"; }

check_fast_math() { accuracy "-DCMAKE_CXX_FLAGS=-O3 $native -ffast-math" "$quick~[extreme]"; }
check_clang_fast_math() {
  need clang-22
  accuracy "$with_clang" '-DCMAKE_CXX_FLAGS=-O2 -ffast-math' "$quick~[extreme]"
}

check_sanitizers() {
  need clang-22 libclang-rt-22-dev
  library "$with_clang" "$quick" \
    '-DCMAKE_CXX_FLAGS=-O1 -fsanitize=address,undefined -fno-sanitize-recover=all'
}

check_thread_sanitizer() {
  need clang-22 libclang-rt-22-dev
  suite thread_tests '^threads' "$with_clang" '-DCMAKE_CXX_FLAGS=-O1 -fsanitize=thread'
}

# The programs of ./dev test, on CPUs without AVX: Nehalem has POPCNT, and Core 2 has not.
check_old_cpu() {
  need qemu-user
  build test
  local tests=build/test/tests
  for cpu in Nehalem core2duo; do
    qemu-x86_64 -cpu $cpu $tests/builds/plain_first
    qemu-x86_64 -cpu $cpu $tests/builds/avx2_first
    qemu-x86_64 -cpu $cpu $tests/interface_tests
  done
  qemu-x86_64 -cpu core2duo $tests/accuracy_tests '~[.]~[slow]~[extreme]'
}

check_aarch64() {
  need qemu-user g++-aarch64-linux-gnu
  # This compiler warns of a buffer that is left unwritten only when it has no elements.
  accuracy "$quick" -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    '-DCMAKE_CXX_FLAGS=-O2 -Wno-maybe-uninitialized' \
    -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ -DCMAKE_EXE_LINKER_FLAGS=-static \
    -DCMAKE_CROSSCOMPILING_EMULATOR=qemu-aarch64
}

check_install() { packaging/tests/run.sh; }

# Feeds the table tool made-up files, for FUZZ_SECONDS. What it learns stays in the corpus.
check_fuzz() {
  need clang-22 libclang-rt-22-dev "${for_csv[@]}"
  cmake --preset test -B build/fuzz "$with_clang" \
    '-DCMAKE_CXX_FLAGS=-O1 -g -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all' >/dev/null
  cmake --build build/fuzz --target csv_fuzz
  mkdir -p build/fuzz/corpus
  build/fuzz/tests/csv/csv_fuzz build/fuzz/corpus examples/data -dict=tests/csv/fuzz.dict \
    -max_len=600 -timeout=10 -max_total_time="${FUZZ_SECONDS:-30}" -artifact_prefix=build/fuzz/ \
    2>build/fuzz/log || { tail -n 80 build/fuzz/log && return 1; }
  tail -n 1 build/fuzz/log
}

# Prints the figures of docs/accuracy.md.
check_long() {
  cmake --preset test -B build/long '-DCMAKE_CXX_FLAGS=-O2 -DFARNESS_TEST_EVERY_ROUTE' >/dev/null
  cmake --build build/long --target accuracy_tests
  build/long/tests/accuracy_tests '~[.]'
  printf '%s\n' baseline avx2 avx512 | xargs -P 3 -I % sh -c \
    'FARNESS_ISA=% build/long/tests/accuracy_tests "[long]" >build/long/worst_%.txt'
  tail -n 70 build/long/worst_*.txt
}

check_newest_clang() {
  has_micromamba "the newest Clang" || return 0
  local clang
  clang=$(conda_prefix clang clangxx eigen catch2)
  suite all . "$quick" -DCMAKE_CXX_COMPILER="$clang/bin/clang++" -DCMAKE_PREFIX_PATH="$clang" \
    "${own_libraries[@]}"
}

check_mingw() {
  need g++-mingw-w64-x86-64-posix wine wine64
  # Only these two of the host's headers may be seen.
  local headers=$PWD/build/tools/mingw
  mkdir -p "$headers"/{include,share,lib/cmake}
  cp -r /usr/include/{eigen3,catch2} "$headers/include"
  cp -r /usr/share/eigen3 "$headers/share"
  cp -r /usr/lib/cmake/Catch2 "$headers/lib/cmake"
  rm -f "$headers"/lib/cmake/Catch2/Catch2Targets-*.cmake # the host's library, which is not used
  export WINEPREFIX=$headers/wine WINEDEBUG=-all
  wineboot --init
  library "$quick" -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=x86_64 \
    -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix -DCMAKE_EXE_LINKER_FLAGS=-static \
    -DCMAKE_CROSSCOMPILING_EMULATOR=wine -DCMAKE_PREFIX_PATH="$headers" \
    '-DCMAKE_CXX_FLAGS=-O2 -DFARNESS_MINGW_AVX'
}

if [[ ${1:-} == --list ]]; then
  echo "by default: ${usual[*]}"
  echo "on request: ${on_request[*]}"
  exit
fi
(($#)) || set -- "${usual[@]}"
for name; do
  declare -F "check_$name" >/dev/null || { echo "dev: no check is named $name; try --list" >&2 && exit 2; }
done
need "${basics[@]}" catch2
for name; do
  echo "== $name"
  start=$SECONDS
  "check_$name"
  echo "== $name took $((SECONDS - start)) s"
done
