#pragma once

// Hooks that the metrics on directions share.

#include <array>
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
