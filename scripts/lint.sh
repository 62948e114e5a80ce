#!/usr/bin/env bash
set -euo pipefail
source scripts/common.sh

need "${basics[@]}" "${for_tests[@]}" libbenchmark-dev libopenblas-dev libnanoflann-dev \
  clang-format-22 clang-tidy-22
sources() { find include tests bench examples packaging -type f \( "$@" \) -print0; }

echo "== clang-format"
sources -name '*.[ch]pp' -o -name '*.inl' | xargs -0 "${CLANG_FORMAT:-clang-format-22}" -n -Werror

echo "== each header on its own, with warnings as errors"
build lint | tail -n 40

echo "== ruff and mypy"
if has_micromamba "ruff and mypy"; then
  python=$(conda_prefix lint ruff mypy numpy)
  "$python/bin/ruff" format --check
  "$python/bin/ruff" check
  "$python/bin/mypy"
fi

echo "== clang-tidy"
# What the build compiles: most files in groups, since parsing Eigen and Catch2 is most of the time.
# Catch2's macros use __COUNTER__, which Clang takes for an extension.
tidy() {
  xargs -d '\n' -n 1 -P "$cores" "${CLANG_TIDY:-clang-tidy-22}" -p build/lint --config-file=.clang-tidy \
    --quiet --extra-arg=-Wno-c2y-extensions "$@" 2> >(grep -v 'warnings\? generated' >&2)
}
files=$({ sed -n 's/^ *"file": "\(.*\)",\{0,1\}$/\1/p' build/lint/compile_commands.json; find packaging -name '*.cpp'; } |
  grep -v /each_header/ | sort -u)
# Each instruction set repeats every kernel, so only these files are read with all of them.
with_tiers='tests/(builds/kernels|simd/functions|support/subjects_float)'
status=0
grep -vE "$with_tiers" <<<"$files" | tidy --extra-arg=-DFARNESS_PORTABLE=1 || status=1
grep -E "$with_tiers" <<<"$files" | tidy || status=1
exit $status
