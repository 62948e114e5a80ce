#pragma once

#include <array>
#include <farness/detail/fold/range.hpp>
#include <farness/fold.hpp>
#include <string_view>
#include <type_traits>

namespace farness {
namespace detail::inline FARNESS_FLAGS {

/// Σ p (log p − log q), with each coordinate prepared as {p, log p}. The logs cancel, so even float
/// input needs double.
template <class Result>
struct kl_fold {
  using least_precision = double;
  /// A single pair comes here only if its numbers are extreme.
  static constexpr bool last_resort = true;

  // log 0 is stored as a vast negative number. Times p = 0 it vanishes; times any other p, which
  // is kept above a harmless floor, it lifts the sum past every finite divergence.
  static constexpr double log_of_zero = -1e290;
  static constexpr double least_probability = 1e-140;
  static constexpr double beyond_finite = 1e100;

  /// Two factors that make the point sum to 1; the log of their product; and 0 if there are such
  /// factors, or else NaN.
  FARNESS_INLINE static auto summarize(const auto& point) {
    const auto total = sum_in_range(point);
    const auto log_factor = log(total.scale) - log(total.sum);
    return std::array{total.scale, 1 / total.sum, log_factor,
                      select(is_finite_log(log_factor), 0, simd::not_a_number<double>())};
  }
  FARNESS_INLINE static auto is_finite_log(const auto& logarithm) { return abs(logarithm) < 1e6; }

  template <class V>
  FARNESS_INLINE static auto prepare(const V& x, const std::array<V, 4>& factors) {
    const V p = x * factors[0] * factors[1];
    const auto faint = p < least_probability;  // and perhaps underflowed
    const V log_p = log(select(faint, x, p)) + select(faint, factors[2], V(0));
    return std::array{select(x > 0, at_least(p, least_probability), p),
                      select(x == 0, log_of_zero, log_p)};
  }

  FARNESS_INLINE static auto step(const auto& sum, const auto& p, const auto& q) {
    return fma(p[0], p[1] - q[1], sum);
  }
  template <class V>
  FARNESS_INLINE static V finish(const V& sum, const auto& pair) {
    return select(sum > beyond_finite, simd::plus_infinity<V>(), at_least(sum, 0)) +
           (pair.left[3] + pair.right[3]);
  }

  // The sum is off by up to 1e-14. That is within a float's bound always, and within a double's,
  // 1e-12 √value, from here up.
  FARNESS_INLINE static auto suspect(const auto& sum, const auto& pair)
    requires(!std::is_same_v<Result, float>)
  {
    return (sum < 1e-4) & is_finite_log(pair.left[2]) & is_finite_log(pair.right[2]);
  }
  /// Σ p log(p/q) − (p − q), whose terms are never negative, so nothing cancels between them.
  template <class V>
  FARNESS_INLINE static V careful(const V& /*sum*/, const auto& pair) {
    const V sum = pair.sum([](const auto& p, const auto& q) FARNESS_LAMBDA {
      // With z = (p − q)/(p + q), log(p/q) is 2 atanh z, and 2pz − (p − q) is z (p − q).
      const V gap = p[0] - q[0];
      const V z = gap / at_least(p[0] + q[0], least_probability);
      const V close = z * fma(p[0] + p[0], atanh_tail(z * z), gap);
      return select(abs(z) < simd::atanh_tail_limit, close, p[0] * (p[1] - q[1]) - gap);
    });
    return at_least(sum, 0);
  }
};

}  // namespace detail::inline FARNESS_FLAGS

/// Σ p log(p/q), in nats: what is lost by taking q for p. It is not symmetric, and never below 0.
/// Each point is first divided by its sum, so counts work; one that sums to 0 gives NaN.
/// A term with p = 0 adds 0, and one with p > 0 and q = 0 makes the result +∞.
/// Throws std::invalid_argument for a negative coordinate.
struct kl_divergence : fold<kl_divergence> {
  static constexpr std::string_view name = "kl_divergence";
  static constexpr bool ignores_shared_zeros = true;
  static constexpr bool refuses_negatives = true;
  static constexpr bool on_distributions = true;
  FARNESS_INLINE static constexpr metric_properties properties() { return divergence; }
  FARNESS_INLINE static constexpr error_bound error(double t) { return {t, t, t * t}; }

  template <class Result>
  FARNESS_INLINE static auto with_fold(const auto& use) {
    return use(detail::kl_fold<Result>{});
  }

  /// Σ q (r log r + 1 − r), where r = p/q. An error in r, or in the two sums, counts only in
  /// proportion to the value or its root.
  struct gaps {
    static constexpr bool costly = true;

    template <class V>
    FARNESS_INLINE static V step(const V& sum, const V& a, const V& b, const V& to_p,
                                 const V& to_q) {
      const V p = a * to_p;
      const V q = b * to_q;
      const V r = select(p == q, 1, at_least(p / q, detail::lowest_safe_sum<V>));
      // A vast ratio may have a subnormal q behind it.
      const V term = select(r > 0x1p60, detail::simd::not_a_number<V>(), q * ratio_entropy(r));
      return sum + select((b == 0) & (a > 0), detail::simd::plus_infinity<V>(), term);
    }
  };
  using quick_sums = detail::both_sums;
  template <class V>
  FARNESS_INLINE static V quick(const std::array<V, 2>& sums, const auto& pair) {
    return pair.if_sure(pair.moderate(sums[0], sums[1]),
                        at_least(pair.total(gaps{}, 1 / sums[0], 1 / sums[1]), 0));
  }
};

}  // namespace farness
