#pragma once

// The one list of metrics. Each subjects_*.cpp compiles it for some element types.

#include <farness/farness.hpp>
#include <limits>
#include <map>
#include <ranges>
#include <type_traits>

#include "subject.hpp"

namespace test {

template <class Metric>
auto at_any_length(Metric metric) {
  return [metric](std::size_t /*length*/) { return metric; };
}

inline const farness::mahalanobis& mahalanobis_for(std::size_t length) {
  static std::map<std::size_t, farness::mahalanobis> made;
  if (!made.contains(length)) {
    const auto size = static_cast<Eigen::Index>(length);
    const Eigen::MatrixXd covariance = Eigen::MatrixXd::NullaryExpr(size, size, [](auto i, auto k) {
      return twin::covariance(static_cast<std::size_t>(i), static_cast<std::size_t>(k));
    });
    made.emplace(length, farness::mahalanobis::from_covariance(covariance));
  }
  return made.at(length);
}

template <class Result>
table unfolded(const farness::condensed_matrix<Result>& distances) {
  const auto n = static_cast<Eigen::Index>(distances.points());
  return table::NullaryExpr(n, n, [&](auto i, auto j) {
    return distances(static_cast<std::size_t>(i), static_cast<std::size_t>(j));
  });
}

/// `points(rows)` turns rows of numbers into the metric's points.
template <class T, class Index, class Points>
searcher<T> erased(const Index& index, Points points) {
  searcher<T> made;
  made.nearest = [=](auto q, auto k) { return widened(index.nearest_each(points(q), k)); };
  made.within = [=](auto q, auto r) { return widened(index.within_each(points(q), r)); };
  made.others = [=](auto k) { return widened(index.nearest_others(k)); };
  if constexpr (!farness::detail::never_symmetric<std::remove_cvref_t<decltype(index.metric())>>) {
    if (!index.metric().properties().symmetric) return made;
    made.pairs = [=](double radius) { return pairs_within(index, radius); };
    made.labels = [=](double eps, auto least) {
      return farness::dbscan(index, {eps, least}).labels;
    };
  }
  return made;
}

/// `metric_for(length)` gives the metric, and `as_point` turns a row of numbers into its point.
template <class A, class B, class MetricFor, class AsPoint = std::identity>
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
  if constexpr (std::is_same_v<A, B> && std::is_floating_point_v<A>) {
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
    made.index = [=](auto x, fn::search_strategy strategy) {
      return erased<A>(fn::search_index(points(x), metric_for(x.dimension()), strategy), points);
    };
  }
  return made;
}

template <class A, class B>
std::vector<subject<A, B>> list_subjects() {
  namespace fn = farness;
  using enum domain;
  using enum promise;
  std::vector<subject<A, B>> list;
  const auto add = [&](auto metric, domain takes, promise accuracy, const auto& formula) {
    const facts known{std::string(metric.name), takes, accuracy, formula};
    list.push_back(make_subject<A, B>(known, at_any_length(metric)));
  };
  const auto power = [](double p) {
    return [p](const auto& a, const auto& b) { return twin::minkowski(a, b, p); };
  };

  add(fn::euclidean{}, vectors, relative, power(2));
  add(fn::manhattan{}, vectors, relative, power(1));
  add(fn::chebyshev{}, vectors, relative, twin::chebyshev);
  for (const auto& [name, p] :
       {std::pair{"0.5", 0.5}, {"1.5", 1.5}, {"2.3", 2.3}, {"3", 3}, {"7", 7}, {"40", 40}}) {
    add(fn::minkowski{p}, vectors, relative, power(p));
    list.back().name += std::string(" ") + name;
  }
  add(fn::cosine{}, vectors, near_zero_by_root, twin::cosine);
  add(fn::canberra{}, vectors, relative, twin::canberra);
  list.push_back(make_subject<A, B>({"mahalanobis", vectors, at_least_one, twin::mahalanobis, 300},
                                    mahalanobis_for));
  add(fn::kl_divergence{}, histograms, near_zero_by_root, twin::kl_divergence);
  add(fn::bhattacharyya{}, histograms, near_zero_by_root, twin::bhattacharyya);
  add(fn::jaccard{}, flags, exact, twin::jaccard);
  add(fn::dice{}, flags, exact, twin::dice);
  if constexpr (std::is_signed_v<A>) {
    add(fn::hamming{}, symbols, exact, twin::hamming);
    add(fn::hamming_fraction{}, symbols, exact, twin::hamming_fraction);
  }
  if constexpr (std::is_same_v<A, double>) {
    list.push_back(make_subject<A, B>({"hamming of bits", flags, exact, twin::hamming},
                                      at_any_length(fn::hamming{}), fn::as_flags));
    list.push_back(make_subject<A, B>({"haversine", places, on_earth, twin::haversine},
                                      at_any_length(fn::haversine{}), fn::as_lat_lon));
  }
  return list;
}

template <class A, class B>
const std::vector<subject<A, B>>& subjects() {
  static const auto list = list_subjects<A, B>();
  return list;
}

}  // namespace test
