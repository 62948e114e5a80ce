#pragma once

#include <cstddef>
#include <farness/detail/fold/range.hpp>
#include <farness/fold.hpp>
#include <string_view>

namespace farness {

/// Σ(a − b)². It ranks as Euclidean does, but has no triangle inequality.
struct squared_euclidean : fold<squared_euclidean> {
  static constexpr std::string_view name = "squared_euclidean";
  static constexpr bool ignores_shared_zeros = true;
  FARNESS_INLINE static constexpr metric_properties properties() { return semimetric; }
  FARNESS_INLINE static constexpr error_bound error(double t) { return {.relative = t}; }
  FARNESS_INLINE static constexpr geometry shape(std::size_t /*length*/) {
    return {.gap_at = detail::gap_of_square};
  }

  FARNESS_INLINE static auto step(const auto& sum, const auto& a, const auto& b) {
    return fma(a - b, a - b, sum);
  }
  FARNESS_INLINE static auto shared_term(const auto& a, const auto& b) { return a * -2 * b; }

  FARNESS_INLINE static auto suspect(const auto& sum, const auto& /*pair*/) {
    return detail::out_of_range(sum);
  }
  template <class V>
  FARNESS_INLINE static V careful(const V& sum, const auto& pair) {
    const V scale = detail::rescaling(sum);
    return detail::scaled_squared_gap(pair, scale) * (1 / scale) * (1 / scale);
  }

  using byte_sum = detail::squared_gaps;
  FARNESS_INLINE static auto from_bytes(const auto& total) { return total; }
};

}  // namespace farness
