#include <algorithm>
#include <cmath>
#include <farness/hausdorff.hpp>
#include <farness/metrics/haversine.hpp>
#include <farness/pairwise.hpp>
#include <farness/search.hpp>
#include <vector>

#include "support/catch.hpp"
#include "support/samples.hpp"

namespace test {
namespace {

TEST_CASE("Hausdorff matches the minima of every pair") {
  dice_cup cup(1);
  int least = 1;
  const auto cloud = [&] {
    return table::NullaryExpr(least + cup.below(40), 2, [&] { return cup.between(0, 1); }).eval();
  };
  for (int round = 0; round < 200; ++round) {
    if (round == 195) least = 600;  // enough for an index
    const table x = cloud();
    const table y = cloud();
    const table d = table::NullaryExpr(
        x.rows(), y.rows(), [&](auto i, auto j) { return fn::euclidean{}(x.row(i), y.row(j)); });
    const double forward = d.rowwise().minCoeff().maxCoeff();
    const double backward = d.colwise().minCoeff().maxCoeff();
    CHECK(fn::directed_hausdorff{}(fn::rows(x), fn::rows(y)) == forward);
    CHECK(fn::hausdorff{}(fn::rows(x), fn::rows(y)) == std::max(forward, backward));
  }
}

TEST_CASE("Hausdorff on empty sets, NaN and bad points") {
  using numbers = std::vector<double>;
  const numbers some{1, 2, 3, 4};
  CHECK(fn::hausdorff{}(numbers{}, numbers{}) == 0);
  CHECK(fn::directed_hausdorff{}(numbers{}, some) == 0);
  CHECK(std::isinf(fn::directed_hausdorff{}(some, numbers{})));
  CHECK(std::isinf(fn::hausdorff{}(numbers{}, some)));
  for (std::size_t k = 0; k < some.size(); ++k) {
    numbers spoilt = some;
    spoilt[k] = std::nan("");
    CHECK(std::isnan(fn::directed_hausdorff{}(some, spoilt)));
    CHECK(std::isnan(fn::directed_hausdorff{}(spoilt, some)));
  }
  const std::vector<fn::lat_lon> swapped{{0, 0}, {100, 0}};
  CHECK_MENTIONS(ERROR_OF(fn::hausdorff{fn::haversine{}}(swapped, swapped)), "latitude 100");
}

TEST_CASE("sets of points are the points of a matrix or a search") {
  const std::vector<std::vector<double>> sets{{0, 1}, {0, 1, 5}, {}, {7}};
  CHECK(fn::condensed(sets, fn::hausdorff{})(0, 1) == 4);
  CHECK(fn::pairwise(sets, fn::directed_hausdorff{})(0, 1) == 0);
  const fn::search_index index(sets, fn::hausdorff{}, fn::search_strategy::metric_tree);
  CHECK(index.nearest_others(2)[3] == fn::neighbours<double>{{0, 7}, {1, 7}});
  CHECK_MENTIONS(ERROR_OF(fn::condensed(sets, fn::directed_hausdorff{})), "not symmetric");
}

}  // namespace
}  // namespace test
