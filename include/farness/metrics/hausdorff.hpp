#pragma once

#include <cstddef>
#include <farness/concepts.hpp>
#include <farness/metrics/euclidean.hpp>
#include <functional>
#include <numeric>
#include <type_traits>

namespace farness {
namespace detail::inline FARNESS_FLAGS {

template <class M, class X, class Y>
concept between_sets = point_set<X> && point_set<Y> && metric_for<M, point_t<X>, point_t<Y>>;

/// Floating, so that it can be infinite.
template <class M, class X, class Y, class Distance = distance_t<M, point_t<X>, point_t<Y>>>
using hausdorff_t = std::conditional_t<std::is_integral_v<Distance>, double, Distance>;

/// Steps through [0, count) in an order that is out of step with any in the points.
class scattered_walk {
 public:
  explicit scattered_walk(std::size_t count) : count_(count), stride_(count * 5 / 8) {
    while (std::gcd(stride_, count_) != 1) ++stride_;
  }
  [[nodiscard]] std::size_t after(std::size_t i) const {
    return i + stride_ < count_ ? i + stride_ : i + stride_ - count_;
  }

 private:
  std::size_t count_;
  std::size_t stride_;
};

/// The larger of `known` and the directed distance. Once a point of x has a neighbour within the
/// largest distance so far, it cannot raise that, so most points are left after a few pairs.
template <class Result, class M, class X, class Y>
Result farthest_nearest(const M& metric, const X& x, const Y& y, Result known) {
  const std::size_t count = count_of(y);
  if (count_of(x) == 0) return known;
  if (count == 0) return simd::plus_infinity<Result>();
  const auto measure = [&](const point_t<X>& a, std::size_t j) {
    const point_t<Y>& b = point_at(y, j);
    return static_cast<Result>(std::invoke(metric, a, b));
  };

  // The search need not reach every point of y, so each is checked first.
  const point_t<X>& first = point_at(x, 0);
  Result nearest = simd::plus_infinity<Result>();
  for (std::size_t j = 0; j < count; ++j) {
    const Result distance = measure(first, j);
    if (simd::is_nan(distance)) return distance;
    if (distance < nearest) nearest = distance;
  }
  if (nearest > known) known = nearest;

  const scattered_walk across(count_of(x));
  const scattered_walk along(count);
  for (std::size_t i = across.after(0); i != 0; i = across.after(i)) {
    const point_t<X>& a = point_at(x, i);
    nearest = simd::plus_infinity<Result>();
    // Two outlines often run in step.
    const auto start = static_cast<std::size_t>(
        static_cast<double>(i) / static_cast<double>(count_of(x)) * static_cast<double>(count));
    std::size_t j = start;
    do {
      const Result distance = measure(a, j);
      if (simd::is_nan(distance)) return distance;
      if (distance < nearest) nearest = distance;
    } while (nearest > known && (j = along.after(j)) != start);
    if (nearest > known) known = nearest;
  }
  return known;
}

template <class M, class X, class Y, class Result = hausdorff_t<M, X, Y>>
Result hausdorff_distance(const M& metric, const X& x, const Y& y, bool both_ways) {
  const Result least = count_of(x) == 0 ? 0 : -simd::plus_infinity<Result>();
  const Result forward = farthest_nearest(metric, x, y, least);
  if constexpr (between_sets<M, Y, X>) {
    if (both_ways && !simd::is_nan(forward)) return farthest_nearest(metric, y, x, forward);
  }
  return forward;
}

}  // namespace detail::inline FARNESS_FLAGS

/// Between two sets of points: how far the worst-served point of x is from its nearest in y.
/// It is 0 if x is empty, and otherwise +∞ if y is. A NaN coordinate in either gives NaN.
/// A call throws whatever the metric throws.
template <class Metric = euclidean>
struct directed_hausdorff {
  Metric metric{};

  [[nodiscard]] FARNESS_INLINE constexpr metric_properties properties() const {
    metric_properties kept = detail::properties_of(metric);
    kept.symmetric = false;
    return kept;
  }

  template <class X, class Y>
    requires detail::between_sets<Metric, X, Y>
  [[nodiscard]] FARNESS_INLINE auto operator()(const X& x, const Y& y) const {
    return detail::hausdorff_distance(metric, x, y, false);
  }
};

/// The larger of the two directed distances: `hausdorff{}(x, y)`, or `hausdorff{haversine{}}(x,
/// y)`.
template <class Metric = euclidean>
struct hausdorff {
  Metric metric{};

  [[nodiscard]] FARNESS_INLINE constexpr metric_properties properties() const {
    metric_properties kept = detail::properties_of(metric);
    kept.symmetric = true;
    return kept;
  }

  template <class X, class Y>
    requires detail::between_sets<Metric, X, Y> && detail::between_sets<Metric, Y, X>
  [[nodiscard]] FARNESS_INLINE auto operator()(const X& x, const Y& y) const {
    return detail::hausdorff_distance(metric, x, y, true);
  }
};

template <class Metric>
directed_hausdorff(Metric) -> directed_hausdorff<Metric>;

template <class Metric>
hausdorff(Metric) -> hausdorff<Metric>;

}  // namespace farness
