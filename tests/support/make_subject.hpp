#pragma once

// Puts a metric behind the plain functions of a `subject`.

#include <farness/dbscan.hpp>
#include <farness/pairwise.hpp>
#include <farness/search.hpp>
#include <ranges>
#include <type_traits>

#include "subject.hpp"

namespace test {

/// `./dev check long` takes every metric along every route, which is slow to compile.
#ifdef FARNESS_TEST_EVERY_ROUTE
inline constexpr bool all_take_every_route = true;
#else
inline constexpr bool all_take_every_route = false;
#endif

template <class Metric>
auto at_any_length(Metric metric) {
  return [metric](std::size_t /*length*/) { return metric; };
}

template <class Result>
table unfolded(const farness::condensed_matrix<Result>& distances) {
  const auto n = static_cast<Eigen::Index>(distances.points());
  return table::NullaryExpr(n, n, [&](auto i, auto j) {
    return distances(static_cast<std::size_t>(i), static_cast<std::size_t>(j));
  });
}

/// `points(rows)` turns rows of numbers into the metric's points.
template <class T, bool EveryRoute, class Index, class Points>
searcher<T> erased(const Index& index, Points points) {
  searcher<T> made;
  made.nearest = [=](auto q, auto k) { return widened(index.nearest_each(points(q), k)); };
  made.within = [=](auto q, auto r) { return widened(index.within_each(points(q), r)); };
  if constexpr (EveryRoute) made.others = [=](auto k) { return widened(index.nearest_others(k)); };
  if constexpr (EveryRoute &&
                !farness::detail::never_symmetric<std::remove_cvref_t<decltype(index.metric())>>) {
    if (!index.metric().properties().symmetric) return made;
    made.pairs = [=](double radius) { return pairs_within(index, radius); };
    made.labels = [=](double eps, auto least) {
      return farness::dbscan(index, {eps, least}).labels;
    };
  }
  return made;
}

/// `metric_for(length)` gives the metric, and `as_point` turns a row of numbers into its point.
template <class A, class B, bool EveryRoute = all_take_every_route, class MetricFor,
          class AsPoint = std::identity>
subject<A, B> make_subject(const facts& known, MetricFor metric_for, AsPoint as_point = {}) {
  namespace fn = farness;
  const auto points = [=](auto rows) {
    if constexpr (std::is_same_v<AsPoint, std::identity>) {
      return rows;
    } else {
      return rows | std::views::transform(as_point);
    }
  };
  const auto pair = [=](auto a, auto b) { return metric_for(a.size())(as_point(a), as_point(b)); };
  const auto rectangle = [=](auto x, auto y, const fn::options& settings = {}) -> table {
    return fn::pairwise(points(x), points(y), metric_for(x.dimension()), settings)
        .template cast<double>();
  };

  subject<A, B> made;
  static_cast<facts&>(made) = known;
  made.properties = metric_for(2).properties();
  made.gives_float =
      std::is_same_v<decltype(pair(std::span<const A>(), std::span<const B>())), float>;
  made.pair = pair;
  made.pairwise = rectangle;
  constexpr bool one_real_type = std::is_same_v<A, B> && std::is_floating_point_v<A>;
  if constexpr (one_real_type) {
    made.index = [=](auto x, fn::search_strategy strategy) {
      return erased<A, EveryRoute>(fn::search_index(points(x), metric_for(x.dimension()), strategy),
                                   points);
    };
  }
  if constexpr (one_real_type && EveryRoute) {
    made.strided_pair = pair;
    made.strided = rectangle;
    made.among = [=](auto x) -> table {
      return fn::pairwise(points(x), metric_for(x.dimension())).template cast<double>();
    };
    if constexpr (!fn::detail::never_symmetric<std::remove_cvref_t<decltype(metric_for(2))>>) {
      made.condensed = [=](auto x) {
        return unfolded(fn::condensed(points(x), metric_for(x.dimension())));
      };
    }
    made.paired = [=](auto x, auto y) -> table {
      return fn::paired(points(x), points(y), metric_for(x.dimension())).template cast<double>();
    };
    made.blocks = [=](auto x, auto y) {
      table whole = table::Constant(std::ssize(x), std::ssize(y), -1);
      fn::for_each_block(points(x), points(y), metric_for(x.dimension()),
                         [&](std::size_t row, std::size_t column, const auto& block) {
                           whole.block(static_cast<Eigen::Index>(row),
                                       static_cast<Eigen::Index>(column), block.rows(),
                                       block.cols()) = block.template cast<double>();
                         });
      return whole;
    };
  }
  return made;
}

}  // namespace test
