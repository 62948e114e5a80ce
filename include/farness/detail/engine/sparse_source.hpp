#pragma once

// The source of blocks for sparse points: estimates from their shared columns, and a measure of
// each pair that those leave in doubt.

#include <cstddef>
#include <farness/detail/engine/blocks.hpp>
#include <farness/detail/sparse/shared_columns.hpp>
#include <span>
#include <type_traits>
#include <utility>

namespace farness::detail::inline FARNESS_FLAGS {

template <class Result>
void fill_by_shared_columns(const block_values<Result>& values, const shared_columns& index,
                            const prepared_rows& rows,
                            function_ref<Result(std::size_t, std::size_t)> measure) {
  sweep pass(index, rows, limits_for<Result>, values.rows(),
             [&](std::size_t n) { return values.row + n; });
  for (std::size_t start = values.column, last = 0; start < values.column_end; start = last) {
    last = smaller(start + sweep::longest_stretch, values.column_end);
    for (std::size_t i = values.row; i < values.row_end; ++i) {
      std::size_t j = larger(start, values.first_column(i));
      if (j >= last) continue;
      Result* entry = values.at(i, j);
      for (const double estimate : pass.estimates(i - values.row, j, last)) {
        *entry++ = estimate <= in_doubt ? measure(i, j) : static_cast<Result>(estimate);
        ++j;
      }
    }
  }
}

/// Hands `use` that source for two tables, if the metric is a sum whose results a double holds.
template <class Result, class Metric, class X, class Y>
bool use_shared_columns(const Metric& metric, const X& x, const Y& y,
                        function_ref<Result(std::size_t, std::size_t)> measure,
                        function_ref<void(const block_source<Result>&)> use) {
  if constexpr (!std::is_same_v<Result, long double>) {
    if (auto kernel = sum_kernel_for(metric); kernel && shared_columns::can_hold(y)) {
      const shared_columns index(std::move(kernel), y);
      const prepared_rows rows = index.prepared(x);
      // Wide, since each block looks up its rows' columns afresh.
      use({32, 8192, [&](const block_values<Result>& values) {
             fill_by_shared_columns(values, index, rows, measure);
           }});
      return true;
    }
  }
  return false;
}

}  // namespace farness::detail::inline FARNESS_FLAGS
