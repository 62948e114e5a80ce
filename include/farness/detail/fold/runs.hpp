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
  for (std::size_t t = 0; t < source.size(); ++t) assign(target[t], source[t]);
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
        assign(totals[t], detail::combine(fold, earlier[t], totals[t]));
      }
    }
    if (last) return;
    copy_registers(totals, waiting[depth++]);
  }
}

/// Short enough that a sum can scale a whole point without using up the result's error.
inline constexpr std::size_t steps_per_total = 32;

/// Totals the steps [k, last), where `advance(total, k)` returns the total after step k. `Ways`
/// totals, 1 or 2, take turns to hide each step's latency.
template <std::size_t Ways, class Fold, class Total, class Advance>
FARNESS_INLINE Total total_of_run(const Fold& fold, const Total& zero, std::size_t k,
                                  std::size_t last, const Advance& advance) {
  Total total = copy_of(zero);
  if constexpr (Ways == 2) {
    // Fewer steps end before a second total would pay.
    if (last - k >= 4) {
      Total other = copy_of(zero);
      for (; k + 2 <= last; k += 2) {
        assign(total, advance(total, k));
        assign(other, advance(other, k + 1));
      }
      assign(total, detail::combine(fold, total, other));
    }
  }
  for (; k < last; ++k) assign(total, advance(total, k));
  return total;
}

/// The same for any number of steps, from 0.
template <std::size_t Ways, class Fold, class Total, class Advance>
FARNESS_INLINE Total total_of_steps(const Fold& fold, const Total& zero, std::size_t count,
                                    const Advance& advance) {
  std::array<Total, 1> result;
  total_in_runs(fold, result, count, Ways * steps_per_total,
                [&](std::array<Total, 1>& run, std::size_t k, std::size_t last) FARNESS_LAMBDA {
                  assign(run[0], total_of_run<Ways>(fold, zero, k, last, advance));
                });
  return copy_of(result[0]);
}

}  // namespace farness::detail::inline FARNESS_FLAGS
