#pragma once

// Relatives of KL, in nats. A bin that is empty in both adds 0.
// See `folds::proportions` for the points and the errors.

#include <farness/detail/fold/f_divergences.hpp>
#include <farness/fold.hpp>
#include <numbers>
#include <string_view>

namespace farness {

/// Σ (p − q) log(p/q): KL both ways. A bin that only one has makes it +∞.
struct jeffreys : fold<jeffreys>, folds::log_divergence<jeffreys> {
  static constexpr std::string_view name = "jeffreys";
  FARNESS_INLINE static constexpr metric_properties properties() { return semimetric; }

  FARNESS_INLINE static auto step(const auto& sum, const auto& p, const auto& q) {
    return fma(p[0] - q[0], unless_equal(p, q, p[1] - q[1]), sum);
  }
  FARNESS_INLINE static auto plain_term(const auto& p, const auto& q) {
    return abs(p - q) *
           detail::simd::log<true>(at_least(p, q) / at_most(p, q));  // exactly symmetric
  }
};

/// Σ p log(p/m), where m is the mean of p and q. It is not symmetric, and is within [0, log 2].
///
/// Each term has m − p added. Those sum to 0, and leave no negative term to cancel.
struct k_divergence : fold<k_divergence>, folds::bounded_divergence<k_divergence> {
  static constexpr std::string_view name = "k_divergence";
  static constexpr bool costly = true;
  FARNESS_INLINE static constexpr metric_properties properties() { return divergence; }

  FARNESS_INLINE static auto step(const auto& sum, const auto& p, const auto& q) {
    const auto mean = (p + q) * 0.5;
    const auto ratio = select(p == q, 1, p / mean);  // -ffast-math may round p / p
    return fma(mean, ratio_entropy(ratio), sum);
  }
  FARNESS_INLINE static auto clamped(const auto& sum) {
    return at_most(at_least(sum, 0), std::numbers::ln2_v<long double>);
  }
};

/// Σ m log(m / √(pq)), where m is the mean of p and q. A bin that only one has makes it +∞.
struct taneja : fold<taneja>, folds::log_divergence<taneja> {
  static constexpr std::string_view name = "taneja";
  static constexpr bool costly = true;
  FARNESS_INLINE static constexpr metric_properties properties() { return semimetric; }

  // With z = |p − q| / 2m, twice the log is −log(1 − z²), which cancels as z nears 1. It is also
  // |log p − log q| − 2 log(1 + z), which cancels as z nears 0.
  template <class V>
  FARNESS_INLINE static V step(const V& sum, const auto& p, const auto& q) {
    const V both = p[0] + q[0];
    const V z = abs(p[0] - q[0]) / at_least(both, folds::negligible<V>);
    const auto close = z < 0.9;
    const V part = -detail::simd::log1p<true>(select(close, -z * z, z));
    return fma(both * 0.25, select(close, part, fma(part, 2, abs(p[1] - q[1]))), sum);
  }
  FARNESS_INLINE static auto plain_term(const auto& p, const auto& q) {
    return (p + q) * 0.25 * detail::simd::log1p<true>(square(p - q) / (4 * p * q));
  }
};

}  // namespace farness
