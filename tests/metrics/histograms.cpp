// The metrics of docs/histograms.md against closed forms, each on every route.

#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <string>
#include <utility>

#include "support/catch.hpp"
#include "support/routes.hpp"
#include "support/samples.hpp"

namespace test {
namespace {

using std::numbers::ln2;
constexpr double unbounded = std::numeric_limits<double>::infinity();

constexpr std::array on_amounts{"kulczynski", "wave_hedges", "clark"};
constexpr std::array on_proportions{"chi_squared",
                                    "pearson_chi_squared",
                                    "additive_chi_squared",
                                    "kumar_johnson",
                                    "jeffreys",
                                    "k_divergence",
                                    "taneja"};

/// Each named metric on a and b, as they are and among enough shared zeros to fill registers.
template <class T>
void check_forms(std::initializer_list<T> a, std::initializer_list<T> b,
                 std::initializer_list<std::pair<const char*, double>> forms) {
  for (const Eigen::Index zeros : {0, 35}) {
    matrix<T> x = matrix<T>::Zero(1, std::ssize(a) + zeros);
    matrix<T> y = x;
    x.rightCols(std::ssize(a)) = row_of(a);
    y.rightCols(std::ssize(b)) = row_of(b);
    for (const auto& [name, expected] : forms) {
      CAPTURE(name, expected, zeros);
      const auto& metric = subject_named<T>(name);
      for (const double found : on_every_route(metric, x, y)) {
        if (std::isinf(expected) || expected == 0) {
          CHECK(found == expected);
        } else {
          CHECK_NEAR(found, expected, allowed_error(metric.accuracy, metric.gives_float, expected));
        }
      }
    }
  }
}

TEMPLATE_TEST_CASE("measures on amounts take the points as they are", "", float, double) {
  check_forms<TestType>({1, 4, 2}, {3, 1, 2},
                        {{"lorentzian", std::log(12.0)},
                         {"extended_jaccard", 13.0 / 24},
                         {"extended_dice", 13.0 / 35},
                         {"kulczynski", 5.0 / 4},
                         {"wave_hedges", 17.0 / 12},
                         {"clark", std::sqrt(61.0) / 10}});
  check_forms<TestType>(
      {1, -2}, {-1, 2},
      {{"lorentzian", std::log(15.0)}, {"extended_jaccard", 4.0 / 3}, {"extended_dice", 2}});
}

TEMPLATE_TEST_CASE("divergences compare a half and a half with a quarter and three", "", float,
                   double) {
  const double root3 = std::numbers::sqrt3;
  check_forms<TestType>({5, 5}, {1, 3},
                        {{"chi_squared", 2.0 / 15},
                         {"pearson_chi_squared", 1.0 / 3},
                         {"additive_chi_squared", 7.0 / 12},
                         {"kumar_johnson", (9 + 25 / (3 * root3)) * std::numbers::sqrt2 / 32},
                         {"jeffreys", std::log(3.0) / 4},
                         {"k_divergence", std::log(16.0 / 15) / 2},
                         {"taneja", (3 * std::log(9.0 / 8) + 5 * std::log(25.0 / 24)) / 16}});
}

TEMPLATE_TEST_CASE("a bin that only one has takes its limit", "", float, double) {
  check_forms<TestType>({1, 1}, {0, 2},
                        {{"wave_hedges", 1.5},
                         {"clark", std::sqrt(10.0) / 3},
                         {"chi_squared", 2.0 / 3},
                         {"pearson_chi_squared", unbounded},
                         {"additive_chi_squared", unbounded},
                         {"kumar_johnson", unbounded},
                         {"jeffreys", unbounded},
                         {"k_divergence", std::log(4.0 / 3) / 2},
                         {"taneja", unbounded}});
  check_forms<TestType>({0, 2}, {1, 1},
                        {{"pearson_chi_squared", 1}, {"k_divergence", std::log(4.0 / 3)}});
  check_forms<TestType>({3, 0}, {0, 7},
                        {{"kulczynski", unbounded},
                         {"extended_jaccard", 1},
                         {"chi_squared", 2},
                         {"k_divergence", ln2}});
}

TEMPLATE_TEST_CASE("two zero vectors are equal amounts, but no distributions", "", float, double) {
  for (const char* name : on_amounts) check_forms<TestType>({0, 0}, {0, 0}, {{name, 0}});
  check_forms<TestType>({0, 0}, {0, 0}, {{"extended_jaccard", 0}, {"extended_dice", 0}});
  const auto zeros = row_of<TestType>({0, 0});
  for (const char* name : on_proportions) {
    CAPTURE(name);
    for (const double found : on_every_route(subject_named<TestType>(name), zeros, zeros)) {
      CHECK(std::isnan(found));
    }
  }
}

TEMPLATE_TEST_CASE("a bin counts even if its proportion underflows", "[extreme]", float, double) {
  using T = TestType;
  constexpr int range = std::numeric_limits<T>::max_exponent;
  const auto two_to = [](int exponent) { return std::ldexp(T{1}, exponent); };
  // The second bins have the proportions 2^(-range/2) and 2^(-3 range/2).
  const T whole = two_to(range * 3 / 4);
  const T faint = two_to(-range * 3 / 4);
  const double power = std::ldexp(1.0, range / 2);
  check_forms<T>({whole, two_to(range / 4)}, {whole, faint},
                 {{"pearson_chi_squared", power},
                  {"additive_chi_squared", power},
                  {"kumar_johnson", std::ldexp(1.0, range - 1)}});
  check_forms<T>({1, 1}, {whole, faint}, {{"jeffreys", 0.75 * range * ln2}});
  for (const char* name : {"pearson_chi_squared", "kumar_johnson", "jeffreys", "taneja"}) {
    check_forms<T>({whole, faint}, {1, 0}, {{name, unbounded}});
  }
}

TEST_CASE("amounts and proportions cannot be negative") {
  const std::array good{1.0, 2.0};
  const std::array bad{1.0, -2.0};
  const auto check_refuses = [&](const std::string& name) {
    CHECK_MENTIONS(ERROR_OF(subject_named<double>(name).pair(good, bad)), name + ": ");
  };
  for (const char* name : on_amounts) check_refuses(name);
  for (const char* name : on_proportions) check_refuses(name);
}

}  // namespace
}  // namespace test
