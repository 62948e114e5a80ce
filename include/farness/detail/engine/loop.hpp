#pragma once

// Fills a block pair by pair: for a callable, and for one point against many.

#include <array>
#include <cstddef>
#include <farness/detail/engine/blocks.hpp>
#include <farness/detail/engine/checks.hpp>
#include <farness/detail/engine/transpose.hpp>
#include <farness/detail/points/elements.hpp>
#include <farness/points.hpp>
#include <functional>
#include <span>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

/// The distance between two points that have passed the metric's checks, which a family can then
/// leave out if it has `measure<true>`.
template <class M, class A, class B>
FARNESS_INLINE auto measure_checked(const M& metric, const A& a, const B& b) {
  if constexpr (requires {
                  requires has_family<M>;
                  family_for<M, A, B>::template measure<true>(metric, a, b);
                }) {
    return family_for<M, A, B>::template measure<true>(metric, a, b);
  } else {
    return std::invoke(metric, a, b);
  }
}

/// The points [first, first + count) of a set.
template <class M, class X>
class stretch_of {
 public:
  using point = point_t<X>;

  stretch_of(const X& points, std::size_t first, std::size_t /*count*/)
      : points_(&points), first_(first) {}

  static std::size_t longest(const X& /*points*/) { return SIZE_MAX; }
  FARNESS_INLINE decltype(auto) operator[](std::size_t i) const {
    return point_at(*points_, first_ + i);
  }

 private:
  const X* points_;
  std::size_t first_;
};

/// The rows of a column-major matrix are copied side by side, a register of them at a time. That
/// is faster than gathering each, and changes no value.
template <has_family M, class T>
class stretch_of<M, points_view<T, false>> {
  using view = points_view<T, false>;

 public:
  using point = std::span<const T>;

  stretch_of(const view& points, std::size_t first, std::size_t count)
      : width_(points.dimension()), copy_(count * width_) {
    if (width_ == 0) return;
    if constexpr (one_of<T, float, double>) {
      if (count >= transposed_rows && &points[first + 1][0] == &points[first][0] + 1) {
        transpose_from(points[first], count);
        return;
      }
    }
    for (std::size_t i = 0; i < count; ++i) read_as(points[first + i], copy_.data() + i * width_);
  }

  /// As many as fit the level 1 cache, or else one cache line of them.
  static std::size_t longest(const view& points) {
    constexpr std::size_t bytes = 16384;
    const std::size_t each = larger(points.dimension(), 1) * sizeof(T);
    return each > 4 * bytes ? 1 : round_up(divide_up(bytes, each), transposed_rows);
  }
  FARNESS_INLINE point operator[](std::size_t i) const {
    return {copy_.begin() + i * width_, width_};
  }

 private:
  void transpose_from(const strided_span<T>& top, std::size_t count) {
    std::array<const T*, 64> columns;
    for (std::size_t next = 0; next < width_; next += columns.size()) {
      // The last group reaches back, so that it fills a register too.
      const std::size_t k = smaller(next, width_ - smaller(width_, transposed_rows));
      const std::size_t group = smaller(columns.size(), width_ - k);
      for (std::size_t c = 0; c < group; ++c) columns[c] = &top[k + c];
      transpose_rows(columns.data(), group, count, copy_.data() + k,
                     static_cast<std::ptrdiff_t>(width_));
    }
  }

  std::size_t width_;
  copied_elements<T> copy_;
};

/// A range may hand out proxies; the metric gets the points themselves.
template <class M, class X>
using measured_point_t = typename stretch_of<M, X>::point;

/// Calls `visit(i, x[i], y[i])` for each i within [first, last).
template <class M, class X, class Y, class Visit>
void for_each_paired(const X& x, const Y& y, std::size_t first, std::size_t last,
                     const Visit& visit) {
  const std::size_t most = smaller(stretch_of<M, X>::longest(x), stretch_of<M, Y>::longest(y));
  for (std::size_t count = 0; first < last; first += count) {
    count = smaller(most, last - first);
    const stretch_of<M, X> left(x, first, count);
    const stretch_of<M, Y> right(y, first, count);
    for (std::size_t i = 0; i < count; ++i) {
      const measured_point_t<M, X>& a = left[i];
      const measured_point_t<M, Y>& b = right[i];
      visit(first + i, a, b);
    }
  }
}

/// The points have been checked.
template <class M, class X, class Y, class Result>
[[gnu::noinline]] void fill_by_loop(const M& metric, const X& x, const Y& y,
                                    const block_values<Result> values) {
  for (std::size_t i = values.row, rows = 0; i < values.row_end; i += rows) {
    rows = smaller(stretch_of<M, X>::longest(x), values.row_end - i);
    const stretch_of<M, X> left(x, i, rows);
    for (std::size_t j = values.column, columns = 0; j < values.column_end; j += columns) {
      columns = smaller(stretch_of<M, Y>::longest(y), values.column_end - j);
      const stretch_of<M, Y> right(y, j, columns);
      for (std::size_t r = 0; r < rows; ++r) {
        const measured_point_t<M, X>& a = left[r];
        Result* const out = values.at(i + r, j);
        for (std::size_t c = larger(values.first_column(i + r), j) - j; c < columns; ++c) {
          const measured_point_t<M, Y>& b = right[c];
          out[c] = measure_checked(metric, a, b);
        }
      }
    }
  }
}

}  // namespace farness::detail::inline FARNESS_FLAGS
