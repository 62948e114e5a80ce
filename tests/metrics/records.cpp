#include <cmath>
#include <farness/farness.hpp>
#include <set>
#include <string>
#include <vector>

#include "support/catch.hpp"
#include "support/samples.hpp"

namespace test {
namespace {

struct shop {
  fn::lat_lon place;
  std::set<std::string> tags;
  double price;
};

auto shop_metric() {
  return fn::weighted_sum(fn::field{&shop::place, fn::haversine{}, 0.1},
                          fn::field{&shop::tags, fn::jaccard{}, 2},
                          fn::field{[](const shop& one) { return one.price; }, fn::manhattan{}});
}

TEST_CASE("a weighted sum adds up its fields, on every route") {
  dice_cup cup(1);
  std::vector<shop> shops(600);
  for (shop& one : shops) {
    one = {{cup.between(12, 13), cup.between(77, 78)}, {}, cup.between(0, 5)};
    for (int n = cup.below(4); n > 0; --n) one.tags.insert(std::to_string(cup.below(3000)));
  }
  const auto metric = shop_metric();
  const table expected = table::NullaryExpr(600, 600, [&](auto i, auto j) {
    const shop& a = shops.begin()[i];
    const shop& b = shops.begin()[j];
    return 0.1 * fn::haversine{}(a.place, b.place) + 2 * fn::jaccard{}(a.tags, b.tags) +
           std::abs(a.price - b.price);
  });
  CHECK_NEAR(metric(shops[3], shops[9]), expected(3, 9), 1e-12);
  CHECK((fn::pairwise(shops, metric, {.threads = 2}) - expected).cwiseAbs().maxCoeff() < 1e-11);
  CHECK(fn::pairwise(std::vector{shops[3]}, shops, metric)(0, 9) == metric(shops[3], shops[9]));

  CHECK(metric.properties() == fn::true_metric);
  const fn::search_index index(shops, metric);
  CHECK(index.strategy() == fn::search_strategy::metric_tree);
  CHECK((index.nearest_others(3) ==
         fn::search_index(shops, metric, fn::search_strategy::loop).nearest_others(3)));

  shops[17].place.lat = 95;
  CHECK_MENTIONS(ERROR_OF(fn::pairwise(shops, metric)), "haversine: point 17 has latitude 95");
  CHECK_MENTIONS(ERROR_OF(index.nearest(shops[17], 1)), "haversine: the query has latitude 95");
}

TEST_CASE("a weighted sum declares only what all its fields do") {
  const fn::field price{&shop::price, fn::manhattan{}};
  CHECK(fn::weighted_sum(price, fn::field{&shop::tags, fn::dice{}}).properties() == fn::semimetric);
  const fn::weighted_sum undeclared(price, fn::field{&shop::price, std::minus{}});
  static_assert(!fn::declares_properties<decltype(undeclared)>);
  CHECK_MENTIONS(ERROR_OF(fn::weighted_sum(price, fn::field{&shop::price, fn::manhattan{}, -1})),
                 "the weight of field 1 is -1");
}

TEST_CASE("Gower's distance averages the cells that both rows have") {
  using enum fn::column_kind;
  const double missing = std::nan("");
  const std::vector<std::vector<double>> rows{
      {10, 1, 0}, {30, 2, 0}, {15, missing, 1}, {missing, missing, 0}};
  const auto metric = fn::gower::fit(rows, {numeric, categorical, presence});
  CHECK(metric(rows[0], rows[1]) == 1);
  CHECK(metric(rows[0], rows[2]) == 0.625);
  CHECK(std::isnan(metric(rows[0], rows[3])));
  CHECK(fn::gower::fit(rows, {numeric, categorical, categorical}, {1, 1, 2})(rows[0], rows[1]) ==
        0.5);

  CHECK_MENTIONS(ERROR_OF(fn::gower::fit(rows, {numeric})), "3 columns, but there are 1 kinds");
  CHECK_MENTIONS(ERROR_OF(fn::gower::fit(rows, {numeric, numeric, numeric}, {1, -1, 1})),
                 "the weight of column 1");
  CHECK_MENTIONS(
      ERROR_OF(fn::gower::fit(std::vector{rows[0], rows[1]}, {numeric, numeric, numeric})),
      "gower: column 2 is constant");
  CHECK_MENTIONS(
      ERROR_OF(fn::gower::fit(std::vector{rows[2], rows[3]}, {categorical, numeric, numeric})),
      "column 1 has no values");
  CHECK_MENTIONS(ERROR_OF(metric(1.0, 2.0)), "the metric is for length 3");
}

TEST_CASE("Gower's distance holds at the ends of a float's range") {
  using enum fn::column_kind;
  using table = std::vector<std::vector<float>>;
  const auto check = [](float range, const std::vector<double>& weights, const table& rows,
                        double expected) {
    const auto metric = fn::gower::fit(table{{0, 0}, {range, 1}}, {numeric, categorical}, weights);
    CHECK_NEAR(metric(rows[0], rows[1]), expected, 1e-6 * expected);
    CHECK_NEAR(fn::pairwise(rows, metric)(0, 1), expected, 1e-6 * expected);
  };
  check(1, {1, 1}, {{0, 0}, {0, 1e-44F}}, 0.5);
  check(1000, {1, 1}, {{3e38F, 0}, {-3e38F, 0}}, 3e35);
  check(1, {1e-8, 1e-8}, {{1e-36F, 0}, {0, 0}}, 5e-37);
  check(1e-42F, {1, 1}, {{1e-42F, 0}, {0, 0}}, 0.5);
  check(1, {1e30, 1e-30}, {{1e20F, 0}, {0, 1}}, 1e20);
}

}  // namespace
}  // namespace test
