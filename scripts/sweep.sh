#!/usr/bin/env bash
# ./dev bench sweep [PATTERN]: every route, for each compiler and each instruction set of this CPU.
set -euo pipefail
source scripts/common.sh
pattern=${1:-.}

need "${basics[@]}" libbenchmark-dev clang-22 python3
declare -A folders=([gcc]=build/bench [clang]=build/bench_clang)
cmake --preset bench >/dev/null
cmake --preset bench -B "${folders[clang]}" -DCMAKE_CXX_COMPILER=clang++-22 >/dev/null

# `sweep` has the loops built for this CPU, and `sweep_avx2` for AVX2.
declare -A programs=([native]=sweep)
if grep -qsw avx512f /proc/cpuinfo; then
  programs=([avx512]=sweep [avx2]=sweep_avx2)
elif grep -qsw avx2 /proc/cpuinfo; then
  programs=([avx2]=sweep)
fi
for folder in "${folders[@]}"; do cmake --build "$folder" --target "${programs[@]}"; done

rm -rf build/sweep
mkdir build/sweep
for compiler in "${!folders[@]}"; do
  for isa in "${!programs[@]}"; do
    run=build/sweep/$compiler-$isa
    echo "== $compiler, $isa"
    FARNESS_ISA=${isa/native/} "${folders[$compiler]}/bench/${programs[$isa]}" \
      --benchmark_filter="$pattern" --benchmark_out="$run.json" >"$run.txt" ||
      (($? == 1)) # some answers differ, and the report names them
  done
done
python3 -B bench/python/report.py build/sweep
