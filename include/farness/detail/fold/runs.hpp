#pragma once

// Long sums. Terms are added in short runs, and the runs' totals pairwise, so that rounding grows
// with the run's length plus the log of the point's.

#include <array>
#include <cstddef>
#include <farness/detail/fold/hooks.hpp>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

/// A float result may be off by 167 roundings, which leaves 39 for all that is not the run.
template <class T>
inline constexpr std::size_t longest_run = std::is_same_v<T, float> ? 128 : 1024;

/// Unrolled, because one variable index would move the whole array from registers to memory.
template <class Totals>
FARNESS_INLINE void copy_registers(const Totals& source, Totals& target) {
#pragma GCC unroll 24
  for (std::size_t t = 0; t < source.size(); ++t) target[t] = source[t];
}

/// Totals the steps [0, count), side by side for each total in an array. `run(totals, first, last)`
/// sets them to those of one run.
template <class Fold, class Totals, class Run>
FARNESS_INLINE void total_in_runs(const Fold& fold, Totals& totals, std::size_t count,
                                  std::size_t run_length, const Run& run) {
  // Like a binary counter: entry i covers twice as many runs as entry i + 1, or more.
  std::array<Totals, 32> waiting;
  std::size_t depth = 0;
  for (std::size_t first = 0, runs = 1;; first += run_length, ++runs) {
    const bool last = count - first <= run_length;
    run(totals, first, last ? count : first + run_length);
    for (std::size_t carry = last ? 0 : runs; depth > 0 && carry % 2 == 0; carry /= 2) {
      const Totals& earlier = waiting[--depth];
#pragma GCC unroll 24
      for (std::size_t t = 0; t < totals.size(); ++t) {
        totals[t] = detail::combine(fold, earlier[t], totals[t]);
      }
    }
    if (last) return;
    copy_registers(totals, waiting[depth++]);
  }
}

/// Totals the steps [0, count), where `advance(total, k)` returns the total after step k. Four
/// totals take turns, to hide each step's latency.
template <class Fold, class Total, class Advance>
FARNESS_INLINE Total total_of_steps(const Fold& fold, const Total& zero, std::size_t count,
                                    const Advance& advance) {
  // Short enough that a sum can scale a whole point without using up the result's error.
  constexpr std::size_t steps_per_total = 32;
  constexpr std::size_t ways = requires { requires Fold::costly; } ? 1 : 4;
  std::array<Total, 1> result;
  total_in_runs(fold, result, count, ways * steps_per_total,
                [&](std::array<Total, 1>& run, std::size_t k, std::size_t last) FARNESS_LAMBDA {
                  Total total = zero;
                  if constexpr (ways > 1) {
                    if (k + ways <= last) {
                      std::array<Total, ways> totals{zero, zero, zero, zero};
                      for (; k + ways <= last; k += ways) {
#pragma GCC unroll 4
                        for (std::size_t w = 0; w < ways; ++w) {
                          totals[w] = advance(totals[w], k + w);
                        }
                      }
                      total = detail::combine(fold, detail::combine(fold, totals[0], totals[1]),
                                              detail::combine(fold, totals[2], totals[3]));
                    }
                  }
                  for (; k < last; ++k) total = advance(total, k);
                  run[0] = total;
                });
  return result[0];
}

}  // namespace farness::detail::inline FARNESS_FLAGS
