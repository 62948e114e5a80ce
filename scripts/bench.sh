#!/usr/bin/env bash
# ./dev bench [PATTERN]: the duels whose names match. Those against Python peers begin "python/".
set -euo pipefail
source scripts/common.sh
pattern=${1:-.}
[[ $pattern != sweep ]] || exec scripts/sweep.sh "${@:2}"
[[ $pattern != compile ]] || exec scripts/compile_time.sh

need "${basics[@]}" libbenchmark-dev libopenblas-dev libnanoflann-dev
peers=
if has_micromamba "Faiss, scikit-learn and the newest OpenBLAS and nanoflann"; then
  peers=$(conda_prefix peers openblas 'libblas=*=*openblas' scikit-learn faiss-cpu nanoflann)
fi
simsimd=build/tools/simsimd
if [[ ! -d $simsimd ]] && command -v npm >/dev/null; then
  npm install --silent --ignore-scripts --prefix $simsimd simsimd@6.5.5
fi
cmake --preset bench "-DSIMSIMD_ROOT=$PWD/$simsimd/node_modules/simsimd" ${peers:+"-DOPENBLAS_LIBRARY=$peers/lib/libopenblas.so"} \
  ${peers:+"-DNANOFLANN_INCLUDE_DIR=$peers/include"} >/dev/null
cmake --build --preset bench --target duels bridge

# OpenBLAS is to choose its best kernel, and start no threads.
unset OPENBLAS_CORETYPE OPENBLAS_L2_SIZE
export OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1
if [[ $pattern != python* ]]; then build/bench/bench/duels --benchmark_filter="$pattern"; fi
if [[ $peers ]]; then
  "$peers/bin/python" -B bench/python/main.py build/bench/bench/libbridge.so "$pattern"
fi
