#pragma once

#include <array>
#include <farness/detail/fold/range.hpp>
#include <farness/detail/simd/libm.hpp>
#include <farness/fold.hpp>
#include <string_view>

namespace farness {

/// −log Σ√(pq), never below 0, and +∞ if the two have no bin in common.
/// Each point is first divided by its sum, so counts work; one that sums to 0 gives NaN.
/// Throws std::invalid_argument for a negative coordinate.
///
/// It is computed as −log(1 − h) with h = ½|√p − √q|², which does not cancel when they are close.
struct bhattacharyya : fold<bhattacharyya> {
  static constexpr std::string_view name = "bhattacharyya";
  static constexpr bool ignores_shared_zeros = true;
  static constexpr bool refuses_negatives = true;
  static constexpr bool on_distributions = true;
  FARNESS_INLINE static constexpr metric_properties properties() { return semimetric; }
  FARNESS_INLINE static constexpr error_bound error(double t) { return {t, t, t * t}; }

  /// The Bhattacharyya coefficient Σ√(pq), within [0, 1].
  template <class A, class B>
  [[nodiscard]] FARNESS_INLINE auto similarity(const A& p, const B& q) const {
    return detail::libm::exp(-static_cast<family::result<A, B>>((*this)(p, q)));
  }

  /// Roots are stored times this, so that the faintest probability's root is still normal.
  template <class V>
  static constexpr auto lift = detail::simd::part_of_range<V, 3, 8>;
  template <class V>
  static constexpr auto unlift_product = 1 / (lift<V> * lift<V>);

  FARNESS_INLINE static auto summarize(const auto& point) {
    const auto total = detail::sum_in_range(point);
    return sqrt(total.scale) * lift<decltype(total.sum)> / sqrt(total.sum);
  }
  FARNESS_INLINE static auto prepare(const auto& x, const auto& factor) { return sqrt(x) * factor; }

  FARNESS_INLINE static auto step(const auto& sum, const auto& a, const auto& b) {
    return fma(a - b, a - b, sum);
  }
  template <class V>
  FARNESS_INLINE static V finish(const V& sum, const auto& pair) {
    if (pair.length == 0) return detail::simd::not_a_number<V>();
    return abs(log1p(sum * (-unlift_product<V> / 2)));
  }

  // Past h = ½ it is 1 − h that cancels, and the coefficient is summed directly.
  template <class V>
  FARNESS_INLINE static auto suspect(const V& sum, const auto& /*pair*/) {
    return sum * unlift_product<V> > 1;
  }
  template <class V>
  FARNESS_INLINE static V careful(const V& /*sum*/, const auto& pair) {
    const V sum = pair.sum([](const V& a, const V& b) FARNESS_LAMBDA { return a * b; });
    const V distance = -log(sum * unlift_product<V>);
    const auto faint = sum < 1;
    if (!any(faint)) return distance;

    // Products may have underflowed, which must not pass for having no bin in common.
    constexpr auto boost = detail::simd::part_of_range<V, 39, 64>;
    const V boosted = pair.sum([](const V& a, const V& b) FARNESS_LAMBDA { return a * boost * b; });
    return select(faint,
                  detail::libm::log(boost) - detail::libm::log(unlift_product<V>) - log(boosted),
                  distance);
  }

  /// Sparse points are nearly always past h = ½, and it is the others that are measured.
  struct by_coefficient {
    FARNESS_INLINE static auto summarize(const auto& point) {
      return bhattacharyya::summarize(point);
    }
    FARNESS_INLINE static auto prepare(const auto& x, const auto& factor) {
      return bhattacharyya::prepare(x, factor);
    }
    FARNESS_INLINE static auto term(const auto& a, const auto& b) { return a * b; }
    template <class V>
    FARNESS_INLINE static V finish(const V& sum) {
      return -log(sum * unlift_product<V>);
    }
  };
  FARNESS_INLINE static by_coefficient sparse_fold() { return {}; }

  struct quick_sums {
    FARNESS_INLINE static auto term(const auto& a, const auto& b) {
      return std::array{sqrt(a * b), a, b};
    }
  };
  struct root_gaps {
    template <class V>
    FARNESS_INLINE static V step(const V& sum, const V& a, const V& b, const V& to_p,
                                 const V& to_q) {
      return bhattacharyya::step(sum, sqrt(a * to_p), sqrt(b * to_q));
    }
  };
  /// The coefficient is a cosine, and cancels near 1 as a cosine does. A second pass then finds h.
  template <class V, class Pair>
  FARNESS_INLINE static V quick(const std::array<V, 3>& sums, const Pair& pair) {
    const auto& [roots, sum_a, sum_b] = sums;
    const V coefficient = roots / sqrt(sum_a * sum_b);
    const V error = pair.sum_error * 2 + 6 * Pair::rounding;
    // Products that underflow are nothing beside roots of this size.
    const auto moderate = pair.moderate(sum_a, sum_b) & pair.moderate(roots * roots, 1);
    const auto apart = (1 - coefficient >= error * error);
    if (all(apart)) return pair.if_sure(moderate, -log(coefficient));
    // The rounding of 1 − h is put back, since that costs less than log1p.
    const V h = pair.total(root_gaps{}, 1 / sum_a, 1 / sum_b) * 0.5;
    const V rest = select(apart, coefficient, 1 - h);
    return pair.if_sure(moderate, select(apart, 0, (h - (1 - rest)) / rest) - log(rest));
  }
};

}  // namespace farness
