#pragma once

// Differences relative to the amounts themselves, which are not divided by their sum. 0/0 is 0.
// Each throws std::invalid_argument for a negative coordinate.

#include <array>
#include <farness/detail/fold/ratio.hpp>
#include <farness/fold.hpp>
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
struct wave_hedges : fold<wave_hedges> {
  static constexpr std::string_view name = "wave_hedges";
  static constexpr bool ignores_shared_zeros = true;
  static constexpr bool refuses_negatives = true;
  FARNESS_INLINE static constexpr metric_properties properties() { return true_metric; }
  FARNESS_INLINE static constexpr error_bound error(double t) { return {.relative = t}; }

  FARNESS_INLINE static auto term(const auto& a, const auto& b) {
    const auto larger = at_least(a, b);
    return abs(a - b) / select(larger == 0, 1, larger);
  }
};

/// √Σ((a − b) / (a + b))²: it is to Canberra as Euclidean is to Manhattan.
struct clark : fold<clark> {
  static constexpr std::string_view name = "clark";
  static constexpr bool ignores_shared_zeros = true;
  static constexpr bool refuses_negatives = true;
  FARNESS_INLINE static constexpr metric_properties properties() { return true_metric; }
  FARNESS_INLINE static constexpr error_bound error(double t) { return {.relative = t}; }

  template <class V>
  FARNESS_INLINE static V step(const V& sum, const V& a, const V& b) {
    const V scale = select(a + b > 1, V(0.5), V(1));  // or the size could overflow
    const V size = a * scale + b * scale;
    const V ratio = (a - b) * scale / select(size == 0, 1, size);
    return fma(ratio, ratio, sum);
  }
  FARNESS_INLINE static auto finish(const auto& sum) { return sqrt(sum); }
};

}  // namespace farness
