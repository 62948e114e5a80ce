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

  struct centred_sides : folds::unit_vectors::sides {
    FARNESS_INLINE static auto step(const auto& sums, const auto& a, const auto& b,
                                    const auto& mean_a, const auto& mean_b) {
      return sides::step(sums, a - mean_a, b - mean_b);
    }
  };
  struct centred_gaps {
    FARNESS_INLINE static auto step(const auto& sum, const auto& a, const auto& b,
                                    const auto& mean_a, const auto& mean_b, const auto& to_a,
                                    const auto& to_b) {
      return folds::unit_vectors::scaled_gaps::step(sum, a - mean_a, b - mean_b, to_a, to_b);
    }
  };
  using quick_sums = detail::both_sums;
  /// An error in a mean counts only as its square, while the mean is within 30 deviations of 0.
  template <class V, class Pair>
  FARNESS_INLINE static V quick(const std::array<V, 2>& sums, const Pair& pair) {
    const V count = static_cast<std::ptrdiff_t>(pair.length);
    const V mean_a = sums[0] / count;
    const V mean_b = sums[1] / count;
    const auto sides = pair.total(centred_sides{}, mean_a, mean_b);
    const auto sound = (sums[0] * mean_a < sides[1] * 900) & (sums[1] * mean_b < sides[2] * 900) &
                       pair.moderate(sides[1], sides[2]);
    const auto found = folds::unit_vectors::versine_of(sides, pair, 0.875);
    if (all(found.sure | !sound)) return pair.if_sure(sound, found.value);

    // As for cosine. Only those squares, up to 2 (31 e t)², could still hide the value.
    const V gaps =
        pair.total(centred_gaps{}, mean_a, mean_b, 1 / sqrt(sides[1]), 1 / sqrt(sides[2]));
    const V least = square(square(pair.sum_error + Pair::rounding) * (6400 * Pair::tolerance));
    return pair.if_sure(sound & (found.sure | (gaps * 0.5 > least)),
                        select(found.sure, found.value, at_most(gaps * 0.5, 2)));
  }
};

}  // namespace farness
