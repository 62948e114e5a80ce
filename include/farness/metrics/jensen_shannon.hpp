#pragma once

#include <array>
#include <farness/detail/fold/distributions.hpp>
#include <farness/fold.hpp>
#include <numbers>
#include <string_view>
#include <type_traits>

namespace farness {
namespace detail::inline FARNESS_FLAGS {

/// The same sum as Σ p log p + q log q − 2 m log m, with each coordinate prepared as {p, p log p}.
/// That leaves one log for each pair, but the logs cancel, which only a double can afford.
template <class Metric>
struct by_entropies : folds::proportions {
  static constexpr bool costly = true;

  FARNESS_INLINE static auto times_its_log(const auto& x) {
    return x * simd::log<true>(at_least(x, 1e-300));
  }

  FARNESS_INLINE static auto prepare(const auto& x, const auto& factors) {
    const auto p = proportions::prepare(x, factors);
    return std::array{p, times_its_log(p)};
  }
  FARNESS_INLINE static auto term(const auto& p, const auto& q) {
    return fma(times_its_log((p[0] + q[0]) * 0.5), -2, p[1] + q[1]);
  }
  FARNESS_INLINE static auto finish(const auto& sum, const auto& pair) {
    return Metric::finish(sum, pair);
  }

  // The sum is off by up to 1e-14, and the root magnifies that.
  FARNESS_INLINE static auto suspect(const auto& sum, const auto& /*pair*/) { return sum < 4e-3; }
  FARNESS_INLINE static auto careful(const auto& /*sum*/, const auto& pair) {
    const auto term = [](const auto& p, const auto& q)
                          FARNESS_LAMBDA { return Metric::term(p[0], q[0]); };
    return finish(pair.reduce(sum_of<decltype(term), true>{term}), pair);
  }
};

}  // namespace detail::inline FARNESS_FLAGS

/// √(½ KL(p, m) + ½ KL(q, m)), where m is the mean of p and q: the root, as in SciPy. It is within
/// [0, √(log 2)]. See `folds::proportions` for the points and the errors.
struct jensen_shannon : fold<jensen_shannon>, folds::sum_over_proportions<jensen_shannon> {
  static constexpr std::string_view name = "jensen_shannon";
  static constexpr bool ignores_shared_zeros = true;
  static constexpr double when_disjoint = 0.8325546111576978;  // √(log 2)
  static constexpr bool costly = true;
  FARNESS_INLINE static constexpr metric_properties properties() { return true_metric; }
  FARNESS_INLINE static constexpr error_bound error(double t) {
    return {.relative = t, .absolute = t / 10};
  }

  /// p/m and q/m are 1 ± z. Each side has 1 − r added to its r log r, which leaves the sum as it
  /// is, and nothing negative to cancel.
  template <class V>
  FARNESS_INLINE static V term(const V& p, const V& q) {
    constexpr auto faint = detail::lowest_safe_sum<V>;
    const V z = abs(p - q) / at_least(p + q, faint);
    return (p + q) * 0.5 * (ratio_entropy(1 + z) + ratio_entropy(at_least(1 - z, faint)));
  }
  FARNESS_INLINE static auto from_sum(const auto& sum) {
    return sqrt(at_most(at_least(sum * 0.5, 0), std::numbers::ln2_v<long double>));
  }

  template <class Result>
  FARNESS_INLINE auto with_fold(const auto& use) const {
    if constexpr (std::is_same_v<Result, float>) {
      return use(*this);
    } else {
      return use(detail::by_entropies<jensen_shannon>{});
    }
  }
};

}  // namespace farness
