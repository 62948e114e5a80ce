#pragma once

#include <concepts>
#include <cstddef>
#include <farness/concepts.hpp>
#include <farness/detail/search/searches.hpp>
#include <farness/neighbours.hpp>
#include <farness/options.hpp>
#include <farness/points.hpp>
#include <farness/search_strategy.hpp>
#include <memory>
#include <ranges>
#include <type_traits>
#include <utility>
#include <vector>

namespace farness {
namespace detail::inline FARNESS_FLAGS {

struct index_access;

/// Lets a bare matrix through, to be told what to do.
template <class X>
using index_point_t =
    typename std::conditional_t<point_set<X>, element_of<X>, std::type_identity<double>>::type;

template <class Point, class M, class X>
std::shared_ptr<const index_state<Point, M>> make_index(const X& points, M metric,
                                                        search_strategy strategy) {
  // Any other callable may be meant only for queries of another type.
  if constexpr (bare_matrix<X> || has_family<undeclared_t<M>>) {
    if constexpr (!usable<M, X, X>()) return nullptr;
  }
  if constexpr (point_set<X> && (!has_family<undeclared_t<M>> || measures<M, X, X>)) {
    return std::make_shared<index_state<Point, M>>(points, std::move(metric), strategy);
  }
}

}  // namespace detail::inline FARNESS_FLAGS

/// Exact search among a set of points: `search_index index(points, metric)`.
///
/// Every result is what a loop over `metric(query, point)` would give, bit for bit, sorted by
/// distance and then by index. A pair at NaN is never a neighbour. The index keeps a deep copy of
/// the points, which its copies share; only pointers, and views inside a type of your own, are not
/// followed. Any number of threads may search it at once.
///
/// A query is any point that the metric takes. A search throws std::invalid_argument for one that
/// the metric refuses, a negative k, or a radius that is NaN, or negative where the metric never
/// is. In `options`, progress counts queries.
template <class Point, class Metric>
class search_index {
  /// What a query in braces is taken for.
  using braced = std::conditional_t<std::ranges::view<Point> && detail::numeric_point<Point>,
                                    std::vector<detail::element_t<Point>>, Point>;

 public:
  /// Throws std::invalid_argument for a point that the metric refuses, or a strategy that it lacks.
  template <detail::points_argument X>
    requires std::same_as<detail::index_point_t<X>, Point>
  FARNESS_INLINE search_index(const X& points, Metric metric,
                              search_strategy strategy = search_strategy::automatic)
      : state_(detail::make_index<Point>(points, std::move(metric), strategy)) {}

  // Moving copies too, so that no index is ever left empty-handed.
  FARNESS_INLINE search_index(const search_index&) = default;
  FARNESS_INLINE search_index& operator=(const search_index&) = default;

  [[nodiscard]] FARNESS_INLINE std::size_t size() const { return state_->size(); }
  [[nodiscard]] FARNESS_INLINE bool empty() const { return size() == 0; }
  [[nodiscard]] FARNESS_INLINE const Metric& metric() const { return state_->metric(); }
  /// The strategy that the index chose, or was told to use.
  [[nodiscard]] FARNESS_INLINE search_strategy strategy() const { return state_->strategy(); }

  /// The k nearest points, or as many as there are.
  template <class Query = braced>
  [[nodiscard]] FARNESS_INLINE auto nearest(const Query& query, std::integral auto k) const {
    return detail::search_one(*state_, query, detail::nearest_ones("nearest", k));
  }

  /// The k nearest among the points whose index passes the filter.
  template <class Query = braced, std::predicate<std::size_t> Filter>
  [[nodiscard]] FARNESS_INLINE auto nearest(const Query& query, std::integral auto k,
                                            Filter&& filter) const {
    return detail::search_one_filtered(*state_, query, detail::nearest_ones("nearest", k), filter);
  }

  /// The points at the radius or nearer.
  template <class Query = braced>
  [[nodiscard]] FARNESS_INLINE auto within(const Query& query, double radius) const {
    return detail::search_one(*state_, query,
                              detail::those_within("within", radius, state_->properties()));
  }

  /// Those of them whose index passes the filter.
  template <class Query = braced, std::predicate<std::size_t> Filter>
  [[nodiscard]] FARNESS_INLINE auto within(const Query& query, double radius,
                                           Filter&& filter) const {
    return detail::search_one_filtered(
        *state_, query, detail::those_within("within", radius, state_->properties()), filter);
  }

  /// `nearest` for each query, several times as fast as one by one.
  template <detail::points_argument Queries>
  [[nodiscard]] FARNESS_INLINE auto nearest_each(const Queries& queries, std::integral auto k,
                                                 const options& settings = {}) const {
    return detail::search_each(*state_, queries, detail::nearest_ones("nearest_each", k), settings);
  }

  /// `within` for each query.
  template <detail::points_argument Queries>
  [[nodiscard]] FARNESS_INLINE auto within_each(const Queries& queries, double radius,
                                                const options& settings = {}) const {
    return detail::search_each(*state_, queries,
                               detail::those_within("within_each", radius, state_->properties()),
                               settings);
  }

  /// For each of the index's points, the k nearest of the rest. Its duplicates are among those.
  [[nodiscard]] FARNESS_INLINE auto nearest_others(std::integral auto k,
                                                   const options& settings = {}) const {
    return detail::search_each(*state_, state_->points(), detail::nearest_ones("nearest_others", k),
                               settings);
  }

  /// Calls `visit(i, j, distance)` for each pair i < j within the radius, in no particular order.
  /// A metric that declares itself asymmetric is refused, at compile time if its type says so.
  template <class Visit>
  FARNESS_INLINE void for_each_pair_within(double radius, Visit&& visit,
                                           const options& settings = {}) const {
    detail::visit_pairs(*state_, radius, visit, settings);
  }

 private:
  friend detail::index_access;

  std::shared_ptr<const detail::index_state<Point, Metric>> state_;
};

template <detail::points_argument X, class Metric, class... Strategy>
search_index(const X&, Metric, Strategy...) -> search_index<detail::index_point_t<X>, Metric>;

namespace detail::inline FARNESS_FLAGS {

struct index_access {
  static const auto& state_of(const auto& index) { return *index.state_; }
};

}  // namespace detail::inline FARNESS_FLAGS
}  // namespace farness
