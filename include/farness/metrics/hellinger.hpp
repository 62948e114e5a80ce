#pragma once

#include <cstddef>
#include <farness/detail/fold/distributions.hpp>
#include <farness/fold.hpp>
#include <numbers>
#include <string_view>

namespace farness {

/// √(½Σ(√p − √q)²), within [0, 1]. See `folds::proportions` for the points and the errors.
struct hellinger : fold<hellinger>, folds::sum_over_proportions<hellinger> {
  static constexpr std::string_view name = "hellinger";
  static constexpr bool ignores_shared_zeros = true;
  static constexpr double when_disjoint = 1;
  FARNESS_INLINE static constexpr metric_properties properties() { return true_metric; }
  FARNESS_INLINE static constexpr error_bound error(double t) {
    return {.relative = t, .absolute = t / 10};
  }
  FARNESS_INLINE static constexpr geometry shape(std::size_t /*length*/) {
    return {.unit = 1 / std::numbers::sqrt2, .margin = 2, .origin = standing::lost};
  }

  FARNESS_INLINE static auto prepare(const auto& x, const auto& factors) {
    return sqrt(proportions::prepare(x, factors));
  }
  FARNESS_INLINE static auto step(const auto& sum, const auto& a, const auto& b) {
    return fma(a - b, a - b, sum);
  }
  FARNESS_INLINE static auto shared_term(const auto& a, const auto& b) { return a * -2 * b; }
  FARNESS_INLINE static auto from_sum(const auto& sum) { return sqrt(at_most(sum * 0.5, 1)); }
};

}  // namespace farness
