#pragma once

// Measures a line of pairs between two stretches: a lane to each if the metric allows, and
// otherwise one by one.

#include <array>
#include <cstddef>
#include <farness/detail/engine/buffer.hpp>
#include <farness/detail/families/basic_metric.hpp>
#include <farness/detail/fold/many_pairs.hpp>
#include <farness/detail/points/elements.hpp>
#include <functional>
#include <ranges>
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
  } else if constexpr (has_family<M>) {
    return metric(a, b);  // std::invoke would not be inlined
  } else {
    return std::invoke(metric, a, b);
  }
}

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
    listed_points<T> starts{};
    for (std::size_t n = 0; n < count; ++n) starts[n] = start(n);
    return starts;
  }
}

/// Measures `count` pairs of the line from the `first` on. Returns false if it may have left a NaN.
template <class M, class Left, class Right, class Result>
FARNESS_INLINE bool measure_as_list(const M& metric, const Left& left, const Right& right,
                                    const line_of_pairs<Result>& line, std::size_t first,
                                    std::size_t count) {
  using A = decltype(starts_of(left, 0, 0, 0));
  using B = decltype(starts_of(right, 0, 0, 0));
  const pair_list<A, B> pairs{count, length_of(left[line.i]),
                              starts_of(left, line.i + first * line.down, line.down, count),
                              starts_of(right, line.j + first * line.across, line.across, count)};
  return M::family::measure_list(metric, pairs, line.out + first);
}

template <class M, class Left>
concept measured_by_description = groups_round_as_pairs && has_family<M> &&
                                  requires(const M& metric, const typename Left::point& point) {
                                    M::family::describe(metric, point);
                                  };

/// Describes a point only once if all the pairs share it.
template <class M, class Left, class Right, class Result>
FARNESS_INLINE void measure_described(const M& metric, const Left& left, const Right& right,
                                      const line_of_pairs<Result>& line, std::size_t first,
                                      std::size_t count) {
  using V = group_lanes<Result>;
  using description = decltype(M::family::describe(metric, left[0]));
  const auto describe = [&](const auto& points, std::size_t start, std::size_t step) {
    std::array<description, pairs_at_once> all;
    for (std::size_t n = 0; n < (step == 0 ? 1 : count); ++n) {
      all[n] = M::family::describe(metric, points[start + (first + n) * step]);
    }
    return all;
  };
  const auto a = describe(left, line.i, line.down);
  const auto b = describe(right, line.j, line.across);
  for (std::size_t n = 0; n < count; n += V::size) {
    const auto group = [&](const auto& all, std::size_t step) FARNESS_LAMBDA {
      return from_parts<std::array<V, parts_in<description>>>([&](std::size_t p) FARNESS_LAMBDA {
        return V::of([&](std::size_t i) FARNESS_LAMBDA { return all[(n + i) * step][p]; });
      });
    };
    M::family::between(metric, group(a, line.down), group(b, line.across))
        .store(line.out + first + n);
  }
}

/// The points have been checked, and are all as long as each other.
template <class M, class Left, class Right, class Result>
[[gnu::noinline]] void measure_line(const M& metric, const Left& given_left,
                                    const Right& given_right, const line_of_pairs<Result> line) {
  // No call can change a local copy, so it need not be read again after each.
  const std::conditional_t<std::is_trivially_copyable_v<Left>, Left, const Left&> left = given_left;
  const std::conditional_t<std::is_trivially_copyable_v<Right>, Right, const Right&> right =
      given_right;
  std::size_t listed = 0;
  bool sure = true;
  if constexpr (measured_in_lists<M, Left, Right>) {
    if (line.stride == 1 && worth_listing<Result>(length_of(left[line.i]))) {
      listed = line.count - line.count % group_lanes<Result>::size;
    }
    for (std::size_t n = 0; n < listed; n += pairs_at_once) {
      if (!measure_as_list(metric, left, right, line, n, smaller(pairs_at_once, listed - n))) {
        sure = false;
      }
    }
  } else if constexpr (measured_by_description<M, Left>) {
    if (line.stride == 1) listed = line.count - line.count % group_lanes<Result>::size;
    for (std::size_t n = 0; n < listed; n += pairs_at_once) {
      measure_described(metric, left, right, line, n, smaller(pairs_at_once, listed - n));
    }
  }
  for (std::size_t n = sure ? listed : 0; n < line.count; ++n) {
    if (n < listed && !simd::is_nan(line.out[n])) continue;
    const typename Left::point& a = left[line.i + n * line.down];
    const typename Right::point& b = right[line.j + n * line.across];
    line.out[static_cast<std::ptrdiff_t>(n) * line.stride] = measure_checked(metric, a, b);
  }
}

}  // namespace farness::detail::inline FARNESS_FLAGS
