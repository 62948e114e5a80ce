#pragma once

#include <farness/detail/fold/range.hpp>
#include <farness/fold.hpp>
#include <numbers>
#include <string_view>

namespace farness {

/// Σ log(1 + |a − b|): Manhattan for slight differences, with less weight on an outlier.
struct lorentzian : fold<lorentzian> {
  static constexpr std::string_view name = "lorentzian";
  static constexpr bool ignores_shared_zeros = true;
  static constexpr bool costly = true;
  FARNESS_INLINE static constexpr metric_properties properties() { return true_metric; }
  FARNESS_INLINE static constexpr error_bound error(double t) { return {.relative = t}; }

  template <class V>
  FARNESS_INLINE static V term(const V& a, const V& b) {
    const auto vast = abs(a - b) > detail::highest_safe_sum<V>;  // and perhaps overflowed
    return log1p(abs(select(vast, a * 0.5 - b * 0.5, a - b))) +
           select(vast, V(std::numbers::ln2_v<long double>), V(0));
  }
};

}  // namespace farness
