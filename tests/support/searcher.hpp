#pragma once

// An index under test, behind plain functions, and what a plain loop says that it should find.

#include <cstddef>
#include <farness/neighbours.hpp>
#include <farness/options.hpp>
#include <farness/points.hpp>
#include <functional>
#include <string>
#include <tuple>
#include <vector>

namespace test {

using found_list = farness::neighbours<double>;
using found_lists = std::vector<found_list>;
using found_pairs = std::vector<std::tuple<std::size_t, std::size_t, double>>;

template <class T>
struct searcher {
  using queries = farness::points_view<T>;

  std::function<found_lists(queries, std::size_t k)> nearest;
  std::function<found_lists(queries, double radius)> within;
  // These exist for one metric of each family, and the last two only if it is symmetric.
  std::function<found_lists(std::size_t k)> others;
  std::function<found_pairs(double radius)> pairs;
  std::function<std::vector<int>(double eps, std::size_t min_samples)> labels;
};

template <class Distance>
found_list widened(const farness::neighbours<Distance>& list) {
  found_list wide;
  for (const auto [index, distance] : list) wide.push_back({index, static_cast<double>(distance)});
  return wide;
}

template <class Distance>
found_lists widened(const farness::neighbour_lists<Distance>& lists) {
  found_lists wide;
  for (const auto& list : lists) wide.push_back(widened(list));
  return wide;
}

inline std::vector<std::ptrdiff_t> indices_of(const found_list& list) {
  std::vector<std::ptrdiff_t> indices;
  for (const auto each : list) indices.push_back(static_cast<std::ptrdiff_t>(each.index));
  return indices;
}

/// In the order in which they were reported.
template <class Index>
found_pairs pairs_within(const Index& index, double radius, const farness::options& settings = {}) {
  found_pairs pairs;
  index.for_each_pair_within(
      radius, [&](std::size_t i, std::size_t j, auto d) { pairs.emplace_back(i, j, d); }, settings);
  return pairs;
}

/// `distance(query, point)`
using measure = std::function<double(std::size_t, std::size_t)>;

/// For each query, every point that is not at NaN, sorted.
found_lists ranked(std::size_t queries, std::size_t points, const measure& distance);

template <class Queries, class Points, class Metric>
found_lists ranked_by(const Queries& queries, const Points& points, const Metric& metric) {
  return ranked(std::size(queries), std::size(points), [&](std::size_t q, std::size_t i) {
    return static_cast<double>(metric(*(std::begin(queries) + static_cast<std::ptrdiff_t>(q)),
                                      *(std::begin(points) + static_cast<std::ptrdiff_t>(i))));
  });
}

// Each of these takes the result of `ranked`.

found_lists first_of(found_lists lists, std::size_t k);
found_lists up_to(found_lists lists, double radius);
found_lists without_self(found_lists lists);
found_pairs pairs_up_to(const found_lists& lists, double radius);
/// The textbook DBSCAN, which grows one cluster at a time.
std::vector<int> textbook_labels(const found_lists& lists, double eps, std::size_t min_samples);

found_pairs sorted(found_pairs pairs);

/// "none" if the two are equal. Catch2 would print thousands of entries.
std::string difference(const found_lists& ours, const found_lists& expected);

}  // namespace test

#define CHECK_FOUND(ours, expected) CHECK(test::difference(ours, expected) == "none")
