#pragma once

#include <farness/detail/fold/distributions.hpp>
#include <farness/fold.hpp>
#include <string_view>

namespace farness {

/// ½Σ|p − q|, within [0, 1]: the share of the mass that would have to move.
/// See `folds::proportions` for the points and the errors.
struct total_variation : fold<total_variation>, folds::sum_over_proportions<total_variation> {
  static constexpr std::string_view name = "total_variation";
  static constexpr bool ignores_shared_zeros = true;
  static constexpr double when_disjoint = 1;
  FARNESS_INLINE static constexpr metric_properties properties() { return true_metric; }
  FARNESS_INLINE static constexpr error_bound error(double t) {
    return {.relative = t, .absolute = t / 10};
  }

  FARNESS_INLINE static auto term(const auto& p, const auto& q) { return abs(p - q); }
  FARNESS_INLINE static auto from_sum(const auto& sum) { return at_most(sum * 0.5, 1); }
};

}  // namespace farness
