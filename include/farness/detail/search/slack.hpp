#pragma once

#include <cmath>
#include <farness/bounds.hpp>
#include <farness/detail/search/collector.hpp>
#include <farness/detail/tolerance.hpp>
#include <limits>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

/// How far apart two computed values of one distance can be.
class slack {
 public:
  /// Below the smallest normal Result an error bound promises nothing.
  template <class Result>
  static slack of(const error_bound& error) {
    const bool exact =
        error.relative == 0 && error.root == 0 && error.absolute == 0 && error.lengths == 0;
    const double floor = exact || std::is_integral_v<Result>
                             ? 0
                             : static_cast<double>((std::numeric_limits<Result>::min)());
    return slack({error.relative, error.root, error.absolute + error.root * error.root + floor,
                  error.lengths});
  }

  /// Each is within E(x) of the true x. If one is v, then √x ≤ (√v + root + √absolute)(1 +
  /// relative), so E(x) ≤ 2 (E(v) + root²) while the bound is `usable`.
  [[nodiscard]] double at(double v) const {
    const double size = std::abs(v);
    const double by_root = error_.root == 0 ? 0 : error_.root * std::sqrt(size);
    return 4 * (error_.relative * size + by_root + error_.absolute);
  }

  /// What comes on top, for each unit of the product of the two lengths.
  [[nodiscard]] double by_lengths() const { return 4 * error_.lengths; }

  [[nodiscard]] bool none() const { return error_.absolute == 0 && error_.relative == 0; }
  [[nodiscard]] bool usable() const { return error_.relative <= 0.01; }

 private:
  explicit slack(const error_bound& error) : error_(error) {}

  error_bound error_;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
