#pragma once

#include <farness/detail/families/sets.hpp>
#include <string_view>

namespace farness {

/// (|A ∪ B| − |A ∩ B|) / |A ∪ B|: the share of all their items that only one set has.
/// Two empty sets give 0. See `set_metric` for the points and the errors.
struct jaccard : set_metric<jaccard> {
  static constexpr std::string_view name = "jaccard";
  FARNESS_INLINE static constexpr metric_properties properties() { return true_metric; }
  static constexpr bool closest_when_nested = true;

  FARNESS_INLINE static auto distance_of(const auto& n) {
    const auto either = n.left + n.right - n.shared;
    return detail::over(either - n.shared, either);
  }
};

}  // namespace farness
