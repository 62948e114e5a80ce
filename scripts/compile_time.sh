#!/usr/bin/env bash
# ./dev bench compile: the least CPU time of five, for each file in bench/compile.
set -euo pipefail
source scripts/common.sh

need "${basics[@]}" pkgconf
read -ra eigen < <(pkg-config --cflags eigen3)
TIMEFORMAT='%U %S'
for file in bench/compile/*.cpp; do
  for _ in 1 2 3 4 5; do
    { time "${CXX:-g++}" -std=c++20 -O2 -Iinclude "${eigen[@]}" -c "$file" -o /dev/null 2>&3; } 3>&2 2>&1
  done | awk -v file="$file" '
    NR == 1 || $1 + $2 < least { least = $1 + $2 }
    END { printf "%-36s %5.2f s\n", file, least }'
done
