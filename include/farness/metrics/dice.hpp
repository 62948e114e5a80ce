#pragma once

#include <farness/detail/families/sets.hpp>
#include <string_view>

namespace farness {

/// (|A| + |B| − 2|A ∩ B|) / (|A| + |B|): as Jaccard, with shared items counted twice. It has no
/// triangle inequality. Two empty sets give 0. See `set_metric` for the points and the errors.
struct dice : set_metric<dice> {
  static constexpr std::string_view name = "dice";
  FARNESS_INLINE static constexpr metric_properties properties() { return semimetric; }
  static constexpr bool closest_when_nested = true;

  FARNESS_INLINE static auto distance_of(const auto& n) {
    const auto both = n.left + n.right;
    return detail::over(fma(n.shared, -2, both), both);
  }
};

}  // namespace farness
