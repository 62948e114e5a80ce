#pragma once

#include <array>
#include <farness/detail/fold/distributions.hpp>
#include <farness/fold.hpp>
#include <numbers>
#include <string_view>
#include <type_traits>

namespace farness {
namespace detail::inline FARNESS_FLAGS {

/// Σ p log p + q log q − 2 m log m, with each coordinate prepared as {p, p log p}, which leaves one
/// log for each pair. The logs cancel, so even float input needs double.
template <class Result>
struct jensen_shannon_fold : folds::proportions {
  using least_precision = double;
  static constexpr bool costly = true;

  FARNESS_INLINE static auto times_its_log(const auto& x) { return x * log(at_least(x, 1e-300)); }

  FARNESS_INLINE static auto prepare(const auto& x, const auto& factors) {
    const auto p = proportions::prepare(x, factors);
    return std::array{p, times_its_log(p)};
  }
  FARNESS_INLINE static auto term(const auto& p, const auto& q) {
    return fma(times_its_log((p[0] + q[0]) * 0.5), -2, p[1] + q[1]);
  }
  FARNESS_INLINE static auto finish(const auto& sum, const auto& pair) {
    return unless_empty(sqrt(at_most(at_least(sum * 0.5, 0), std::numbers::ln2)), pair);
  }

  // The sum is off by up to 1e-14, and the root magnifies that.
  FARNESS_INLINE static auto suspect(const auto& sum, const auto& /*pair*/) {
    return sum < (std::is_same_v<Result, float> ? 1e-12 : 4e-3);
  }
  /// Each term is m ((1 + z) log(1 + z) + (1 − z) log(1 − z)), where z = |p − q| / 2m.
  template <class V>
  FARNESS_INLINE static V careful(const V& /*sum*/, const auto& pair) {
    constexpr auto even_powers =
        simd::series<double, 10>([](int k) { return 1.0L / ((k + 1) * (2 * k + 1)); });
    const V sum = pair.sum([&](const auto& p, const auto& q) FARNESS_LAMBDA {
      const V both = p[0] + q[0];
      const V z = abs(p[0] - q[0]) / at_least(both, 1e-300);
      const V apart = times_its_log(1 + z) + times_its_log(1 - z);
      return both * 0.5 * select(z < 0.17, z * z * polynomial(z * z, even_powers), apart);
    });
    return finish(sum, pair);
  }
};

}  // namespace detail::inline FARNESS_FLAGS

/// √(½ KL(p, m) + ½ KL(q, m)), where m is the mean of p and q: the root, as in SciPy. It is within
/// [0, √(log 2)]. See `folds::proportions` for the points and the errors.
struct jensen_shannon : fold<jensen_shannon> {
  static constexpr std::string_view name = "jensen_shannon";
  static constexpr bool ignores_shared_zeros = true;
  static constexpr double when_disjoint = 0.8325546111576978;  // √(log 2)
  static constexpr bool refuses_negatives = true;
  static constexpr bool on_distributions = true;
  FARNESS_INLINE static constexpr metric_properties properties() { return true_metric; }
  FARNESS_INLINE static constexpr error_bound error(double t) {
    return {.relative = t, .absolute = t / 10};
  }

  template <class Result>
  FARNESS_INLINE static auto with_fold(const auto& use) {
    return use(detail::jensen_shannon_fold<Result>{});
  }
};

}  // namespace farness
