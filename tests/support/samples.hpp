#pragma once

// Seeded points that suit a metric.

#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <random>
#include <type_traits>

#include "subject.hpp"

namespace test {

/// The standard distributions differ between libraries; these numbers do not.
class dice_cup {
 public:
  explicit dice_cup(std::uint64_t seed) : engine_(seed) {}

  double between(double low, double high) {
    return low + (high - low) * std::ldexp(static_cast<double>(engine_() >> 11), -53);
  }
  int below(int limit) { return static_cast<int>(engine_() % static_cast<unsigned>(limit)); }
  bool chance(double probability) { return between(0, 1) < probability; }
  std::uint64_t word() { return engine_(); }

 private:
  std::mt19937_64 engine_;
};

/// Points whose coordinates come from `next()`, made non-negative if the metric needs that.
template <class T, class Next>
matrix<T> points_from(const facts& metric, Eigen::Index count, Eigen::Index length,
                      const Next& next) {
  matrix<T> points(count, length);
  dice_cup gaps(static_cast<std::uint64_t>(count + 100 * length));
  for (T& x : std::span(points.data(), static_cast<std::size_t>(points.size()))) {
    const auto number = next();
    const bool mirror = number < 0 && (metric.takes == domain::histograms || std::is_unsigned_v<T>);
    x = static_cast<T>(mirror ? -number : number);
    if (metric.skips_missing && gaps.chance(0.15)) x = std::numeric_limits<T>::quiet_NaN();
  }
  return points;
}

/// Points of everyday size, a fraction of whose coordinates are 0. Places always have length 2.
template <class T>
matrix<T> ordinary(const facts& metric, Eigen::Index count, Eigen::Index length, dice_cup& cup,
                   double zeros = 0) {
  if (metric.takes == domain::places) {
    bool latitude = false;
    return points_from<T>(metric, count, 2, [&] {
      latitude = !latitude;
      return cup.chance(zeros) ? 0 : cup.between(-90, 90) * (latitude ? 1 : 2);
    });
  }
  return points_from<T>(metric, count, length, [&]() -> double {
    if (cup.chance(zeros)) return 0;
    if (metric.takes == domain::flags) return cup.below(2);
    if (metric.takes == domain::symbols || (metric.takes == domain::cells && cup.chance(0.7))) {
      return cup.below(4) - 1;
    }
    return std::is_integral_v<T> ? cup.between(-127, 127) : cup.between(-2, 2);
  });
}

template <class T>
matrix<T> row_of(std::initializer_list<T> coordinates) {
  return Eigen::Map<const matrix<T>>(coordinates.begin(), 1, std::ssize(coordinates));
}

}  // namespace test
