#pragma once

// Fills a block without tiles: for a callable, for one point against many, and for `paired`.

#include <cstddef>
#include <farness/detail/engine/blocks.hpp>
#include <farness/detail/engine/checks.hpp>
#include <farness/detail/engine/in_place.hpp>
#include <farness/detail/engine/line.hpp>
#include <farness/detail/engine/stretch.hpp>

namespace farness::detail::inline FARNESS_FLAGS {

/// Checks the pairs of a diagonal from n on, and returns where their length changes or they end.
template <class M, class X, class Y>
std::size_t checked_run([[maybe_unused]] const M& metric,
                        [[maybe_unused]] const stretch_of<M, X>& left,
                        [[maybe_unused]] const stretch_of<M, Y>& right,
                        [[maybe_unused]] std::size_t first, [[maybe_unused]] std::size_t n,
                        std::size_t end) {
  if constexpr (has_family<M>) {
    using A = measured_point_t<M, X>;
    using B = measured_point_t<M, Y>;
    const auto length_at = [&](std::size_t i) FARNESS_LAMBDA {
      const A& a = left[i];
      const B& b = right[i];
      return check_pair<family_for<M, A, B>>(metric, a, b, in_first_set(first + i),
                                             in_second_set(first + i));
    };
    const std::size_t length = length_at(n);
    if (!alike_for_checks<M, A>(left, n, end) || !alike_for_checks<M, B>(right, n, end)) {
      while (++n < end) {
        if (length_at(n) != length) return n;
      }
    }
  }
  return end;
}

/// out[i] is the distance from x[i] to y[i], for each i within [first, last). It checks each pair
/// while that is in the cache.
template <class M, class X, class Y, class Result>
void fill_paired(const M& metric, const X& x, const Y& y, std::size_t first, std::size_t last,
                 Result* out) {
  using line = line_of_pairs<Result>;
  constexpr bool in_place = measured_in_place<M, X, Y, Result>;
  const std::size_t most = smaller(
      4 * pairs_at_once, smaller(stretch_of<M, X>::longest(x), stretch_of<M, Y>::longest(y)));
  for (std::size_t count = 0; first < last; first += count) {
    count = smaller(most, last - first);
    if constexpr (in_place && evenly_spaced<X> && evenly_spaced<Y>) {
      check_pair<typename M::family>(metric, point_at(x, first), point_at(y, first),
                                     in_first_set(first), in_second_set(first));
      if (measure_in_place(metric, x, y, line{count, first, 1, first, 1, out + first, 1})) continue;
    }
    const stretch_of<M, X> left(x, first, count);
    const stretch_of<M, Y> right(y, first, count);
    if constexpr (signs_can_wait<M, X, Y>) {
      if (length_of(left[0]) >= shortest_with_late_signs) {
        checked_run<M, X, Y>(metric, left, right, first, 0, 1);
        measure_line<!in_place>(metric, left, right, line{count, 0, 1, 0, 1, out + first, 1});
        if (has_nan(out + first, count)) checked_run<M, X, Y>(metric, left, right, first, 0, count);
        continue;
      }
    }
    // Each pair may have a length of its own.
    for (std::size_t n = 0, run = 0; n < count; n += run) {
      run = checked_run<M, X, Y>(metric, left, right, first, n, count) - n;
      measure_line<!in_place>(metric, left, right, line{run, n, 1, n, 1, out + first + n, 1});
    }
  }
}

/// The points have been checked, but for any signs that can wait.
template <class M, class X, class Y, class Result>
[[gnu::noinline]] void fill_by_loop(const M& metric, const X& x, const Y& y,
                                    const block_values<Result> values) {
  using line = line_of_pairs<Result>;
  constexpr bool in_place = measured_in_place<M, X, Y, Result>;
  const bool whole = values.wanted == region::whole;
  for (std::size_t i = values.row, rows = 0; i < values.row_end; i += rows) {
    rows = smaller(stretch_of<M, X>::longest(x), values.row_end - i);
    const line down{rows, i, 1, values.column, 0, values.at(i, values.column), values.stride};
    if (whole && values.columns() == 1 && measure_in_place(metric, x, y, down)) continue;
    const stretch_of<M, X> left(x, i, rows);
    for (std::size_t j = values.column, columns = 0; j < values.column_end; j += columns) {
      columns = smaller(stretch_of<M, Y>::longest(y), values.column_end - j);
      const line across{columns, i, 0, j, 1, values.at(i, j), 1};
      if (whole && rows == 1 && measure_in_place(metric, x, y, across)) continue;
      const stretch_of<M, Y> right(y, j, columns);
      if (columns == 1 && whole) {
        measure_line<!in_place>(metric, left, right,
                                line{rows, 0, 1, 0, 0, values.at(i, j), values.stride});
        continue;
      }
      for (std::size_t r = 0; r < rows; ++r) {
        const std::size_t c = larger(values.first_column(i + r), j) - j;
        if (c >= columns) continue;
        measure_line<!in_place>(metric, left, right,
                                line{columns - c, r, 0, c, 1, values.at(i + r, j + c), 1});
      }
    }
  }
}

}  // namespace farness::detail::inline FARNESS_FLAGS
