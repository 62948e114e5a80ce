#include <algorithm>
#include <farness/dbscan.hpp>
#include <farness/metrics/euclidean.hpp>
#include <farness/search.hpp>
#include <stdexcept>
#include <thread>

#include "support/catch.hpp"
#include "support/samples.hpp"
#include "support/searcher.hpp"

namespace test {
namespace {

using enum fn::search_strategy;

auto scattered_index(fn::search_strategy strategy) {
  dice_cup cup(1);
  const table points = table::NullaryExpr(2500, 2, [&] { return cup.between(0, 50); });
  return fn::search_index(fn::rows(points), fn::euclidean{}, strategy);
}

TEST_CASE("threads change no search and no clustering") {
  const fn::dbscan_parameters parameters{.eps = 1.2, .min_samples = 4};
  for (const auto strategy : {scan, kd_tree, quantised, metric_tree}) {
    CAPTURE(strategy);
    const auto index = scattered_index(strategy);
    const fn::clustering alone = fn::dbscan(index, parameters);
    CHECK(alone.cluster_count > 20);
    CHECK(fn::dbscan(index, parameters, {.threads = 3}).labels == alone.labels);
    CHECK((index.nearest_others(3, {.threads = 3}) == index.nearest_others(3)));
    CHECK((sorted(pairs_within(index, 1, {.threads = 3})) == sorted(pairs_within(index, 1))));

    fn::neighbour_lists<double> meanwhile;
    std::thread other([&] { meanwhile = index.nearest_others(2); });
    const auto here = index.nearest_others(2);
    other.join();
    CHECK((here == meanwhile));
  }
}

TEST_CASE("a search's progress rises to its total") {
  const auto index = scattered_index(automatic);
  std::vector<std::size_t> reports;
  std::size_t total = 0;
  const fn::options settings{.threads = 3, .progress = [&](std::size_t done, std::size_t all) {
                               reports.push_back(done);
                               total = all;
                             }};
  std::ignore = index.nearest_others(1, settings);
  CHECK((reports.back() == index.size() && total == index.size()));
  reports.clear();
  std::ignore = fn::dbscan(index, {.eps = 1}, settings);
  CHECK(std::ranges::is_sorted(reports));
  CHECK((reports.back() == total && total == 3 * index.size()));
}

TEST_CASE("an exception from the visitor of pairs is the last call that it gets") {
  std::size_t calls = 0;
  const auto give_up = [&](auto, auto, auto) {
    if (++calls == 100) throw std::runtime_error("enough");
  };
  CHECK_THROWS_AS(scattered_index(scan).for_each_pair_within(20, give_up, {.threads = 3}),
                  std::runtime_error);
  CHECK(calls == 100);
}

}  // namespace
}  // namespace test
