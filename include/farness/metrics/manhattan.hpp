#pragma once

#include <cstddef>
#include <farness/fold.hpp>
#include <string_view>

namespace farness {

/// Σ|a − b|: the walk along a street grid.
struct manhattan : fold<manhattan> {
  static constexpr std::string_view name = "manhattan";
  static constexpr bool ignores_shared_zeros = true;
  FARNESS_INLINE static constexpr metric_properties properties() { return true_metric; }
  FARNESS_INLINE static constexpr error_bound error(double t) { return {.relative = t}; }
  FARNESS_INLINE static geometry shape(std::size_t length) { return detail::p_norm(1, length); }

  FARNESS_INLINE static auto term(const auto& a, const auto& b) { return abs(a - b); }

  using byte_sum = detail::summed_gaps;
  FARNESS_INLINE static auto from_bytes(const auto& total) { return total; }
};

}  // namespace farness
