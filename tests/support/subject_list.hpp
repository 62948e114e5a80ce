#pragma once

// The metrics that are tried on every element type. Each subjects_*.cpp compiles them for some.
// subjects_further.cpp and subjects_histograms.cpp have the rest.

#include <farness/farness.hpp>
#include <map>
#include <type_traits>

#include "make_subject.hpp"

namespace test {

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
  const auto add_on_every_route = [&](auto metric, domain takes, promise accuracy,
                                      const auto& formula) {
    const facts known{std::string(metric.name), takes, accuracy, formula};
    list.push_back(make_subject<A, B, true>(known, at_any_length(metric)));
  };
  const auto power = [](double p) {
    return [p](const auto& a, const auto& b) { return twin::minkowski(a, b, p); };
  };

  add_on_every_route(fn::euclidean{}, vectors, relative, power(2));
  add(fn::manhattan{}, vectors, relative, power(1));
  add(fn::chebyshev{}, vectors, relative, twin::chebyshev);
  for (const auto& [name, p] :
       {std::pair{"0.5", 0.5}, {"1.5", 1.5}, {"2.3", 2.3}, {"3", 3}, {"7", 7}, {"40", 40}}) {
    add(fn::minkowski{p}, vectors, relative, power(p));
    list.back().name += std::string(" ") + name;
  }
  add(fn::cosine{}, vectors, near_zero_by_root, twin::cosine);
  add(fn::canberra{}, vectors, relative, twin::canberra);
  list.push_back(make_subject<A, B, true>(
      {"mahalanobis", vectors, at_least_one, twin::mahalanobis, 300}, mahalanobis_for));
  add_on_every_route(fn::kl_divergence{}, histograms, near_zero_by_root, twin::kl_divergence);
  add(fn::bhattacharyya{}, histograms, near_zero_by_root, twin::bhattacharyya);
  add_on_every_route(fn::jaccard{}, flags, exact, twin::jaccard);
  add(fn::dice{}, flags, exact, twin::dice);
  if constexpr (std::is_signed_v<A>) {
    add_on_every_route(fn::hamming{}, symbols, exact, twin::hamming);
    add(fn::hamming_fraction{}, symbols, exact, twin::hamming_fraction);
  }
  if constexpr (std::is_same_v<A, double>) {
    list.push_back(make_subject<A, B, true>({"hamming of bits", flags, exact, twin::hamming},
                                            at_any_length(fn::hamming{}), fn::as_flags));
    list.push_back(make_subject<A, B, true>({"haversine", places, on_earth, twin::haversine},
                                            at_any_length(fn::haversine{}), fn::as_lat_lon));
  }
  if constexpr (std::is_same_v<A, B> && std::is_floating_point_v<A>) {
    for (const auto& metric : further_subjects<A>()) list.push_back(metric);
    for (const auto& metric : histogram_subjects<A>()) list.push_back(metric);
  }
  return list;
}

template <class A, class B>
const std::vector<subject<A, B>>& subjects() {
  static const auto list = list_subjects<A, B>();
  return list;
}

}  // namespace test
