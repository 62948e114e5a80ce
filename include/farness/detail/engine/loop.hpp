#pragma once

// Fills a block pair by pair: for a callable, and for one point against many.

#include <array>
#include <cstddef>
#include <farness/detail/engine/blocks.hpp>
#include <farness/detail/engine/checks.hpp>
#include <farness/detail/engine/transpose.hpp>
#include <farness/detail/fold/many_pairs.hpp>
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
  static constexpr bool evenly_spaced = detail::evenly_spaced<X>;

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
  static constexpr bool evenly_spaced = true;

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

/// The pairs (left[i + n × down], right[j + n × across]) for n below `count`: a row, a column or a
/// diagonal. Their distances go to out[n × stride].
template <class Result>
struct line_of_pairs {
  std::size_t count;
  std::size_t i;
  std::size_t down;
  std::size_t j;
  std::size_t across;
  Result* out;
  std::ptrdiff_t stride;
};

template <class M, class Left, class Right, class Result>
FARNESS_INLINE void measure_at(const M& metric, const Left& left, const Right& right,
                               const line_of_pairs<Result>& line, std::size_t n) {
  const typename Left::point& a = left[line.i + n * line.down];
  const typename Right::point& b = right[line.j + n * line.across];
  line.out[static_cast<std::ptrdiff_t>(n) * line.stride] = measure_checked(metric, a, b);
}

/// Points whose elements are contiguous, and outlive the call that yields them.
template <class Stretch, class P = typename Stretch::point>
concept listable =
    numeric_point<P> && in_memory<P> && requires(const P& point) { elements_of(point).data(); } &&
    (std::is_lvalue_reference_v<decltype(std::declval<Stretch>()[0])> ||
     std::ranges::borrowed_range<P>);

template <class M, class Left, class Right>
concept measured_in_lists = has_family<M> && listable<Left> && listable<Right> && requires {
  requires M::family::template takes_lists<M, element_t<typename Left::point>,
                                           element_t<typename Right::point>>;
};

/// Where `count` points begin: those from `first` on, or `first` again and again if `step` is 0.
template <class Stretch>
FARNESS_INLINE auto starts_of(const Stretch& points, std::size_t first, std::size_t step,
                              std::size_t count) {
  using T = element_t<typename Stretch::point>;
  const auto start = [&](std::size_t n)
                         FARNESS_LAMBDA { return elements_of(points[first + n * step]).data(); };
  if constexpr (evenly_spaced<Stretch>) {
    return spaced_points<T>{start(0), start(count > 1 ? 1 : 0) - start(0)};
  } else {
    listed_points<T> starts;
    for (std::size_t n = 0; n < count; ++n) starts[n] = start(n);
    return starts;
  }
}

/// The points have been checked, and are all as long as each other.
template <class M, class Left, class Right, class Result>
[[gnu::noinline]] void measure_line(const M& metric, const Left& left, const Right& right,
                                    const line_of_pairs<Result> line) {
  for (std::size_t first = 0; first < line.count; first += pairs_at_once) {
    const std::size_t last = smaller(first + pairs_at_once, line.count);
    std::size_t listed = first;
    bool sure = false;
    if constexpr (measured_in_lists<M, Left, Right>) {
      const std::size_t length = length_of(left[line.i]);
      const std::size_t count =
          (last - first) / group_lanes<Result>::size * group_lanes<Result>::size;
      if (count > 1 && line.stride == 1 && worth_listing<Result>(length)) {
        using A = decltype(starts_of(left, 0, 0, 0));
        using B = decltype(starts_of(right, 0, 0, 0));
        const pair_list<A, B> pairs{
            count, length, starts_of(left, line.i + first * line.down, line.down, count),
            starts_of(right, line.j + first * line.across, line.across, count)};
        sure = M::family::measure_list(metric, pairs, line.out + first);
        listed += count;
      }
    }
    for (std::size_t n = sure ? listed : first; n < last; ++n) {
      if (n >= listed || simd::is_nan(line.out[n])) measure_at(metric, left, right, line, n);
    }
  }
}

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
    if constexpr (!alike_for_checks<M, X> || !alike_for_checks<M, Y>) {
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
  const std::size_t most = smaller(
      4 * pairs_at_once, smaller(stretch_of<M, X>::longest(x), stretch_of<M, Y>::longest(y)));
  for (std::size_t count = 0; first < last; first += count) {
    count = smaller(most, last - first);
    const stretch_of<M, X> left(x, first, count);
    const stretch_of<M, Y> right(y, first, count);
    // Each pair may have a length of its own.
    for (std::size_t n = 0, run = 0; n < count; n += run) {
      run = checked_run<M, X, Y>(metric, left, right, first, n, count) - n;
      measure_line(metric, left, right, line_of_pairs<Result>{run, n, 1, n, 1, out + first + n, 1});
    }
  }
}

/// The points have been checked.
template <class M, class X, class Y, class Result>
[[gnu::noinline]] void fill_by_loop(const M& metric, const X& x, const Y& y,
                                    const block_values<Result> values) {
  using line = line_of_pairs<Result>;
  for (std::size_t i = values.row, rows = 0; i < values.row_end; i += rows) {
    rows = smaller(stretch_of<M, X>::longest(x), values.row_end - i);
    const stretch_of<M, X> left(x, i, rows);
    for (std::size_t j = values.column, columns = 0; j < values.column_end; j += columns) {
      columns = smaller(stretch_of<M, Y>::longest(y), values.column_end - j);
      const stretch_of<M, Y> right(y, j, columns);
      if (columns == 1 && values.wanted == region::whole) {
        measure_line(metric, left, right, line{rows, 0, 1, 0, 0, values.at(i, j), values.stride});
        continue;
      }
      for (std::size_t r = 0; r < rows; ++r) {
        const std::size_t c = larger(values.first_column(i + r), j) - j;
        if (c >= columns) continue;
        measure_line(metric, left, right,
                     line{columns - c, r, 0, c, 1, values.at(i + r, j + c), 1});
      }
    }
  }
}

}  // namespace farness::detail::inline FARNESS_FLAGS
