#pragma once

#include <array>
#include <farness/detail/fold/ratio.hpp>
#include <farness/fold.hpp>
#include <string_view>

namespace farness {

/// 1 − Σmin(a, b) / Σmax(a, b): Jaccard for amounts. Two zero vectors give 0.
/// Throws std::invalid_argument for a negative coordinate.
///
/// It is computed as Σ|a − b| / Σmax(a, b), which does not cancel when they are close.
struct weighted_jaccard : fold<weighted_jaccard>, folds::ratio_of_sums<weighted_jaccard> {
  static constexpr std::string_view name = "weighted_jaccard";
  static constexpr bool ignores_shared_zeros = true;
  static constexpr double when_disjoint = 1;
  static constexpr bool refuses_negatives = true;
  FARNESS_INLINE static constexpr metric_properties properties() { return true_metric; }
  FARNESS_INLINE static constexpr error_bound error(double t) { return {.relative = t}; }

  /// Σmin / Σmax.
  template <class A, class B>
  [[nodiscard]] FARNESS_INLINE auto similarity(const A& a, const B& b) const {
    return 1 - static_cast<family::result<A, B>>((*this)(a, b));
  }

  FARNESS_INLINE static auto term(const auto& a, const auto& b) {
    return std::array{abs(a - b), at_least(a, b)};
  }
  FARNESS_INLINE static auto finish(const auto& sums) {
    return sums[0] / select(sums[1] == 0, 1, sums[1]);
  }
};

}  // namespace farness
