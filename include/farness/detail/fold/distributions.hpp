#pragma once

#include <array>
#include <farness/detail/fold/range.hpp>

// Outside `detail`, because this is a base of public types.
namespace farness::folds {

/// Divides each point by its sum, so that counts work. One that sums to 0 gives NaN, and a negative
/// coordinate throws std::invalid_argument.
struct proportions {
  static constexpr bool refuses_negatives = true;
  static constexpr bool on_distributions = true;

  /// Two factors that make the point sum to 1. The second is 0 if it sums to 0.
  FARNESS_INLINE static auto summarize(const auto& point) {
    const auto total = detail::sum_in_range(point);
    return std::array{total.scale, select(total.sum == 0, 0, 1 / total.sum)};
  }
  FARNESS_INLINE static auto prepare(const auto& x, const auto& factors) {
    return x * factors[0] * factors[1];
  }

  template <class V>
  FARNESS_INLINE static V unless_empty(const V& distance, const auto& pair) {
    return select((pair.left[1] == 0) | (pair.right[1] == 0), detail::simd::not_a_number<V>(),
                  distance);
  }
};

}  // namespace farness::folds
