#pragma once

#include <cstddef>
#include <farness/detail/fold/range.hpp>
#include <farness/fold.hpp>
#include <string_view>

namespace farness {

/// √Σ(a − b)²: the straight line. It subtracts directly, so close points keep their distance.
struct euclidean : fold<euclidean> {
  static constexpr std::string_view name = "euclidean";
  static constexpr bool ignores_shared_zeros = true;
  FARNESS_INLINE static constexpr metric_properties properties() { return true_metric; }
  FARNESS_INLINE static constexpr error_bound error(double t) { return {.relative = t}; }
  FARNESS_INLINE static constexpr geometry shape(std::size_t /*length*/) { return {}; }

  FARNESS_INLINE static auto step(const auto& sum, const auto& a, const auto& b) {
    return fma(a - b, a - b, sum);
  }
  FARNESS_INLINE static auto shared_term(const auto& a, const auto& b) { return a * -2 * b; }
  FARNESS_INLINE static auto finish(const auto& sum) { return sqrt(sum); }

  FARNESS_INLINE static auto suspect(const auto& sum, const auto& /*pair*/) {
    return detail::out_of_range(sum);
  }
  template <class V>
  FARNESS_INLINE static V careful(const V& sum, const auto& pair) {
    const V scale = detail::rescaling(sum);
    return sqrt(detail::scaled_squared_gap(pair, scale)) * (1 / scale);
  }

  using byte_sum = detail::squared_gaps;
  FARNESS_INLINE static auto from_bytes(const auto& sum) { return sqrt(sum); }
};

}  // namespace farness
