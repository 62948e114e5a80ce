// The vector maths against long double, over each function's whole domain.

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <limits>
#include <numbers>
#include <vector>

#include "functions.hpp"
#include "support/catch.hpp"
#include "support/samples.hpp"

namespace test {
namespace {

using real = long double;

/// Numbers from every binade between the two exponents, subnormal ones too, and both its ends.
template <class T>
std::vector<T> binades(int count,
                       int low = std::numeric_limits<T>::min_exponent -
                                 std::numeric_limits<T>::digits,
                       int high = std::numeric_limits<T>::max_exponent - 1) {
  dice_cup cup(70);
  std::vector<T> x;
  for (int exponent = low; exponent <= high; ++exponent) {
    x.push_back(std::ldexp(T{1}, exponent));
    x.push_back(std::ldexp(std::nextafter(T{2}, T{0}), exponent));
    for (int k = 0; k < count / (high - low + 1); ++k) {
      x.push_back(std::ldexp(static_cast<T>(cup.between(1, 1.9999)), exponent));
    }
  }
  return x;
}

template <class T>
std::vector<T> evenly(int count, double low, double high) {
  dice_cup cup(71);
  std::vector<T> x{static_cast<T>(low), static_cast<T>(high)};
  for (int k = 0; k < count; ++k) x.push_back(static_cast<T>(cup.between(low, high)));
  return x;
}

template <class T>
std::vector<T> plus_and_minus(T centre, const std::vector<T>& offsets) {
  std::vector<T> x;
  for (const T offset : offsets) x.insert(x.end(), {centre + offset, centre - offset});
  return x;
}

/// The worst error, in epsilons of `scale(true value)`. A subnormal result may be one step off.
template <class T, class Truth, class Scale>
double worst_error(function which, const std::vector<T>& x, T y, Truth truth, Scale scale) {
  using limits = std::numeric_limits<T>;
  const std::vector<T> found = apply(which, x, y);
  real worst = 0;
  for (std::size_t k = 0; k < x.size(); ++k) {
    const real expected = truth(static_cast<real>(x[k]));
    const real capped = std::min<real>(found[k], limits::max());
    const real error = std::abs(capped - std::min<real>(expected, limits::max()));
    if (std::isnan(error)) return std::numeric_limits<double>::infinity();
    if (error > limits::denorm_min()) worst = std::max(worst, error / scale(expected));
  }
  return static_cast<double>(worst / limits::epsilon());
}

template <class T, class Truth>
double relative_error(function which, std::initializer_list<std::vector<T>> inputs, Truth truth) {
  double worst = 0;
  for (const auto& x : inputs) {
    worst = std::max(worst, worst_error(which, x, T{}, truth, [](real v) { return std::abs(v); }));
  }
  return worst;
}

template <class T>
double log_error(int n) {
  const auto near_one = plus_and_minus(T{1}, binades<T>(n, -std::numeric_limits<T>::digits, -2));
  return relative_error(function::log, {binades<T>(n), near_one, evenly<T>(n, 0.5, 2)},
                        [](real x) { return std::log(x); });
}

template <class T>
double log1p_error(int n) {
  const auto small = plus_and_minus(T{0}, binades<T>(n, -120, -2));
  const auto near_pole = plus_and_minus(T{-0.5}, evenly<T>(n, 0, 0.4999999));
  return relative_error(function::log1p, {binades<T>(n), small, near_pole},
                        [](real x) { return std::log1p(x); });
}

template <class T>
double exp_error(int n) {
  const double edge = 0.8 * std::numeric_limits<T>::max_exponent;
  return relative_error(function::exp,
                        {plus_and_minus(T{0}, binades<T>(n)), evenly<T>(n, -edge, edge)},
                        [](real x) { return std::exp(x); });
}

/// In units of (1 + |log2 result|) epsilons.
template <class T>
double pow_error(int n) {
  double worst = 0;
  for (const double power : {1e-3, 1 / 2.3, 0.5, 1.0, 2.3, 40.0, 1e5, -1.7}) {
    const auto y = static_cast<T>(power);
    const auto truth = [&](real x) { return std::exp(y * std::log(x)); };
    const auto scale = [](real v) { return v * (1 + std::abs(std::log2(v))); };
    for (const auto& x : {binades<T>(n / 8), evenly<T>(n / 8, 0.5, 2)}) {
      worst = std::max(worst, worst_error(function::pow, x, y, truth, scale));
    }
  }
  return worst;
}

/// The sine of an angle that is first brought, exactly, to within a right angle of 0.
real sin_degrees(real degrees) {
  const real half_turns = std::round(degrees / 180);
  const real sine = std::sin((degrees - 180 * half_turns) * std::numbers::pi_v<real> / 180);
  return std::fmod(half_turns, 2.0L) == 0 ? sine : -sine;
}

double sin_cos_error(int n) {
  const auto inputs = {plus_and_minus(0.0, binades<double>(n, -500, 39)),
                       evenly<double>(n, -720, 720),
                       plus_and_minus(90.0, binades<double>(n, -50, 3))};
  return std::max(relative_error(function::sin_degrees, inputs, sin_degrees),
                  relative_error(function::cos_degrees, inputs, [](real x) {
                    return sin_degrees(90 - std::abs(std::remainder(x, 360.0L)));
                  }));
}

double asin_error(int n) {
  return relative_error(function::asin_of_root,
                        {binades<double>(n, -1074, -2), evenly<double>(n, 0, 0.5)},
                        [](real z) { return std::asin(std::sqrt(z)); });
}

constexpr int quick = 20'000;

TEMPLATE_TEST_CASE("logs and powers are within their bounds", "[extreme]", float, double) {
  CHECK(log_error<TestType>(quick) <= 2);
  CHECK(log1p_error<TestType>(quick) <= 2);
  CHECK(exp_error<TestType>(quick) <= 2);
  CHECK(pow_error<TestType>(quick) <= 2);
}

TEST_CASE("the trigonometry is within its bounds", "[extreme]") {
  CHECK(sin_cos_error(quick) <= 2);
  CHECK(asin_error(quick) <= 2);
}

TEMPLATE_TEST_CASE("logs and powers have the standard special values", "[extreme]", float, double) {
  using T = TestType;
  using values = std::vector<T>;
  constexpr T inf = std::numeric_limits<T>::infinity();
  constexpr T nan = std::numeric_limits<T>::quiet_NaN();
  const auto all_nan = [](const values& x) {
    return std::ranges::all_of(x, [](T value) { return std::isnan(value); });
  };
  CHECK(apply<T>(function::log, {0, -T{0}, 1, inf}) == values{-inf, -inf, 0, inf});
  CHECK(apply<T>(function::log1p, {-1, 0, inf}) == values{-inf, 0, inf});
  CHECK(apply<T>(function::exp, {-inf, 0, inf}) == values{0, 1, inf});
  CHECK(apply<T>(function::pow, {0, 1, inf}, T{2.5}) == values{0, 1, inf});
  CHECK(apply<T>(function::pow, {0, 1, inf}, T{-2.5}) == values{inf, 1, 0});
  CHECK(all_nan(apply<T>(function::log, {nan, -1, -inf, -std::numeric_limits<T>::denorm_min()})));
  CHECK(all_nan(apply<T>(function::log1p, {nan, -2, -inf})));
  CHECK(all_nan(apply<T>(function::exp, {nan, -nan})));
  CHECK(all_nan(apply<T>(function::pow, {nan, -1}, T{2.5})));
}

TEST_CASE("right angles have exact sines and cosines") {
  const std::vector<double> angles{-360, -270, -180, -90, 0, 90, 180, 270};
  CHECK(apply(function::sin_degrees, angles) == std::vector<double>{0, 1, 0, -1, 0, 1, 0, -1});
  CHECK(apply(function::cos_degrees, angles) == std::vector<double>{1, 0, -1, 0, 1, 0, -1, 0});
}

TEST_CASE("the long mode tries the maths on millions of numbers", "[.][long]") {
  constexpr int n = 3'000'000;
  const auto report = [](const char* name, double error) {
    std::cout << std::left << std::setw(16) << name << std::fixed << std::setprecision(2) << error
              << " epsilons\n";
    CHECK(error <= 2);
  };
  report("log, float", log_error<float>(n));
  report("log, double", log_error<double>(n));
  report("log1p, float", log1p_error<float>(n));
  report("log1p, double", log1p_error<double>(n));
  report("exp, float", exp_error<float>(n));
  report("exp, double", exp_error<double>(n));
  report("pow, float", pow_error<float>(n));
  report("pow, double", pow_error<double>(n));
  report("sin and cos", sin_cos_error(n));
  report("asin", asin_error(n));
}

}  // namespace
}  // namespace test
