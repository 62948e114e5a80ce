#pragma once

// Squared differences, each relative to its bin. A bin that is empty in both adds 0.
// See `folds::proportions` for the points and the errors.

#include <farness/detail/fold/f_divergences.hpp>
#include <farness/fold.hpp>
#include <numbers>
#include <string_view>

namespace farness {

/// Σ (p − q)² / (p + q), within [0, 2]. Some texts halve it.
struct chi_squared : fold<chi_squared>, folds::bounded_divergence<chi_squared> {
  static constexpr std::string_view name = "chi_squared";
  FARNESS_INLINE static constexpr metric_properties properties() { return semimetric; }

  FARNESS_INLINE static auto step(const auto& sum, const auto& p, const auto& q) {
    return fma(p - q, (p - q) / (p + q), sum);
  }
  FARNESS_INLINE static auto clamped(const auto& sum) { return at_most(sum, 2); }

  // A matrix divides once for two bins, which are raised so that their product cannot underflow.
  template <class V>
  static constexpr auto raised = detail::simd::part_of_range<V, 1, 4>;

  template <class V>
  FARNESS_INLINE static V prepare(const V& x, const auto& factors) {
    return bounded_divergence::prepare(x, factors) * raised<V>;
  }
  template <class V>
  FARNESS_INLINE static V step_twice(const V& sum, const V& p, const V& q, const V& r, const V& s) {
    return sum + fma(square(p - q), r + s, square(r - s) * (p + q)) / ((p + q) * (r + s));
  }
  template <class V>
  FARNESS_INLINE static V finish(const V& sum, const auto& pair) {
    return bounded_divergence::finish(sum * (1 / raised<V>), pair);
  }
};

/// Σ (p − q)² / q, of the observed p and the expected q; Neyman's has them the other way round.
/// A bin that only p has makes it +∞.
struct pearson_chi_squared : fold<pearson_chi_squared>,
                             folds::power_divergence<pearson_chi_squared> {
  static constexpr std::string_view name = "pearson_chi_squared";
  FARNESS_INLINE static constexpr metric_properties properties() { return divergence; }

  FARNESS_INLINE static auto step(const auto& sum, const auto& p, const auto& q) {
    const auto residual = unless_equal(p, q, (p[0] - q[0]) * q[1]);
    return fma(residual, residual, sum);
  }
  FARNESS_INLINE static auto plain_term(const auto& p, const auto& q) { return square(p - q) / q; }
  FARNESS_INLINE static auto divisor(const auto& /*p*/, const auto& q) { return q; }
};

/// Σ (p − q)² (p + q) / pq: Pearson's both ways. A bin that only one has makes it +∞.
struct additive_chi_squared : fold<additive_chi_squared>,
                              folds::power_divergence<additive_chi_squared> {
  static constexpr std::string_view name = "additive_chi_squared";
  FARNESS_INLINE static constexpr metric_properties properties() { return semimetric; }

  FARNESS_INLINE static auto term(const auto& p, const auto& q) {
    const auto gap = p[0] - q[0];
    return unless_equal(p, q, square(gap * p[1]) + square(gap * q[1]));
  }
  FARNESS_INLINE static auto plain_term(const auto& p, const auto& q) {
    return square(p - q) * ((p + q) / (p * q));
  }
};

/// Σ (p² − q²)² / 2(pq)^1.5. A bin that only one has makes it +∞.
///
/// It is computed as ½ Σ (p^1.25 / q^0.75 − q^1.25 / p^0.75)², whose powers are of one point each.
struct kumar_johnson : fold<kumar_johnson>, folds::power_divergence<kumar_johnson> {
  static constexpr std::string_view name = "kumar_johnson";
  FARNESS_INLINE static constexpr metric_properties properties() { return semimetric; }

  template <class V>
  FARNESS_INLINE static auto prepare(const V& x, const auto& factors) {
    constexpr auto unlift = 1 / (folds::lift<V> * std::numbers::sqrt2_v<long double>);  // and the ½
    const V root = lifted_root(x, factors);
    const V fourth_root = sqrt(root);
    return powers(x, root * root * fourth_root, (1 / root) * (unlift / fourth_root));
  }
  FARNESS_INLINE static auto step(const auto& sum, const auto& p, const auto& q) {
    const auto gap = unless_equal(p, q, p[0] * q[1] - q[0] * p[1]);
    return fma(gap, gap, sum);
  }
  FARNESS_INLINE static auto plain_term(const auto& p, const auto& q) {
    return square((p - q) * (p + q) / (p * q)) * (sqrt(p * q) * 0.5);
  }
};

}  // namespace farness
