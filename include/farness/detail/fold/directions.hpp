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

  template <class T>
  struct scaled_gaps {
    T to_a;
    T to_b;
    FARNESS_INLINE auto step(const auto& sum, const auto& a, const auto& b) const {
      const auto gap = a * to_a - b * to_b;
      return fma(gap, gap, sum);
    }
  };

  /// 1 − cos by the law of cosines, if that is within `share` × t × its root; and otherwise NaN.
  /// Unlike a·b, it does not magnify the sums' errors between points of similar length.
  template <class Pair, class T>
  FARNESS_INLINE static T versine_of(const Pair& pair, const std::array<T, 3>& squares, T share) {
    const auto [gap, aa, bb] = detail::lane(squares);
    const auto lengths = sqrt(aa * bb);
    const auto half = 0.5 / lengths;
    const auto versine = at_most((gap - (aa + bb - lengths * 2)) * half, 2);
    const auto error = (gap * 2 + abs(aa - bb)) * half * (pair.sum_error() + 4 * Pair::rounding) +
                       4 * Pair::rounding;
    return pair.if_sure(any(versine * (share * share) >= error * error), versine.first());
  }

  /// One pass, and a second if the directions are close and the lengths are not.
  template <class Pair, class T = typename Pair::number>
  FARNESS_INLINE static T quick_versine(const Pair& pair, std::type_identity_t<T> share) {
    const auto sums = pair.total(sides{});
    if (!pair.moderate(sums[1], sums[2])) return pair.if_sure(false, 0);
    if (const T versine = versine_of(pair, sums, share); !detail::simd::is_nan(versine))
      return versine;
    const scaled_gaps<T> gaps{(1 / sqrt(detail::lane(sums[1]))).first(),
                              (1 / sqrt(detail::lane(sums[2]))).first()};
    return at_most(detail::lane(pair.total(gaps)) * 0.5, 2).first();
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
