#pragma once

#include <climits>
#include <cstddef>
#include <farness/detail/search/clustering.hpp>
#include <farness/options.hpp>
#include <farness/search.hpp>
#include <stdexcept>
#include <utility>
#include <vector>

namespace farness {

struct dbscan_parameters {
  /// The radius of a neighbourhood, inclusive and in the metric's unit. It has no default.
  double eps = detail::simd::not_a_number<double>();
  /// A core point has this many in its neighbourhood, counting itself.
  std::size_t min_samples = 5;
};

struct clustering {
  /// Each point's cluster, or -1 for noise. Clusters are numbered in the order of their first core
  /// points, and a border point is in the lowest that reaches it: scikit-learn's labels.
  std::vector<int> labels;
  /// Their indices, in order.
  std::vector<std::size_t> core_points;
  std::size_t cluster_count = 0;
};

namespace detail::inline FARNESS_FLAGS {

inline void check_parameters(const dbscan_parameters& parameters, std::size_t count) {
  if (simd::is_nan(parameters.eps)) fail("dbscan", "eps is NaN, or was not given");
  // A negative number has wrapped around.
  if (const auto least = static_cast<std::ptrdiff_t>(parameters.min_samples); least < 1) {
    fail("dbscan", "min_samples is ", least, ", but must be at least 1");
  }
  if (count > INT_MAX) {
    fail<std::length_error>("dbscan", "there are ", count, " points, but the limit is ", INT_MAX);
  }
}

}  // namespace detail::inline FARNESS_FLAGS

inline namespace FARNESS_FLAGS {

/// DBSCAN on the points of an index, in memory linear in their number.
/// A metric that declares itself asymmetric is refused, at compile time if its type says so.
/// Throws std::invalid_argument for a `min_samples` of 0, or an `eps` that is NaN, or negative
/// where the metric never is. In `options`, progress counts three steps for each point.
template <class Point, class Metric>
[[nodiscard]] clustering dbscan(const search_index<Point, Metric>& index,
                                const dbscan_parameters& parameters, const options& settings = {}) {
  detail::check_parameters(parameters, index.size());
  std::vector<int> labels(index.size(), -1);
  std::vector<std::size_t> core_points;
  std::size_t clusters = 0;
  const auto& state = detail::index_access::state_of(index);
  const auto bytes = [&](std::size_t i) { return state.telling_bytes(i); };
  detail::with_pairs("dbscan", "eps", state, parameters.eps, settings,
                     [&](const detail::query_run& run, auto measure) {
                       clusters =
                           detail::find_clusters(run, measure, bytes, parameters.eps,
                                                 parameters.min_samples, labels, core_points);
                     });
  return {std::move(labels), std::move(core_points), clusters};
}

/// The same, on an index that it builds: `dbscan(places, haversine{}, {.eps = 3, .min_samples =
/// 3})`.
template <detail::points_argument X, detail::metric_argument M>
[[nodiscard]] clustering dbscan(const X& points, M metric, const dbscan_parameters& parameters,
                                const options& settings = {}) {
  if constexpr (detail::usable<M, X, X>()) {
    detail::check_parameters(parameters, detail::count_of(points));
    return dbscan(search_index(points, std::move(metric)), parameters, settings);
  } else {
    return {};
  }
}

}  // namespace FARNESS_FLAGS
}  // namespace farness
