#pragma once

#include <array>
#include <farness/detail/fold/quick.hpp>
#include <farness/detail/fold/range.hpp>

// Outside `detail`, because these are bases of public types.
namespace farness::folds {

/// Divides each point by its sum, so that counts work. One that sums to 0 gives NaN, and a negative
/// coordinate throws std::invalid_argument.
struct proportions {
  static constexpr bool refuses_negatives = true;
  static constexpr bool on_distributions = true;

  /// Two factors that make the point sum to 1. The second is 0 if it sums to 0.
  FARNESS_INLINE static auto summarize(const auto& point) {
    const auto total = detail::sum_in_range(point);
    return std::array{total.scale, select(total.sum == 0, 0, 1 / total.sum)};
  }
  FARNESS_INLINE static auto prepare(const auto& x, const auto& factors) {
    return x * factors[0] * factors[1];
  }

  template <class V>
  FARNESS_INLINE static V unless_empty(const V& distance, const auto& pair) {
    return select((pair.left[1] == 0) | (pair.right[1] == 0), detail::simd::not_a_number<V>(),
                  distance);
  }
};

/// For a metric that is `from_sum` of its steps over the prepared proportions.
template <class Metric>
struct sum_over_proportions : proportions {  // NOLINT(bugprone-crtp-constructor-accessibility)
  FARNESS_INLINE static auto finish(const auto& sum, const auto& pair) {
    return unless_empty(Metric::from_sum(sum), pair);
  }

  struct quick_steps {
    static constexpr bool costly = detail::is_costly<Metric>;

    template <class V>
    FARNESS_INLINE static V step(const V& sum, const V& a, const V& b, const V& to_p,
                                 const V& to_q) {
      return detail::step(Metric{}, sum, Metric::prepare(a, std::array{V(1), to_p}),
                          Metric::prepare(b, std::array{V(1), to_q}));
    }
  };
  using quick_sums = detail::both_sums;
  template <class V>
  FARNESS_INLINE static V quick(const std::array<V, 2>& sums, const auto& pair) {
    return pair.if_sure(pair.moderate(sums[0], sums[1]),
                        Metric::from_sum(pair.total(quick_steps{}, 1 / sums[0], 1 / sums[1])));
  }
};

}  // namespace farness::folds
