#pragma once

// The searches of an index: each checks its input, and joins a route to a kind of collector.

#include <concepts>
#include <cstddef>
#include <farness/detail/search/index_state.hpp>
#include <farness/detail/search/queries.hpp>
#include <farness/neighbours.hpp>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace farness::detail::inline FARNESS_FLAGS {

template <std::integral Count>
std::size_t checked_k(std::string_view who, Count k) {
  if (std::cmp_less(+k, 0)) fail(who, "k is ", k, ", but cannot be negative");
  return static_cast<std::size_t>(k);
}

inline void check_radius(std::string_view who, std::string_view what, double radius,
                         metric_properties properties) {
  if (simd::is_nan(radius)) fail(who, what, " is NaN");
  if (radius < 0 && properties.never_negative) {
    fail(who, what, " is ", radius, ", but this metric is never negative");
  }
}

template <class M>
void check_symmetric(std::string_view who, const M& metric) {
  static_assert(!never_symmetric<M>,
                "farness: this takes one distance for each pair, but the metric is not symmetric");
  if (symmetry_of(metric) == false) fail(who, "the metric declares that it is not symmetric");
}

/// The k nearest, or if there is a radius, all within it.
struct wanted {
  std::size_t k;
  std::optional<double> radius;
};

inline wanted nearest_ones(std::string_view who, std::integral auto k) {
  return {checked_k(who, k), std::nullopt};
}

inline wanted those_within(std::string_view who, double radius, metric_properties properties) {
  check_radius(who, "the radius", radius, properties);
  return {SIZE_MAX, radius};
}

template <class State, class Q>
using found_t = batch_result_t<std::remove_cvref_t<decltype(std::declval<State>().metric())>, Q,
                               typename State::points_type>;

/// Fills one result for each query. If those are the index's own points, each leaves itself out.
template <class State, class Q>
void search_into(neighbours<found_t<State, Q>>* results, const State& index, const Q& queries,
                 point_labeller label, const wanted& what, const point_filter* filter,
                 const options& settings) {
  using M = std::remove_cvref_t<decltype(index.metric())>;
  if constexpr (usable<M, Q, typename State::points_type>()) {
    constexpr bool own_points = std::is_same_v<Q, typename State::points_type>;
    if (!own_points) index.check_queries(queries, label);
    const std::size_t k = smaller(what.k, index.size());
    if (k == 0 || count_of(queries) == 0) return;
    index.with_route(queries, what.radius, false, [&](const route& way, auto measure) {
      const query_run run{way, count_of(queries), own_points, settings};
      if (what.radius) return find_within(run, *what.radius, measure, filter, results);
      find_nearest<found_t<State, Q>>(run,
                                      {k, measure, index.memory(), filter, own_points, results});
    });
  }
}

template <class State, class Query>
auto search_one(const State& index, const Query& query, const wanted& what,
                const point_filter* filter = nullptr) {
  const std::span<const Query> queries(std::addressof(query), 1);
  neighbours<found_t<State, std::span<const Query>>> result;
  search_into(&result, index, queries, the_query, what, filter, {});
  return result;
}

template <class State, class Query, class Filter>
auto search_one_filtered(const State& index, const Query& query, const wanted& what,
                         Filter& filter) {
  const auto accepts = [&](std::size_t point) {
    return static_cast<bool>(std::invoke(filter, point));
  };
  const point_filter erased = accepts;
  return search_one(index, query, what, &erased);
}

template <class State, class Q>
auto search_each(const State& index, const Q& queries, const wanted& what,
                 const options& settings) {
  using Result = found_t<State, Q>;
  std::vector<neighbours<Result>> results;
  if constexpr (point_set<Q>) results.resize(count_of(queries));
  search_into(results.data(), index, queries, among_queries, what, nullptr, settings);
  return neighbour_lists<Result>(std::move(results));
}

/// Calls `use(run, measure)` for the pairs among an index's points, if it has any.
template <class State, class Use>
void with_pairs(std::string_view who, std::string_view radius_name, const State& index,
                double radius, const options& settings, const Use& use) {
  using Points = typename State::points_type;
  if constexpr (usable<std::remove_cvref_t<decltype(index.metric())>, Points, Points>()) {
    check_symmetric(who, index.metric());
    check_radius(who, radius_name, radius, index.properties());
    if (index.size() == 0) return;
    index.with_route(index.points(), radius, true, [&](const route& way, auto measure) {
      use(query_run{way, index.size(), true, settings}, measure);
    });
  }
}

template <class State, class Visit>
void visit_pairs(const State& index, double radius, Visit& visit, const options& settings) {
  with_pairs("for_each_pair_within", "the radius", index, radius, settings,
             [&]<class Result>(const query_run& run, measurer<Result> measure) {
               find_pairs<Result>(
                   run, radius, measure,
                   [&](std::size_t i, std::size_t j, Result d) { std::invoke(visit, i, j, d); });
             });
}

}  // namespace farness::detail::inline FARNESS_FLAGS
