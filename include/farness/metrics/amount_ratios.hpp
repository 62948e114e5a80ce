#pragma once

// Differences relative to the amounts themselves, which are not divided by their sum. 0/0 is 0.
// Each throws std::invalid_argument for a negative coordinate.

#include <array>
#include <farness/detail/fold/bin_ratios.hpp>
#include <farness/detail/fold/ratio.hpp>
#include <farness/fold.hpp>
#include <farness/metrics/canberra.hpp>
#include <string_view>

namespace farness {

/// Σ|a − b| / Σmin(a, b): what differs, for each unit that is shared. It is +∞ if none is.
struct kulczynski : fold<kulczynski>, folds::ratio_of_sums<kulczynski> {
  static constexpr std::string_view name = "kulczynski";
  static constexpr bool ignores_shared_zeros = true;
  static constexpr bool refuses_negatives = true;
  FARNESS_INLINE static constexpr metric_properties properties() { return semimetric; }
  FARNESS_INLINE static constexpr error_bound error(double t) { return {.relative = t}; }

  FARNESS_INLINE static auto term(const auto& a, const auto& b) {
    return std::array{abs(a - b), at_most(a, b)};
  }
  template <class V>
  FARNESS_INLINE static V finish(const std::array<V, 2>& sums) {
    const auto& [apart, shared] = sums;
    return select((shared == 0) & (apart > 0), detail::simd::plus_infinity<V>(),
                  apart / select(apart == 0, 1, shared));
  }
};

/// Σ |a − b| / max(a, b).
struct wave_hedges : fold<wave_hedges>, folds::bin_ratios<wave_hedges> {
  static constexpr std::string_view name = "wave_hedges";
  FARNESS_INLINE static constexpr metric_properties properties() { return true_metric; }

  FARNESS_INLINE static auto step(const auto& sum, const auto& a, const auto& b) {
    return sum + over(abs(a - b), at_least(a, b));
  }
  template <class V>
  FARNESS_INLINE static V step_twice(const V& sum, const V& a, const V& b, const V& c, const V& d) {
    const V first = at_least(canberra::size(a), b);
    const V second = at_least(canberra::size(c), d);
    return sum + fma(abs(a - b), second, abs(c - d) * first) / (first * second);
  }
  FARNESS_INLINE static auto finish(const auto& sum) { return sum; }
};

/// √Σ((a − b) / (a + b))²: it is to Canberra as Euclidean is to Manhattan.
struct clark : fold<clark>, folds::bin_ratios<clark> {
  static constexpr std::string_view name = "clark";
  FARNESS_INLINE static constexpr metric_properties properties() { return true_metric; }

  FARNESS_INLINE static auto step(const auto& sum, const auto& a, const auto& b) {
    const auto ratio = over(a - b, a + b);
    return fma(ratio, ratio, sum);
  }
  template <class V>
  FARNESS_INLINE static V step_twice(const V& sum, const V& a, const V& b, const V& c, const V& d) {
    const V first = canberra::size(a) + b;
    const V second = canberra::size(c) + d;
    const V inverse = 1 / (first * second);
    const V x = (a - b) * second * inverse;
    const V y = (c - d) * first * inverse;
    return fma(x, x, fma(y, y, sum));
  }
  FARNESS_INLINE static auto finish(const auto& sum) { return sqrt(sum); }
};

}  // namespace farness
