#pragma once

#include <algorithm>
#include <cstddef>
#include <farness/concepts.hpp>
#include <farness/detail/points/projected.hpp>
#include <farness/metrics/euclidean.hpp>
#include <farness/search.hpp>
#include <functional>
#include <numbers>
#include <numeric>
#include <type_traits>
#include <vector>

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
  explicit scattered_walk(std::size_t count)
      : count_(count),
        stride_(static_cast<std::size_t>(static_cast<double>(count) / std::numbers::phi)) {
    while (std::gcd(stride_, count_) != 1) ++stride_;
  }
  [[nodiscard]] std::size_t after(std::size_t i) const {
    return i + stride_ < count_ ? i + stride_ : i + stride_ - count_;
  }

 private:
  std::size_t count_;
  std::size_t stride_;
};

/// The distance from a point to the nearest of y, or NaN if it meets one. It looks at no more than
/// `tries` points from `start` on, and stops at the first that is within `enough`.
template <class Result, class M, class P, class Y>
Result nearest_tried(const M& metric, const P& point, const Y& y, const scattered_walk& along,
                     std::size_t start, std::size_t tries, Result enough) {
  auto nearest = simd::plus_infinity<Result>();
  for (std::size_t j = start; tries-- > 0; j = along.after(j)) {
    const point_t<Y>& other = point_at(y, j);
    const auto distance = static_cast<Result>(std::invoke(metric, point, other));
    if (simd::is_nan(distance) || distance <= enough) return distance;
    if (distance < nearest) nearest = distance;
  }
  return nearest;
}

/// The larger of `known` and the directed distance. A point of x that has a neighbour within the
/// largest distance so far cannot raise it, so most are left after a few pairs. Between large sets,
/// those that are not go to an index.
template <class Result, class M, class X, class Y>
Result farthest_nearest(const M& metric, const X& x, const Y& y, Result known) {
  const std::size_t count = count_of(y);
  if (count_of(x) == 0) return known;
  if (count == 0) return simd::plus_infinity<Result>();
  const bool indexed = bounds_its_error<M> && smaller(count_of(x), count) >= 512;
  const double pace = static_cast<double>(count) / static_cast<double>(count_of(x));
  const scattered_walk across(count_of(x));
  const scattered_walk along(count);

  std::vector<std::size_t> undecided;
  for (std::size_t done = 0, i = 0; done < count_of(x); ++done, i = across.after(i)) {
    const point_t<X>& point = point_at(x, i);
    // The first point meets all of y, which checks it. Two outlines often run in step.
    const std::size_t tries = indexed && done >= 8 ? 16 : count;
    const auto start = smaller(static_cast<std::size_t>(static_cast<double>(i) * pace), count - 1);
    const Result nearest = nearest_tried(metric, point, y, along, start, tries,
                                         done == 0 ? -simd::plus_infinity<Result>() : known);
    if (simd::is_nan(nearest)) return nearest;
    if (nearest > known && tries < count) {
      undecided.push_back(i);
    } else if (nearest > known) {
      known = nearest;
    }
  }

  if constexpr (bounds_its_error<M>) {
    if (undecided.empty()) return known;
    const auto point_of = [&](std::size_t i) -> decltype(auto) { return point_at(x, i); };
    for (const auto& found :
         search_index(y, metric).nearest_each(projected(undecided, point_of), 1)) {
      if (found.empty()) return simd::not_a_number<Result>();
      known = std::max<Result>(known, static_cast<Result>(found[0].distance));
    }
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
