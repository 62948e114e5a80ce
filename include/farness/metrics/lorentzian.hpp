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

  FARNESS_INLINE static auto term(const auto& a, const auto& b) { return log1p(abs(a - b)); }
  /// One log for two coordinates, of (1 + x)(1 + y).
  template <class V>
  FARNESS_INLINE static V step_twice(const V& sum, const V& a, const V& b, const V& c, const V& d) {
    const V x = abs(a - b);
    const V y = abs(c - d);
    return sum + log1p(fma(x, y, x + y));
  }

  /// An overflow leaves the sum infinite or NaN.
  template <class V>
  FARNESS_INLINE static auto suspect(const V& sum, const auto& /*pair*/) {
    return !(sum < detail::highest_safe_sum<V>);
  }
  template <class V>
  FARNESS_INLINE static V careful(const V& /*sum*/, const auto& pair) {
    return pair.sum([](const V& a, const V& b) FARNESS_LAMBDA {
      const auto vast = abs(a - b) > detail::highest_safe_sum<V>;
      return log1p(abs(select(vast, a * 0.5 - b * 0.5, a - b))) +
             select(vast, V(std::numbers::ln2_v<long double>), V(0));
    });
  }
};

}  // namespace farness
