// Small cases that can be checked by hand, each on every route.

#include <cmath>
#include <numbers>

#include "support/catch.hpp"
#include "support/routes.hpp"
#include "support/samples.hpp"

namespace test {
namespace {

template <class T>
void check_value(const std::string& name, std::initializer_list<T> a, std::initializer_list<T> b,
                 double expected) {
  CAPTURE(name, expected);
  for (const double found : on_every_route(subject_named<T>(name), row_of(a), row_of(b))) {
    CHECK_NEAR(found, expected, 1e-6);
  }
}

TEMPLATE_TEST_CASE("the Minkowski family measures a 3-4-5 triangle", "", float, double) {
  check_value<TestType>("euclidean", {0, 0}, {3, 4}, 5);
  check_value<TestType>("manhattan", {0, 0}, {3, 4}, 7);
  check_value<TestType>("chebyshev", {0, 0}, {3, 4}, 4);
  check_value<TestType>("minkowski 1.5", {0, 0}, {3, 4}, 5.5842504);
  check_value<TestType>("minkowski 3", {0, 0}, {3, 4}, 4.4979414);
  check_value<TestType>("manhattan", {10, 20, 15}, {12, 18, 16}, 5);
  check_value<TestType>("euclidean", {5, 3, 4}, {5, 4, 3}, std::numbers::sqrt2);
}

TEMPLATE_TEST_CASE("cosine goes from 0 to 2 as the angle opens", "", float, double) {
  check_value<TestType>("cosine", {5, 3, 4}, {5, 4, 3}, 0.02);
  check_value<TestType>("cosine", {1, 0}, {1, 1}, 0.292893);
  check_value<TestType>("cosine", {1, 0}, {0, 1}, 1);
  check_value<TestType>("cosine", {1, 0}, {-1, 0}, 2);
}

TEMPLATE_TEST_CASE("Canberra takes 0/0 as 0", "", float, double) {
  check_value<TestType>("canberra", {0, 1}, {0, 3}, 0.5);
}

TEMPLATE_TEST_CASE("counts are divided by their sum", "", float, double) {
  check_value<TestType>("kl_divergence", {2, 2}, {1, 3}, 0.14384103622589046);
  check_value<TestType>("kl_divergence", {1, 3}, {2, 2}, 0.13081203594113696);
  check_value<TestType>("bhattacharyya", {2, 2}, {1, 3}, 0.034668232097536955);
}

TEMPLATE_TEST_CASE("Hamming counts the positions that differ", "", float, double) {
  check_value<TestType>("hamming", {1, 0, 1, 1, 0}, {1, 1, 1, 0, 1}, 3);
  check_value<TestType>("hamming_fraction", {1, 0, 1, 1, 0}, {1, 1, 1, 0, 1}, 0.6);
}

TEST_CASE("Haversine measures the way to two airports") {
  check_value("haversine", {12.9755, 77.6067}, {13.1986, 77.7066}, 27.064471);
  check_value("haversine", {51.4700, -0.4543}, {51.5074, -0.1278}, 22.985406);
}

}  // namespace
}  // namespace test
