#pragma once

#include <farness/detail/fold/range.hpp>
#include <farness/fold.hpp>
#include <string_view>

namespace farness {

/// −a·b, so that the nearest point has the largest inner product. It may be negative, and a point
/// need not be nearest to itself.
struct negative_dot : fold<negative_dot> {
  static constexpr std::string_view name = "negative_dot";
  static constexpr bool ignores_shared_zeros = true;
  static constexpr double when_disjoint = 0;
  FARNESS_INLINE static constexpr metric_properties properties() { return {.symmetric = true}; }
  FARNESS_INLINE static constexpr error_bound error(double t) { return {.lengths = t}; }

  /// a·b
  template <class A, class B>
  [[nodiscard]] FARNESS_INLINE auto similarity(const A& a, const B& b) const {
    return 0 - static_cast<family::result<A, B>>((*this)(a, b));
  }

  /// The length, for the error bound, plus any that underflow may have lost.
  FARNESS_INLINE static auto summarize(const auto& point) {
    const auto length = sqrt(point.reduce(detail::sum_of_squares{}));
    return length + detail::simd::part_of_range<decltype(length), -3, 8>;
  }
  FARNESS_INLINE static auto step(const auto& sum, const auto& a, const auto& b) {
    return fma(a, b, sum);
  }
  FARNESS_INLINE static auto shared_term(const auto& a, const auto& b) { return a * b; }
  FARNESS_INLINE static auto finish(const auto& sum) { return 0 - sum; }

  // Products that overflow may still cancel. An infinite coordinate gives NaN.
  template <class V>
  FARNESS_INLINE static auto suspect(const V& sum, const auto& /*pair*/) {
    return !(abs(sum) < detail::highest_safe_sum<V>);
  }
  template <class V>
  FARNESS_INLINE static V careful(const V& /*sum*/, const auto& pair) {
    constexpr auto scale = detail::simd::part_of_range<V, -19, 32>;
    const V sum =
        pair.sum([](const V& a, const V& b) FARNESS_LAMBDA { return (a * scale) * (b * scale); });
    return (sum * 0 - sum) * (1 / scale) * (1 / scale);
  }

  /// A single pair needs no lengths.
  struct quick_sums {
    FARNESS_INLINE static auto step(const auto& sum, const auto& a, const auto& b) {
      return negative_dot::step(sum, a, b);
    }
  };
  FARNESS_INLINE static auto quick(const auto& sum, const auto& pair) {
    return pair.if_sure(!suspect(sum, pair), finish(sum));
  }

  using byte_sum = detail::inner_product;
  FARNESS_INLINE static auto from_bytes(const auto& sum) { return finish(sum); }
};

}  // namespace farness
