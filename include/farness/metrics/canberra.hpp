#pragma once

#include <array>
#include <cstddef>
#include <farness/fold.hpp>
#include <string_view>

namespace farness {

/// Σ |a − b| / (|a| + |b|): each difference relative to its coordinates' size. A 0/0 term is 0.
struct canberra : fold<canberra> {
  static constexpr std::string_view name = "canberra";
  static constexpr bool ignores_shared_zeros = true;
  FARNESS_INLINE static constexpr metric_properties properties() { return true_metric; }
  FARNESS_INLINE static constexpr error_bound error(double t) { return {.relative = t}; }

  /// The formula as it stands, right for all magnitudes.
  FARNESS_INLINE static auto alone(const auto& pair) {
    return pair.sum([]<class V>(const V& a, const V& b) FARNESS_LAMBDA {
      const V scale = select(abs(a) + abs(b) > 1, V(0.5), V(1));  // or the sum could overflow
      const V size = abs(a * scale) + abs(b * scale);
      return abs(a * scale - b * scale) / select(size == 0, V(1), size);
    });
  }

  /// The same without the scale, which is right unless the sizes overflow.
  struct quick_sums {
    template <class V>
    FARNESS_INLINE static auto term(const V& a, const V& b) {
      const V size = abs(a) + abs(b);
      return std::array{abs(a - b) / select(size == 0, V(1), size), size};
    }
  };
  template <class V>
  FARNESS_INLINE static V quick(const std::array<V, 2>& sums, const auto& pair) {
    return pair.if_sure(sums[1] < detail::simd::part_of_range<V, 7, 8>, sums[0]);
  }

  // Division is the matrix's whole cost, so it adds two fractions before it divides. That is safe
  // while every coordinate is 0 or of moderate size (2^-36 to 2^60 in float): no product then
  // leaves the range, and the guard against 0/0 is lost in the rounding of any other size.
  static constexpr std::size_t registers_per_pair = 3;

  template <class V>
  FARNESS_INLINE static V size(const V& x) {
    return abs(x) + detail::simd::part_of_range<V, -31, 64>;
  }
  FARNESS_INLINE static auto term(const auto& a, const auto& b) {
    return abs(a - b) / (size(a) + size(b));
  }
  template <class V>
  FARNESS_INLINE static V step_twice(const V& sum, const V& a, const V& b, const V& next_a,
                                     const V& next_b) {
    const V below = size(a) + size(b);
    const V next_below = size(next_a) + size(next_b);
    return sum + fma(abs(a - b), next_below, abs(next_a - next_b) * below) / (below * next_below);
  }

  /// How many coordinates are not moderate.
  FARNESS_INLINE static auto summarize(const auto& point) {
    return point.sum([]<class V>(const V& x) FARNESS_LAMBDA {
      const auto tiny = (abs(x) < detail::simd::part_of_range<V, -9, 32>)&(x != 0);
      return select(tiny | (abs(x) > detail::simd::part_of_range<V, 15, 32>), V(1), V(0));
    });
  }
  FARNESS_INLINE static auto suspect(const auto& /*sum*/, const auto& pair) {
    return pair.left + pair.right > 0;
  }
  FARNESS_INLINE static auto careful(const auto& /*sum*/, const auto& pair) { return alone(pair); }
};

}  // namespace farness
