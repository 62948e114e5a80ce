#pragma once

// The batch algorithms: each joins a source of blocks to a place for them.

#include <algorithm>
#include <cstddef>
#include <farness/condensed_matrix.hpp>
#include <farness/detail/engine/checks.hpp>
#include <farness/detail/engine/output.hpp>
#include <farness/detail/engine/output_checks.hpp>
#include <farness/detail/engine/sources.hpp>
#include <farness/options.hpp>
#include <functional>
#include <string_view>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

/// One point against many, for points whose `signs_can_wait`. The output is not touched until they
/// have passed.
template <class T, class M, class X, class Y, class Result = batch_result_t<M, X, Y>>
void compute_line_aside(const output_matrix<T>& out, const X& x, const Y& y, const M& metric,
                        const options& settings) {
  const std::size_t length = checked_length<Y>(metric, x);
  check_same_length(M::name, in_second_set(0), length_of(point_at(y, 0)), in_first_set(0), length);
  const local_buffer<Result> aside(out.rows * out.columns);
  const auto stride = static_cast<std::ptrdiff_t>(out.columns);
  use_loop<Result>(metric, x, y, [&](const block_source<Result>& source) {
    fill_matrix(output_matrix<Result>{aside.data(), out.rows, out.columns, stride, 1}, source,
                false, settings);
  });
  if (has_nan(aside.data(), out.rows * out.columns)) check_all(metric, x, y, false);
  copy_block(out, block_values<Result>{
                      {0, out.rows, 0, out.columns, region::whole}, aside.data(), stride});
}

template <class T, class M, class X, class Y>
void compute_matrix(const output_matrix<T>& out, const X& x, const Y& y, const M& metric,
                    bool same_set, const options& settings) {
  using Result = batch_result_t<M, X, Y>;
  if (out.rows == 0 || out.columns == 0) return;
  if constexpr (signs_can_wait<undeclared_t<M>, X, Y>) {
    if (!same_set && !settings.progress && (out.rows == 1 || out.columns == 1) &&
        length_of(point_at(x, 0)) >= shortest_with_late_signs) {
      return compute_line_aside(out, x, y, undeclared(metric), settings);
    }
  }
  with_source(metric, x, y, same_set, settings.threads, [&](const block_source<Result>& source) {
    if constexpr (std::is_integral_v<T> && std::is_integral_v<Result>) {
      check_counts_fit<T>("pairwise_into", undeclared(metric), x, y, source, settings.threads);
    }
    fill_matrix(out, source, same_set && symmetry_of(metric) == true, settings);
  });
}

template <class T, class M, class X, class Y>
void compute_into(const output_matrix<T>& out, const X& x, const Y& y, const M& metric,
                  bool same_set, const options& settings) {
  static_assert(!std::is_integral_v<T> || std::is_integral_v<batch_result_t<M, X, Y>>,
                "farness: these distances are not whole numbers; give the output a floating type");
  constexpr std::string_view who = "pairwise_into";
  if (out.rows != count_of(x) || out.columns != count_of(y)) {
    fail(who, "the output is ", out.rows, " x ", out.columns, ", but must be ", count_of(x), " x ",
         count_of(y));
  }
  if (out.rows == 0 || out.columns == 0) return;
  check_no_overlap(who, footprint(out), x, in_first_set);
  if (!same_set) check_no_overlap(who, footprint(out), y, in_second_set);
  compute_matrix(out, x, y, metric, same_set, settings);
}

template <class M, class X, class Result = batch_result_t<M, X, X>>
condensed_matrix<Result> compute_condensed(const X& x, const M& metric, const options& settings) {
  if (symmetry_of(metric) == false) {
    fail("condensed", "the metric declares that it is not symmetric; use pairwise");
  }
  const std::size_t count = count_of(x);
  condensed_matrix<Result> out(count);
  if (count == 0) return out;
  prefer_huge_pages(out.data(), out.size() * sizeof(Result));
  with_source(metric, x, x, true, settings.threads, [&](const block_source<Result>& source) {
    block_grid({0, count, 0, count, region::above_diagonal}, source, settings)
        .stream(source, [&](const block_values<Result>& values) {
          for (std::size_t i = values.row; i < values.row_end; ++i) {
            if (const std::size_t j = values.first_column(i); j < values.column_end) {
              std::copy_n(values.at(i, j), values.column_end - j, out.data() + out.position(i, j));
            }
          }
        });
  });
  return out;
}

template <class M, class X, class Y, class Result = batch_result_t<M, X, Y>>
void stream_matrix(const X& x, const Y& y, const M& metric, const options& settings,
                   std::type_identity_t<function_ref<void(const block_values<Result>&)>> visit) {
  if (checked_size<char>("for_each_block", count_of(x), count_of(y)) == 0) return;
  with_source(metric, x, y, false, settings.threads, [&](const block_source<Result>& source) {
    block_grid grid({0, count_of(x), 0, count_of(y), region::whole}, source, settings);
    grid.stream(source,
                [&](const block_values<Result>& values) { grid.in_turn([&] { visit(values); }); });
  });
}

template <class Vector, class M, class X, class Y>
void compute_paired(Vector& out, const X& x, const Y& y, const M& metric, const options& settings) {
  using Result = batch_result_t<M, X, Y>;
  const std::size_t count = count_of(x);
  if (count != count_of(y)) {
    fail("paired", "the first set has ", count, " points, but the second has ", count_of(y));
  }
  out.resize(static_cast<std::ptrdiff_t>(checked_size<Result>("paired", count, 1)));
  if (count == 0) return;

  // The pairs are the entries of a matrix with one row. It is not the user's until it is whole, so
  // a late pair may be checked after an early one is written.
  constexpr std::size_t pairs_per_task = 1024;
  const auto fill = [&](const block_values<Result>& values) {
    fill_paired(undeclared(metric), x, y, values.column, values.column_end, out.data());
  };
  fill_matrix(output_matrix<Result>{out.data(), 1, count, 0, 1},
              block_source<Result>{1, pairs_per_task, fill}, false, settings);
}

}  // namespace farness::detail::inline FARNESS_FLAGS
