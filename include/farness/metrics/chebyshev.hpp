#pragma once

#include <cstddef>
#include <farness/fold.hpp>
#include <string_view>

namespace farness {

/// max |a − b|: the largest difference in any one coordinate. A NaN is not lost in the maximum.
struct chebyshev : fold<chebyshev> {
  static constexpr std::string_view name = "chebyshev";
  static constexpr bool ignores_shared_zeros = true;
  FARNESS_INLINE static constexpr metric_properties properties() { return true_metric; }
  FARNESS_INLINE static constexpr error_bound error(double t) { return {.relative = t}; }
  FARNESS_INLINE static geometry shape(std::size_t length) { return detail::p_norm(0, length); }

  FARNESS_INLINE static auto term(const auto& a, const auto& b) { return abs(a - b); }
  FARNESS_INLINE static auto combine(const auto& x, const auto& y) {
    return larger_magnitude(x, y);
  }

  using byte_sum = detail::largest_gap;
  FARNESS_INLINE static auto from_bytes(const auto& total) { return total; }
};

}  // namespace farness
