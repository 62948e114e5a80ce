#pragma once

#include <array>
#include <cstddef>
#include <farness/detail/fold/directions.hpp>
#include <farness/fold.hpp>
#include <limits>
#include <string_view>
#include <type_traits>

namespace farness {

/// 1 − Pearson's r, within [0, 2]: the cosine distance once each point's own mean is taken from it.
/// A point whose coordinates are all equal gives NaN.
struct correlation : fold<correlation> {
  static constexpr std::string_view name = "correlation";
  FARNESS_INLINE static constexpr metric_properties properties() { return semimetric; }
  FARNESS_INLINE static constexpr error_bound error(double t) { return {t, t, t * t}; }
  FARNESS_INLINE static constexpr geometry shape(std::size_t /*length*/) {
    return {.gap_at = detail::gap_of_half_square, .margin = 4, .origin = standing::lost};
  }

  /// Pearson's r, within [−1, 1].
  template <class A, class B>
  [[nodiscard]] FARNESS_INLINE auto similarity(const A& a, const B& b) const {
    return 1 - static_cast<family::result<A, B>>((*this)(a, b));
  }

  /// The highest coordinate, and the largest magnitude.
  struct extremes {
    template <class V>
    FARNESS_INLINE static auto start(const V& zero) {
      return std::array{V(std::numeric_limits<typename V::value_type>::lowest()), zero};
    }
    FARNESS_INLINE static auto term(const auto& x) { return std::array{x, abs(x)}; }
    FARNESS_INLINE static auto combine(const auto& x, const auto& y) {
      return std::array{at_least(x[0], y[0]), at_least(x[1], y[1])};
    }
  };

  /// The two factors of a unit vector; a scale that keeps the sums in range; and the scaled mean,
  /// in two parts. Measuring from a coordinate leaves a constant point exactly 0.
  FARNESS_INLINE static auto summarize(const auto& point) {
    const auto ends = point.reduce(extremes{});
    using V = detail::part_t<std::remove_const_t<decltype(ends)>>;
    constexpr auto root = detail::simd::part_of_range<V, 1, 2>;
    const V scale = select(ends[1] > root, 1 / root, select(ends[1] < 1 / root, V(root), V(1)));
    const auto mean_beyond = [&](const V& origin) FARNESS_LAMBDA {
      const auto sums = point.sum(
          [&](const V& x) FARNESS_LAMBDA { return std::array{x * scale - origin, V(1)}; });
      return sums[0] / sums[1];
    };
    const V mean = ends[0] * scale + mean_beyond(ends[0] * scale);
    const V rest = mean_beyond(mean);
    const auto unit = folds::unit_vectors::unit_factors(
        point, [&](const V& x) FARNESS_LAMBDA { return x * scale - mean - rest; });
    return std::array{unit[0], unit[1], scale, mean, rest};
  }
  FARNESS_INLINE static auto prepare(const auto& x, const auto& s) {
    return folds::unit_vectors::prepare(x * s[2] - s[3] - s[4], s);
  }

  FARNESS_INLINE static auto step(const auto& sum, const auto& a, const auto& b) {
    return fma(a - b, a - b, sum);
  }
  template <class V>
  FARNESS_INLINE static V finish(const V& sum, const auto& pair) {
    return select(folds::unit_vectors::has_zero(pair), detail::simd::not_a_number<V>(),
                  at_most(sum * 0.5, 2));
  }

  template <class T>
  struct centred_sides : folds::unit_vectors::sides {
    T mean_a;
    T mean_b;
    FARNESS_INLINE auto step(const auto& sums, const auto& a, const auto& b) const {
      return sides::step(sums, a - mean_a, b - mean_b);
    }
  };
  /// An error in a mean counts only as its square, while the mean is within 30 deviations of 0.
  template <class Pair, class T = typename Pair::number>
  FARNESS_INLINE static T quick(const Pair& pair) {
    const auto [sum_a, sum_b] = pair.total(detail::both_sums{});
    const auto count = detail::lane(static_cast<T>(static_cast<std::ptrdiff_t>(pair.length)));
    const centred_sides<T> centred{{}, (sum_a / count).first(), (sum_b / count).first()};
    const auto sums = pair.total(centred);
    const bool spread =
        sum_a * centred.mean_a < 900 * sums[1] && sum_b * centred.mean_b < 900 * sums[2];
    return pair.if_sure(spread && pair.moderate(sums[1], sums[2]),
                        folds::unit_vectors::versine_of(pair, sums, T{0.875}));
  }
};

}  // namespace farness
