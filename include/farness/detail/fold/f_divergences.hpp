#pragma once

// The bases of divergences that are sums over the bins of two distributions. They differ in what
// they do for a bin that is empty, or so faint that its proportion underflows.

#include <array>
#include <farness/bounds.hpp>
#include <farness/detail/fold/distributions.hpp>
#include <farness/detail/fold/quick.hpp>
#include <farness/detail/simd/exponential.hpp>

// Outside `detail`, because these are bases of public types.
namespace farness::folds {

/// A proportion that is lost in a divergence's error bound, in any number of bins.
template <class V>
inline constexpr auto negligible = detail::lowest_safe_sum<V>;

/// The root of any proportion, times this, does not underflow.
template <class V>
inline constexpr auto lift = detail::simd::part_of_range<V, 3, 8>;

// NOLINTBEGIN(bugprone-crtp-constructor-accessibility): heirs are aggregates

/// A sum of terms that are never negative, and that grow as (p − q)² where p is close to q.
/// Rounding the proportions by ε then moves the sum by about ε (value + √value) + ε².
template <class Metric>
struct f_divergence : proportions {
  static constexpr bool ignores_shared_zeros = true;
  FARNESS_INLINE static constexpr error_bound error(double t) { return {t, t, t * t}; }

  FARNESS_INLINE static auto clamped(const auto& sum) { return at_least(sum, 0); }
  FARNESS_INLINE static auto finish(const auto& sum, const auto& pair) {
    return unless_empty(Metric::clamped(sum), pair);
  }

  /// A term is 0 between equal bins, even where its formula makes 0 × ∞ of two empty ones.
  template <class V>
  FARNESS_INLINE static V unless_equal(const std::array<V, 2>& p, const std::array<V, 2>& q,
                                       const V& term) {
    return select(p[0] == q[0], 0, term);
  }

  /// `plain_term` has no guards, so it gives way to the hooks if it would divide by a faint bin.
  template <class V>
  FARNESS_INLINE static V quick_step(const V& sum, const V& p, const V& q, const auto& both_empty) {
    const auto faint = Metric::divisor(p, q) < detail::simd::part_of_range<V, -1, 4>;
    return sum + select(faint, select(both_empty, 0, V(2 * detail::highest_safe_sum<V>)),
                        Metric::plain_term(p, q));
  }
  FARNESS_INLINE static auto divisor(const auto& p, const auto& q) { return at_most(p, q); }

  struct quick_steps {
    static constexpr bool costly = detail::is_costly<Metric>;

    template <class V>
    FARNESS_INLINE static V step(const V& sum, const V& a, const V& b, const V& to_p,
                                 const V& to_q) {
      return Metric::quick_step(sum, a * to_p, b * to_q, a + b == 0);
    }
  };
  using quick_sums = detail::both_sums;
  template <class V>
  FARNESS_INLINE static V quick(const std::array<V, 2>& sums, const auto& pair) {
    const V sum = pair.total(quick_steps{}, 1 / sums[0], 1 / sums[1]);
    return pair.if_sure(pair.moderate(sums[0], sums[1]) & (sum < detail::highest_safe_sum<V>),
                        Metric::clamped(sum));
  }
};

/// For terms that stay finite at an empty bin: no proportion is quite 0, so none needs a guard.
template <class Metric>
struct bounded_divergence : f_divergence<Metric> {
  template <class V>
  FARNESS_INLINE static V prepare(const V& x, const auto& factors) {
    return at_least(proportions::prepare(x, factors), negligible<V>);
  }
  template <class V>
  FARNESS_INLINE static V quick_step(const V& sum, const V& p, const V& q, const auto& /*empty*/) {
    return Metric::step(sum, at_least(p, negligible<V>), at_least(q, negligible<V>));
  }
};

/// Prepares each bin as {p, log p}. Only an empty one gives {0, −∞}.
template <class Metric>
struct log_divergence : f_divergence<Metric> {
  /// The two factors of `proportions`, and the log of their product.
  FARNESS_INLINE static auto summarize(const auto& point) {
    const auto factors = proportions::summarize(point);
    return std::array{factors[0], factors[1], log(factors[0]) + log(factors[1])};
  }
  template <class V>
  FARNESS_INLINE static auto prepare(const V& x, const std::array<V, 3>& factors) {
    const V p = proportions::prepare(x, factors);
    const auto faint = p < negligible<V>;
    return std::array{select(faint & (x > 0), negligible<V>, p),
                      log(select(faint, x, p)) + select(faint, factors[2], 0)};
  }
};

/// For terms that divide by a power of p, where the faintest bin may decide the sum. They are made
/// from √p × `lift`.
template <class Metric>
struct power_divergence : f_divergence<Metric> {
  /// The roots of the factors of `proportions`, with the lift.
  FARNESS_INLINE static auto summarize(const auto& point) {
    const auto factors = proportions::summarize(point);
    return std::array{sqrt(factors[0]) * lift<decltype(sqrt(factors[0]))>, sqrt(factors[1])};
  }
  FARNESS_INLINE static auto lifted_root(const auto& x, const auto& factors) {
    return sqrt(x) * (factors[0] * factors[1]);
  }

  /// A positive and a negative power of the bin x. Only an empty one gives {0, ∞}.
  template <class V>
  FARNESS_INLINE static auto powers(const V& x, const V& rising, const V& falling) {
    constexpr auto least = detail::simd::part_of_range<V, -31, 32>;
    return std::array{select(x == 0, rising, at_least(rising, least)),
                      select(x == 0, detail::simd::plus_infinity<V>(), falling)};
  }

  /// {p, 1/√p}, but for lifts that cancel in a product of the two.
  template <class V>
  FARNESS_INLINE static auto prepare(const V& x, const auto& factors) {
    const V root = lifted_root(x, factors);
    return powers(x, root * root, 1 / (root * lift<V>));
  }
};

// NOLINTEND(bugprone-crtp-constructor-accessibility)

}  // namespace farness::folds
