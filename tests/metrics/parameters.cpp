// What the metrics on vectors and places offer beside the plain call.

#include <array>
#include <cmath>
#include <farness/metrics/bhattacharyya.hpp>
#include <farness/metrics/cosine.hpp>
#include <farness/metrics/extended_set_metrics.hpp>
#include <farness/metrics/haversine.hpp>
#include <farness/metrics/kl_divergence.hpp>
#include <farness/metrics/minkowski.hpp>
#include <farness/pairwise.hpp>
#include <limits>
#include <numbers>
#include <string>
#include <vector>

#include "support/catch.hpp"

namespace {

using point = std::array<double, 2>;
constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

TEST_CASE("Minkowski at 1, 2 and infinity is Manhattan, Euclidean and Chebyshev") {
  const std::vector<point> x{{0.25, 0.5}, {0, 0}, {0.1, 0.7}};
  CHECK(fn::minkowski{infinity}(x[0], x[1]) == 0.5);
  CHECK(fn::pairwise(x, fn::minkowski{1}) == fn::pairwise(x, fn::manhattan{}));
  CHECK(fn::pairwise(x, fn::minkowski{2}) == fn::pairwise(x, fn::euclidean{}));
  CHECK(fn::pairwise(x, fn::minkowski{infinity}) == fn::pairwise(x, fn::chebyshev{}));
}

TEST_CASE("Minkowski takes every whole p, and any other above 0") {
  const std::vector<point> x{{3, 4}, {0, 0}};
  for (const double p : {0.01, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 1e3, 1e15, 1e300}) {
    CAPTURE(p);
    const double expected = 4 * std::pow(1 + std::pow(0.75, p), 1 / p);
    CHECK_NEAR(fn::minkowski{p}(x[0], x[1]), expected, 1e-12 * expected);
    CHECK_NEAR(fn::pairwise(x, fn::minkowski{p})(0, 1), expected, 1e-12 * expected);
  }
  CHECK(fn::minkowski{1e-300}(point{3, 0}, x[1]) == 3);
  CHECK(fn::minkowski{1e-300}(x[0], x[1]) == infinity);
  CHECK_NEAR(fn::minkowski{1.0 / 2000}(point{0x1p-1040, 0x1p-1040}, x[1]) / 0x1p960, 1, 1e-11);
  CHECK(ERROR_OF(fn::minkowski{0}) == "minkowski: p is 0, but must be greater than 0");
  CHECK(ERROR_OF(fn::minkowski{-1.5}) == "minkowski: p is -1.5, but must be greater than 0");
  CHECK_MENTIONS(ERROR_OF(fn::minkowski{not_a_number}), "p is nan");
}

TEST_CASE("a zero vector's cosine distance is NaN unless a value is named") {
  const std::vector<point> x{{0, 0}, {3, 4}, {not_a_number, 1}, {4, 3}};
  CHECK(std::isnan(fn::cosine{}(x[0], x[1])));
  CHECK(std::isnan(fn::pairwise(x, fn::cosine{})(0, 0)));

  const auto metric = fn::cosine::if_zero(1.0);
  const auto distances = fn::pairwise(x, metric);
  CHECK(metric(x[0], x[1]) == 1);
  CHECK(distances(0, 0) == 1);
  CHECK(distances(1, 0) == 1);
  CHECK_NEAR(distances(1, 3), 0.04, 1e-15);
  CHECK(std::isnan(metric(x[0], x[2])));
  CHECK(std::isnan(distances(0, 2)));

  CHECK_FALSE(metric.properties().zero_on_equal);
  CHECK(fn::cosine::if_zero(0).properties() == fn::semimetric);
  CHECK_FALSE(fn::cosine::if_zero(-1).properties().never_negative);
}

TEST_CASE("similarities are the customary ones") {
  CHECK_NEAR(fn::cosine{}.similarity(point{3, 4}, point{4, 3}), 0.96, 1e-15);
  CHECK_NEAR(fn::cosine{}.similarity(point{3, 4}, point{-3, -4}), -1, 1e-15);
  CHECK_NEAR(fn::bhattacharyya{}.similarity(point{2, 2}, point{1, 3}),
             std::sqrt(0.125) + std::sqrt(0.375), 1e-15);
  CHECK(fn::bhattacharyya{}.similarity(point{1, 0}, point{0, 1}) == 0);
  CHECK_NEAR(fn::extended_jaccard{}.similarity(point{3, 4}, point{4, 3}), 12.0 / 13, 1e-15);
  CHECK_NEAR(fn::extended_dice{}.similarity(point{3, 4}, point{8, 6}), 0.768, 1e-15);
}

TEST_CASE("a negative probability is refused by name") {
  std::vector<std::vector<double>> x(3, std::vector<double>(20, 1));
  x[2][17] = -0.25;
  const std::string cause =
      " has -0.25 at coordinate 17; a probability or count cannot be negative";
  CHECK(ERROR_OF(fn::kl_divergence{}(x[0], x[2])) == "kl_divergence: the second point" + cause);
  CHECK(ERROR_OF(fn::pairwise(x, fn::bhattacharyya{})) == "bhattacharyya: point 2" + cause);
  x[2][17] = -0.0;
  CHECK(fn::kl_divergence{}(x[2], x[2]) == 0);
}

TEST_CASE("Haversine answers in the unit of its radius") {
  const fn::lat_lon pole{.lat = 90, .lon = 0};
  CHECK(fn::haversine{}.radius() == 6371);
  CHECK_NEAR(fn::haversine{3958.8}(pole, fn::lat_lon{}), 3958.8 * std::numbers::pi / 2, 1e-11);
  CHECK(fn::lat_lon::from_radians(std::numbers::pi / 2, -std::numbers::pi) ==
        fn::lat_lon{90, -180});
  CHECK(fn::lat_lon::from_radians(-std::numbers::pi_v<float> / 2, 0).lat == -90);
  for (const double radius : {0.0, -1.0, infinity, not_a_number}) {
    CHECK_MENTIONS(ERROR_OF(fn::haversine{radius}), "but must be positive and finite");
  }
}

TEST_CASE("a negative probability is found wherever it lies, but not between the rows") {
  constexpr fn::kl_divergence kl;
  const std::vector<double> even(15, 1);
  const auto clean = fn::rows(even.data(), 5, 3);
  for (std::size_t k = 0; k < even.size(); ++k) {
    std::vector<double> counts = even;
    counts[k] = -1;
    const auto all = fn::rows(counts.data(), 5, 3);
    const std::string culprit = "point " + std::to_string(k / 3) + " of the second set has -1";
    CHECK_MENTIONS(ERROR_OF(fn::pairwise(clean, all, kl)), culprit);
    CHECK_MENTIONS(ERROR_OF(fn::paired(clean, all, kl)), culprit);
    if (k % 3 == 2) CHECK(fn::pairwise(fn::rows(counts.data(), 5, 2, 3), kl).isZero());
  }
}

TEST_CASE("a latitude beyond a pole is refused by name") {
  std::vector<fn::lat_lon> places(20);
  places[17].lat = 91.2;
  CHECK(ERROR_OF(fn::pairwise(places, fn::haversine{})) ==
        "haversine: point 17 has latitude 91.2, outside [-90, 90]; are latitude and longitude "
        "swapped?");
  CHECK_MENTIONS(ERROR_OF(fn::haversine{}(places[17], places[0])), "the first point has latitude");
  CHECK_MENTIONS(ERROR_OF(fn::haversine{}(places[0], fn::lat_lon{-infinity, 0})), "latitude -inf");
}

TEST_CASE("two numbers in any form make a place") {
  const fn::lat_lon place{.lat = 12.5, .lon = 77};
  CHECK(fn::as_lat_lon(12.5F, 77) == place);
  CHECK(fn::as_lat_lon(std::pair{12.5, 77}) == place);
  CHECK(fn::as_lat_lon(point{12.5, 77}) == place);
  CHECK(fn::as_lat_lon(Eigen::Vector2f(12.5F, 77)) == place);
  CHECK(ERROR_OF(fn::as_lat_lon(std::vector{1, 2, 3})) ==
        "as_lat_lon: a place is 2 numbers, latitude first, but this has 3");
}

}  // namespace
