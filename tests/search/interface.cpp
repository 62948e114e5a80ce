// The calls of an index, and their errors.

#include <algorithm>
#include <cmath>
#include <farness/dbscan.hpp>
#include <farness/metrics/euclidean.hpp>
#include <farness/metrics/haversine.hpp>
#include <farness/search.hpp>
#include <limits>
#include <memory>
#include <numeric>
#include <ranges>

#include "support/catch.hpp"
#include "support/samples.hpp"
#include "support/searcher.hpp"

namespace test {
namespace {

using enum fn::search_strategy;

std::vector<double> whole_numbers(std::size_t count) {
  std::vector<double> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

struct counting_gap {
  std::size_t* calls;
  double operator()(double a, double b) const { return ++*calls, std::abs(a - b); }
};

TEST_CASE("a filter leaves points out, however many") {
  const auto numbers = whole_numbers(3000);
  for (const auto strategy : {loop, scan, kd_tree, quantised, metric_tree}) {
    CAPTURE(strategy);
    const fn::search_index index(numbers, fn::euclidean{}, strategy);
    const auto sparse = [](std::size_t i) { return i % 1000 == 999; };
    CHECK(index.nearest(0.0, 2, sparse) == found_list{{999, 999}, {1999, 1999}});
    CHECK(index.nearest(0.0, 50, sparse).size() == 3);
    CHECK(index.within(0.0, 1999, sparse) == found_list{{999, 999}, {1999, 1999}});
    CHECK(index.nearest(0.0, 2, [](std::size_t) { return false; }).empty());
  }
}

TEST_CASE("results and copies outlive what they came from") {
  const auto numbers = whole_numbers(5);
  auto index = std::make_unique<fn::search_index<double, fn::euclidean>>(numbers, fn::euclidean{});
  const auto moved = std::move(*index);  // NOLINT(performance-move-const-arg)
  CHECK(index->size() == 5);
  index.reset();
  found_list seen;
  for (const auto each : moved.nearest_others(2)[4]) seen.push_back(each);
  CHECK(seen == found_list{{3, 1}, {2, 2}});
}

TEST_CASE("a bad query or parameter is refused, and the index still works") {
  const std::vector<fn::lat_lon> places{{0, 0}, {0, 1}};
  const fn::search_index index(places, fn::haversine{});
  const std::vector<fn::lat_lon> swapped{{0, 0}, {91.5, 10}};
  const double nan = std::numeric_limits<double>::quiet_NaN();

  CHECK_MENTIONS(ERROR_OF(fn::search_index(swapped, fn::haversine{})),
                 "haversine: point 1 has latitude 91.5");
  CHECK_MENTIONS(ERROR_OF(index.nearest(swapped[1], 1)), "haversine: the query has latitude 91.5");
  CHECK_MENTIONS(ERROR_OF(index.nearest(swapped[1], 0)), "the query has latitude");
  CHECK_MENTIONS(ERROR_OF(index.within_each(swapped, 1)), "haversine: query 1 has latitude 91.5");
  CHECK_MENTIONS(ERROR_OF(index.nearest(places[0], -1)), "nearest: k is -1");
  CHECK_MENTIONS(ERROR_OF(index.within(places[0], nan)), "within: the radius is NaN");
  CHECK_MENTIONS(ERROR_OF(index.within(places[0], -1)), "this metric is never negative");
  CHECK_MENTIONS(ERROR_OF(pairs_within(index, nan)), "for_each_pair_within: the radius is NaN");
  CHECK_MENTIONS(ERROR_OF(fn::dbscan(index, {.min_samples = 2})),
                 "dbscan: eps is NaN, or was not given");
  CHECK_MENTIONS(ERROR_OF(fn::dbscan(index, {.eps = -1})), "dbscan: eps is -1");
  CHECK_MENTIONS(ERROR_OF(fn::dbscan(index, {.eps = 1, .min_samples = 0})), "min_samples is 0");
  CHECK_MENTIONS(
      ERROR_OF(index.nearest(places[0], 1,
                             [](std::size_t) -> bool { throw std::invalid_argument("mine"); })),
      "mine");
  CHECK(index.nearest({0, 0.9}, 1)[0].index == 1);

  const fn::search_index none(std::vector<fn::lat_lon>(), fn::haversine{});
  CHECK_MENTIONS(ERROR_OF(none.nearest(swapped[1], 1)), "the query has latitude");

  const fn::search_index numbers(whole_numbers(3), fn::euclidean{});
  CHECK_MENTIONS(ERROR_OF(numbers.nearest(std::vector{1.0, 2.0}, 1)),
                 "euclidean: the query has length 2, but point 0 has length 1");
}

TEST_CASE("the index chooses a tree only where it is allowed and pays") {
  std::size_t calls = 0;
  const auto numbers = whole_numbers(4000);
  const fn::search_index plain(numbers, counting_gap{&calls});
  CHECK(calls == 0);
  CHECK(plain.nearest(7.25, 1) == found_list{{7, 0.25}});
  CHECK(calls == numbers.size());
  CHECK_MENTIONS(ERROR_OF(fn::search_index(numbers, counting_gap{&calls}, metric_tree)),
                 "does not suit");
  CHECK(fn::search_index(numbers, fn::declare(counting_gap{&calls}, fn::semimetric)).strategy() ==
        loop);

  const fn::search_index declared(numbers, fn::declare(counting_gap{&calls}, fn::true_metric));
  calls = 0;
  CHECK(declared.nearest(7.25, 1) == found_list{{7, 0.25}});
  CHECK(calls < 40);
  CHECK(declared.nearest(7.25, 2, [](std::size_t i) { return i == 99; }).size() == 1);
  CHECK(calls < numbers.size() / 20);

  const auto unequal =
      fn::declare([](double a, double b) { return a == b ? 0 : 1; }, fn::true_metric);
  CHECK(fn::search_index(numbers, unequal).strategy() == loop);

  struct squared : fn::euclidean {
    double operator()(double a, double b) const { return (a - b) * (a - b); }
  };
  CHECK(fn::search_index(numbers, squared{}).strategy() == loop);

  dice_cup cup(1);
  const auto strategy_at = [&](Eigen::Index length) {
    const table points = table::NullaryExpr(3000, length, [&] { return cup.between(0, 1); });
    return fn::search_index(fn::rows(points), fn::euclidean{}).strategy();
  };
  const table corners{{0, 0}, {3, 4}};
  CHECK(fn::search_index(fn::rows(corners), fn::euclidean{}).nearest({3, 3}, 1) ==
        found_list{{1, 1}});
  CHECK(strategy_at(3) == kd_tree);
  CHECK(strategy_at(50) == quantised);
}

TEST_CASE("a callable may be negative, asymmetric, or of any result type") {
  const auto numbers = whole_numbers(4);
  const fn::search_index rise(numbers, [](double from, double to) { return to - from; });
  CHECK(rise.within(2.0, -1) == found_list{{0, -2}, {1, -1}});
  // Undeclared, it is evaluated for i < j.
  CHECK(sorted(pairs_within(rise, 1)) == found_pairs{{0, 1, 1}, {1, 2, 1}, {2, 3, 1}});
  CHECK(fn::dbscan(rise, {.eps = 1, .min_samples = 3}).core_points ==
        std::vector<std::size_t>{1, 2});

  const fn::search_index declared(numbers, fn::declare(std::minus{}, fn::divergence));
  CHECK_MENTIONS(ERROR_OF(pairs_within(declared, 1)), "not symmetric");
  CHECK_MENTIONS(ERROR_OF(fn::dbscan(declared, {.eps = 1})),
                 "dbscan: the metric declares that it is not");

  const fn::search_index vast(std::views::iota(0, 200),
                              [](int, int i) { return (std::int64_t{1} << 62) - i; });
  CHECK(vast.nearest(0, 1)[0] == fn::neighbour<std::int64_t>{199, (std::int64_t{1} << 62) - 199});
}

TEST_CASE("DBSCAN reports its core points and clusters") {
  const std::vector<double> line{0, 1, 2, 3, 6, 9, 10, 11, 12, 50};
  const auto result = fn::dbscan(line, fn::euclidean{}, {.eps = 3, .min_samples = 4});
  CHECK(result.labels == std::vector{0, 0, 0, 0, 0, 1, 1, 1, 1, -1});
  CHECK(result.core_points == std::vector<std::size_t>{0, 1, 2, 3, 5, 6, 7, 8});
  CHECK(result.cluster_count == 2);
  CHECK(fn::dbscan(line, fn::euclidean{}, {.eps = 0, .min_samples = 1}).cluster_count ==
        line.size());
}

std::size_t fold_calls = 0;

struct counting_fold : fn::fold<counting_fold> {
  static constexpr auto properties() { return fn::semimetric; }
  static auto term(const auto& a, const auto& b) { return ++fold_calls, abs(a - b); }
};

TEST_CASE("DBSCAN does not measure every pair between two piles of duplicates") {
  std::vector<double> piles(10'000, 0.7);
  piles.resize(20'000, 0.8);
  const auto result = fn::dbscan(piles, counting_fold{}, {.eps = 0.1});
  CHECK((result.cluster_count == 2 && result.core_points.size() == piles.size()));
  CHECK(std::ranges::count(result.labels, 1) == 10'000);
  CHECK(fold_calls < 10 * piles.size());
}

TEST_CASE("DBSCAN does not measure every pair of a dense cluster") {
  std::size_t calls = 0;
  const std::vector<double> equal(20'000, 1.5);
  CHECK(fn::dbscan(equal, counting_gap{&calls}, {.eps = 1}).labels == std::vector(equal.size(), 0));
  CHECK(calls < 10 * equal.size());
}

}  // namespace
}  // namespace test
