#pragma once

#include <array>
#include <farness/detail/fold/ratio.hpp>
#include <farness/fold.hpp>
#include <string_view>

namespace farness {

/// Σ|a − b| / Σ|a + b|, which is within [0, 1] for counts. Two zero vectors give NaN.
struct bray_curtis : fold<bray_curtis>, folds::ratio_of_sums<bray_curtis> {
  static constexpr std::string_view name = "bray_curtis";
  static constexpr bool ignores_shared_zeros = true;
  static constexpr double when_disjoint = 1;
  FARNESS_INLINE static constexpr metric_properties properties() { return semimetric; }
  FARNESS_INLINE static constexpr error_bound error(double t) { return {.relative = t}; }

  FARNESS_INLINE static auto term(const auto& a, const auto& b) {
    return std::array{abs(a - b), abs(a + b)};
  }
  FARNESS_INLINE static auto finish(const auto& sums) { return sums[0] / sums[1]; }
};

}  // namespace farness
