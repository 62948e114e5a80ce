#pragma once

#include <farness/detail/families/sets.hpp>
#include <string_view>

namespace farness {

/// 1 − |A ∩ B| / min(|A|, |B|): 0 whenever one set lies within the other. Two empty sets give 0,
/// and one gives 1. See `set_metric` for the points and the errors.
struct overlap : set_metric<overlap> {
  static constexpr std::string_view name = "overlap";
  FARNESS_INLINE static constexpr metric_properties properties() { return semimetric; }

  FARNESS_INLINE static auto distance_of(const auto& n) {
    const auto fewer = at_most(n.left, n.right);
    return detail::over(fewer - n.shared, fewer, n);
  }
};

}  // namespace farness
