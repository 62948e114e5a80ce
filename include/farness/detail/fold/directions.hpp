#pragma once

// Hooks that the metrics on directions share.

#include <array>
#include <farness/detail/fold/quick.hpp>
#include <farness/detail/fold/range.hpp>
#include <farness/detail/simd/trigonometry.hpp>
#include <numbers>

// Outside `detail`, because these are bases of public types.
namespace farness::folds {

struct unit_vectors {
  /// Two factors that make the point a unit vector. The second is 0 for a zero vector.
  FARNESS_INLINE static auto summarize(const auto& point) {
    return unit_factors(point, detail::as_it_is{});
  }
  FARNESS_INLINE static auto prepare(const auto& x, const auto& factors) {
    return x * factors[0] * factors[1];
  }
  FARNESS_INLINE static auto has_zero(const auto& pair) {
    return (pair.left[1] == 0) | (pair.right[1] == 0);
  }

  /// The same factors, for the point whose coordinates are `map(x)`.
  FARNESS_INLINE static auto unit_factors(const auto& point, const auto& map) {
    const auto squares =
        detail::sum_in_range(point, [](const auto& x) FARNESS_LAMBDA { return x * x; }, map);
    return std::array{squares.scale, select(squares.sum == 0, 0, 1 / sqrt(squares.sum))};
  }

  /// |a − b|², |a|² and |b|²: the squared sides of a triangle.
  struct sides {
    FARNESS_INLINE static auto start(const auto& zero) { return std::array{zero, zero, zero}; }
    FARNESS_INLINE static auto step(const auto& sums, const auto& a, const auto& b) {
      return std::array{fma(a - b, a - b, sums[0]), fma(a, a, sums[1]), fma(b, b, sums[2])};
    }
  };

  struct scaled_gaps {
    FARNESS_INLINE static auto step(const auto& sum, const auto& a, const auto& b, const auto& to_a,
                                    const auto& to_b) {
      const auto gap = a * to_a - b * to_b;
      return fma(gap, gap, sum);
    }
  };

  template <class V>
  struct estimate {
    V value;
    decltype(V(0) < V(0)) sure;
  };

  /// 1 − cos by the law of cosines, and whether that is within `share` × t × its root. Unlike a·b,
  /// it does not magnify the sums' errors between points of similar length.
  template <class V, class Pair>
  FARNESS_INLINE static estimate<V> versine_of(const std::array<V, 3>& squares, const Pair& pair,
                                               double share) {
    const auto& [gap, aa, bb] = squares;
    const V lengths = sqrt(aa * bb);
    // The versine and its error are each times `below`, so that the test waits for no division.
    const V below = lengths + lengths;
    const V above = gap - (aa + bb - below);
    const V error = (gap + gap + abs(aa - bb)) * (pair.sum_error + 4 * Pair::rounding) +
                    below * (4 * Pair::rounding);
    return {at_most(above / below, 2), above * (below * (share * share)) >= error * error};
  }

  /// From the `sides`, or by a second pass if the directions are close and the lengths are not.
  template <class V>
  FARNESS_INLINE static V quick_versine(const std::array<V, 3>& sums, const auto& pair,
                                        double share) {
    const auto moderate = pair.moderate(sums[1], sums[2]);
    const estimate<V> first = versine_of(sums, pair, share);
    if (all(moderate & first.sure)) [[likely]] {
      return first.value;
    }
    const V gaps = pair.total(scaled_gaps{}, 1 / sqrt(sums[1]), 1 / sqrt(sums[2]));
    return pair.if_sure(moderate, select(first.sure, first.value, at_most(gaps * 0.5, 2)));
  }
};

/// The angle between two unit vectors.
struct arc_steps {
  /// The squared chords from a to b, and from a to b's antipode.
  FARNESS_INLINE static auto start(const auto& zero) { return std::array{zero, zero}; }
  FARNESS_INLINE static auto step(const auto& chords, const auto& a, const auto& b) {
    return std::array{fma(a - b, a - b, chords[0]), fma(a + b, a + b, chords[1])};
  }

  /// The arc sine loses digits as its argument nears 1, so it is taken of the shorter chord.
  FARNESS_INLINE static auto arc(const auto& chords) {
    const auto past_quarter_turn = chords[1] < chords[0];
    const auto half_arc = asin_of_root(select(past_quarter_turn, chords[1], chords[0]) * 0.25);
    return select(past_quarter_turn, fma(half_arc, -2, std::numbers::pi), half_arc + half_arc);
  }
};

}  // namespace farness::folds
