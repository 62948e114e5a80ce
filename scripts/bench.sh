#!/usr/bin/env bash
# ./dev bench [PATTERN]: the duels whose names match. "python" matches those against Python peers.
set -euo pipefail
source scripts/common.sh
pattern=${1:-.}

need "${basics[@]}" libbenchmark-dev libopenblas-dev
peers=
if has_micromamba "scikit-learn and the newest OpenBLAS"; then
  peers=$(conda_prefix peers openblas scikit-learn)
fi
build bench ${peers:+"-DOPENBLAS_LIBRARY=$peers/lib/libopenblas.so"}

# OpenBLAS is to choose its best kernel, and start no threads.
unset OPENBLAS_CORETYPE OPENBLAS_L2_SIZE
export OPENBLAS_NUM_THREADS=1
if [[ $pattern != python ]]; then build/bench/bench/bench_matrix --benchmark_filter="$pattern"; fi
if [[ $peers && python =~ $pattern ]]; then
  "$peers/bin/python" bench/python_peers.py build/bench/bench/libbridge.so
fi
