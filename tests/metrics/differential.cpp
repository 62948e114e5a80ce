// Every metric on every route against its twin, on seeded points of many kinds.
// [extreme] marks input that -ffast-math is excused, and [slow] what an emulator is.

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <limits>

#include "support/catch.hpp"
#include "support/routes.hpp"
#include "support/samples.hpp"

namespace test {
namespace {

/// Lengths on both sides of each tier's register, and of a float's run.
constexpr std::array<Eigen::Index, 8> lengths{1, 2, 3, 7, 9, 21, 64, 131};

template <class A, class B = A>
void sweep_lengths(dice_cup& cup, Eigen::Index step = 1) {
  for (const auto& metric : subjects<A, B>()) {
    for (Eigen::Index length = 0; length <= 130; length += length < 18 ? 1 : step) {
      const double zeros = length % 3 == 0 ? 0.3 : 0;
      check_every_route(metric, ordinary<A>(metric, 2, length, cup, zeros),
                        ordinary<B>(metric, 5, length, cup, zeros));
    }
  }
}

/// Calls `check(metric, length)` for each metric that takes numbers of any size.
template <class T, class Check>
void for_vector_metrics(const Check& check) {
  for (const auto& metric : subjects<T>()) {
    if (!metric.takes_any_size()) continue;
    for (const Eigen::Index length : lengths) check(metric, length);
  }
}

/// Coordinates whose binary exponents lie within [low, high], and a few zeros.
template <class T>
void check_exponents(dice_cup& cup, int low, int high) {
  CAPTURE(low, high);
  const auto next = [&] {
    const double mantissa = cup.between(1, 1.999) * (cup.chance(0.5) ? 1 : -1);
    return cup.chance(0.1) ? 0 : std::ldexp(mantissa, low + cup.below(high - low + 1));
  };
  for_vector_metrics<T>([&](const auto& metric, Eigen::Index length) {
    const matrix<T> x = points_from<T>(metric, 2, length, next);
    check_every_route(metric, x, points_from<T>(metric, 5, length, next));
  });
}

template <class T>
void sweep_magnitudes(dice_cup& cup) {
  using limits = std::numeric_limits<T>;
  constexpr int lowest = limits::min_exponent - limits::digits;
  constexpr int highest = limits::max_exponent - 1;
  constexpr int step = (highest - lowest) / 24;
  check_exponents<T>(cup, lowest, lowest + 4);
  for (int low = lowest + cup.below(step); low + 4 <= highest; low += step) {
    check_exponents<T>(cup, low, low + 4);
  }
  check_exponents<T>(cup, highest - 1, highest);
  check_exponents<T>(cup, lowest, highest);
  check_exponents<T>(cup, lowest, 0);
}

template <class T>
void sweep_offsets(dice_cup& cup) {
  for (int bits = 4; bits < std::numeric_limits<T>::digits; bits += 6) {
    CAPTURE(bits);
    const auto next = [&] { return std::ldexp(1.0, bits) + cup.between(-2, 2); };
    for_vector_metrics<T>([&](const auto& metric, Eigen::Index length) {
      const matrix<T> x = points_from<T>(metric, 2, length, next);
      check_every_route(metric, x, points_from<T>(metric, 3, length, next));
    });
  }
}

/// Each point against one that is nearly it, one that is nearly a multiple, and a copy.
template <class T>
void sweep_near_equals(dice_cup& cup) {
  for (int bits = 1; bits <= std::numeric_limits<T>::digits; bits += 3) {
    CAPTURE(bits);
    const auto nudge = [&](T x) {
      return static_cast<T>(x + std::ldexp(x * cup.between(-1, 1), -bits));
    };
    for_vector_metrics<T>([&](const auto& metric, Eigen::Index length) {
      const matrix<T> x = ordinary<T>(metric, 2, length, cup, 0.1);
      matrix<T> y(3, length);
      y << x.row(0).unaryExpr(nudge), x.row(1).unaryExpr(nudge) * 3, x.row(1);
      check_every_route(metric, x, y);
    });
  }
}

template <class T>
void sweep_zeros(dice_cup& cup) {
  for (const auto& metric : subjects<T>()) {
    for (const double zeros : {0.5, 0.9, 1.0}) {
      for (const Eigen::Index length : lengths) {
        const matrix<T> x = ordinary<T>(metric, 3, length, cup, zeros);
        check_every_route(metric, x, ordinary<T>(metric, 4, length, cup, zeros / 2));
        check_every_route(metric, x, x);
      }
    }
  }
}

/// The second pair's terms are all equal, so that their rounding errors pile up on one side.
template <class T>
void check_long_points(dice_cup& cup, Eigen::Index length) {
  for (const auto& metric : subjects<T>()) {
    matrix<T> x = ordinary<T>(metric, 2, length, cup);
    matrix<T> y = ordinary<T>(metric, 2, length, cup);
    if (metric.takes_any_size()) {
      x.row(1).setConstant(static_cast<T>(cup.between(0.1, 1)));
      y.row(1).setConstant(static_cast<T>(cup.between(1, 2)));
      y(1, 0) = 1000;
    }
    check_every_route(metric, x, y);
  }
}

/// Neighbours and antipodes at every scale, the poles, and longitudes many turns out.
void sweep_places(const subject<double>& metric, dice_cup& cup) {
  for (int bits = -6; bits < 52; ++bits) {
    CAPTURE(bits);
    matrix<double> x = ordinary<double>(metric, 8, 2, cup);
    x.row(0) << 90, cup.between(-180, 180);
    x.row(1) << 45 * (cup.below(5) - 2), 45 * (cup.below(17) - 8);
    x(2, 1) = 180;
    x(3, 1) = std::ldexp(x(3, 1), 20 * std::max(bits - 1, 0));
    matrix<double> y(16, 2);
    y << x, -x.col(0), x.col(1).array() + 180;
    y = y.unaryExpr([&](double angle) { return angle + std::ldexp(cup.between(-1, 1), -bits); });
    y.col(0) = y.col(0).cwiseMin(90).cwiseMax(-90);
    check_every_route(metric, x, y);
  }
}

void sweep_places(dice_cup& cup) {
  for (const auto& metric : subjects<double>()) {
    if (metric.takes == domain::places) sweep_places(metric, cup);
  }
}

template <class T>
void sweep_everything(dice_cup& cup) {
  sweep_lengths<T>(cup);
  sweep_magnitudes<T>(cup);
  sweep_offsets<T>(cup);
  sweep_near_equals<T>(cup);
  sweep_zeros<T>(cup);
  check_long_points<T>(cup, 200 + cup.below(5000));
}

TEMPLATE_TEST_CASE("metrics match their twins at every length to 130", "", float, double) {
  dice_cup cup(1);
  sweep_lengths<TestType>(cup);
}

TEST_CASE("metrics match their twins on integers and on mixed types") {
  dice_cup cup(2);
  sweep_lengths<float, double>(cup, 7);
  sweep_lengths<std::uint8_t>(cup, 7);
  sweep_lengths<std::int8_t>(cup, 7);
  sweep_lengths<std::int64_t>(cup, 7);
}

TEMPLATE_TEST_CASE("metrics match their twins across tiles and panels", "", float, double) {
  dice_cup cup(3);
  for (const auto& metric : subjects<TestType>()) {
    for (const Eigen::Index columns : {15, 17, 33, 64, 65, 100}) {
      const Eigen::Index length = metric.takes == domain::flags ? 200 : 17;
      const auto x = ordinary<TestType>(metric, 2 + columns % 12, length, cup);
      check_every_route(metric, x, ordinary<TestType>(metric, columns, length, cup));
    }
  }
}

TEMPLATE_TEST_CASE("a pair among many in a row or a diagonal has the value that it has alone", "",
                   float, double) {
  dice_cup cup(11);
  for (const auto& metric : subjects<TestType>()) {
    for (const Eigen::Index length : {1, 3, 4, 7, 8, 13, 16, 37, 128, 257}) {
      auto x = ordinary<TestType>(metric, metric.paired ? 71 : 2, length, cup, 0.1);
      auto y = ordinary<TestType>(metric, 71, length, cup, 0.1);
      // Those that leave the common path: a copy, a multiple and zeros.
      y.row(5) = x.row(1);
      if (metric.takes_any_size()) y.row(66) = x.row(1) * 3;
      y.row(10).setZero();
      if (length > 16) x.conservativeResize(2, Eigen::NoChange);
      check_every_route(metric, x, y);
    }
  }
}

TEMPLATE_TEST_CASE("metrics match their twins from subnormal to near the maximum", "[extreme]",
                   float, double) {
  dice_cup cup(4);
  sweep_magnitudes<TestType>(cup);
}

TEMPLATE_TEST_CASE("metrics match their twins under a large offset", "", float, double) {
  dice_cup cup(5);
  sweep_offsets<TestType>(cup);
}

TEMPLATE_TEST_CASE("metrics match their twins on nearly equal points", "", float, double) {
  dice_cup cup(6);
  sweep_near_equals<TestType>(cup);
}

TEMPLATE_TEST_CASE("metrics match their twins on mostly zeros", "", float, double) {
  dice_cup cup(7);
  sweep_zeros<TestType>(cup);
}

TEMPLATE_TEST_CASE("metrics match their twins over many runs of terms", "", float, double) {
  dice_cup cup(8);
  for (const Eigen::Index length : {257, 1025, 2049, 9001}) {
    check_long_points<TestType>(cup, length);
  }
}

TEMPLATE_TEST_CASE("metrics match their twins on a million coordinates", "[slow]", float, double) {
  dice_cup cup(9);
  check_long_points<TestType>(cup, 1'000'003);
}

TEST_CASE("metrics on places match their twins from neighbours to antipodes") {
  dice_cup cup(10);
  sweep_places(cup);
}

TEST_CASE("the long mode repeats every sweep with fresh seeds", "[.][long]") {
  for (std::uint64_t seed = 100; seed < 150; ++seed) {
    CAPTURE(seed);
    dice_cup cup(seed);
    sweep_everything<float>(cup);
    sweep_everything<double>(cup);
    sweep_lengths<float, double>(cup, 3);
    for (int round = 0; round < 5; ++round) sweep_places(cup);
    if (seed % 20 == 0) {
      check_long_points<float>(cup, 1'000'000 + cup.below(100));
      check_long_points<double>(cup, 1'000'000 + cup.below(100));
    }
  }
  std::cout << worst_errors();
}

}  // namespace
}  // namespace test
