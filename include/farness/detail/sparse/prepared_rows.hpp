#pragma once

// Sparse points as a fold has prepared them, each with its total against a point of zeros.

#include <array>
#include <cmath>
#include <cstddef>
#include <farness/detail/engine/function_ref.hpp>
#include <farness/detail/fold/along.hpp>
#include <farness/detail/fold/hooks.hpp>
#include <farness/detail/simd/dispatch.hpp>
#include <farness/detail/sparse/planes.hpp>
#include <span>
#include <type_traits>
#include <utility>

namespace farness::detail::inline FARNESS_FLAGS {

/// Where the entries of a `sparse_table` are.
struct row_layout {
  std::span<const std::size_t> starts;
  std::span<const std::size_t> columns;
  std::size_t dimension;

  [[nodiscard]] std::size_t size() const { return starts.size() - 1; }
  [[nodiscard]] std::size_t count_in(std::size_t row) const {
    return starts[row + 1] - starts[row];
  }
};

struct prepared_rows : row_layout {
  /// A point of this magnitude has all its pairs measured.
  static constexpr double untrusted = 1e300;

  planes zero;     ///< what a coordinate of 0 is prepared as
  planes numbers;  ///< for each non-zero

  // For each point:
  planes summaries;
  planes alone;       ///< its total against a point of zeros
  planes magnitudes;  ///< the same, of the terms' absolute values
};

/// A Value of lanes, with V for those.
template <class Value, class V>
struct with_lanes : std::conditional<std::is_same_v<Value, nothing>, nothing, V> {};

template <class Old, std::size_t N, class V>
struct with_lanes<std::array<Old, N>, V> : std::type_identity<std::array<V, N>> {};

using one_double = simd::scalar::lanes<double>;

template <class Fold>
auto summary_of_non_zeros(const Fold& fold, std::span<const double> values) {
  using point = point_along<simd::scalar::tier, double, contiguous_cursor<double>, walk::brief>;
  return detail::summarize(fold, point{{}, values.size(), {values.data()}});
}

/// A fold's types on lanes V, and its terms.
template <class Fold, class V>
struct fold_terms {
  using summary =
      typename with_lanes<decltype(summary_of_non_zeros(std::declval<Fold>(), {})), V>::type;
  using coordinate =
      decltype(detail::prepare(std::declval<Fold>(), std::declval<V>(), std::declval<summary>()));
  using given = std::type_identity<coordinate>;
  using total = decltype(detail::start<V>(std::declval<Fold>(), given{}, given{}));

  const Fold& fold;

  FARNESS_INLINE total operator()(const coordinate& a, const coordinate& b) const {
    if constexpr (has_term<Fold, coordinate, coordinate>) {
      return fold.term(a, b);
    } else {
      return fold.step(detail::start<V>(fold, given{}, given{}), a, b);
    }
  }
};

/// Fills in `alone` and `magnitudes`, for rows that are on the left of their pairs or on the right.
/// It runs on the tier that will subtract these terms again, and so rounds them alike.
template <class Fold>
struct alone_job {
  using element = double;

  template <class Tier>
  FARNESS_INLINE static void run(const Fold* fold, const prepared_rows* rows, bool left) {
    using V = simd::lanes_t<Tier, double>;
    using terms = fold_terms<Fold, V>;
    using Coordinate = typename terms::coordinate;
    constexpr std::size_t parts = parts_in<typename terms::total>;
    const auto zero = rows->zero.view().template repeat<Coordinate>(0);
    for (std::size_t row = 0; row < rows->size(); ++row) {
      const std::size_t end = rows->starts[row + 1];
      std::array<std::array<V, 3>, parts> sums;  // of the terms, what that lost, and their sizes
      sums.fill({V(0), V(0), V(0)});
      for (std::size_t k = rows->starts[row]; k < end; k += V::size) {
        const auto x = rows->numbers.view().template load<Coordinate, V>(k);
        const auto term = terms{*fold}(left ? x : zero, left ? zero : x);
        for (std::size_t i = 0; i < parts; ++i) {
          auto& [sum, lost, magnitude] = sums[i];
          const V next = select(V::indices() < end - k, part(term, i), V(0));
          const V rounded = sum + (next + lost);
          lost = (next + lost) - (rounded - sum);
          sum = rounded;
          magnitude = magnitude + abs(next);
        }
      }
      for (std::size_t i = 0; i < parts; ++i) {
        rows->alone[i][row] = sum_of_lanes(sums[i][0]);
        rows->magnitudes[i][row] += sum_of_lanes(sums[i][2]);
      }
    }
  }

 private:
  template <class V>
  FARNESS_INLINE static double sum_of_lanes(const V& x) {
    return combine_lanes(nothing{}, x).first();
  }
};

/// No product of four such numbers leaves the range, and every finite float is one.
inline bool is_moderate(double x) {
  return simd::is_finite(x) && std::abs(x) > 0x1p-200 && std::abs(x) < 0x1p200;
}

/// Writes the value of each of a layout's entries.
using value_writer = function_ref<void(double*)>;

template <class Fold>
prepared_rows prepare_rows(const Fold& fold, const row_layout& layout, value_writer write,
                           bool left) {
  using terms = fold_terms<Fold, one_double>;
  prepared_rows rows{layout,
                     planes(parts_in<typename terms::coordinate>, 1),
                     planes(parts_in<typename terms::coordinate>, layout.columns.size()),
                     planes(parts_in<typename terms::summary>, layout.size()),
                     planes(parts_in<typename terms::total>, layout.size()),
                     planes(parts_in<typename terms::total>, layout.size())};
  double* const values = rows.numbers[0];  // they are prepared in place
  write(values);
  constexpr double any_point = 1;
  const auto zero =
      detail::prepare(fold, one_double(0), summary_of_non_zeros(fold, {&any_point, 1}));
  rows.zero.view().store(0, zero);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const auto summary =
        summary_of_non_zeros(fold, {values + rows.starts[row], rows.count_in(row)});
    rows.summaries.view().store(row, summary);
    bool trusted = numbers_of(detail::prepare(fold, one_double(0), summary)) == numbers_of(zero);
    for (std::size_t k = rows.starts[row]; k < rows.starts[row + 1]; ++k) {
      trusted = trusted && is_moderate(values[k]);
      rows.numbers.view().store(k, detail::prepare(fold, one_double(values[k]), summary));
    }
    if (!trusted) rows.magnitudes[0][row] = prepared_rows::untrusted;
  }
  simd::dispatch<alone_job<Fold>>(&fold, &rows, left);
  return rows;
}

}  // namespace farness::detail::inline FARNESS_FLAGS
