#pragma once

#include <array>
#include <cstddef>
#include <farness/detail/fold/directions.hpp>
#include <farness/fold.hpp>
#include <numbers>
#include <string_view>

namespace farness {

/// The angle between two vectors as a share of a half turn, within [0, 1]. It ranks as cosine does,
/// and obeys the triangle inequality. A zero vector gives NaN.
struct angular : fold<angular>, folds::unit_vectors, folds::arc_steps {
  static constexpr std::string_view name = "angular";
  static constexpr bool ignores_shared_zeros = true;
  static constexpr double when_disjoint = 0.5;
  FARNESS_INLINE static constexpr metric_properties properties() { return true_metric; }
  FARNESS_INLINE static constexpr error_bound error(double t) {
    return {.relative = t, .absolute = t / 10};
  }
  FARNESS_INLINE static constexpr geometry shape(std::size_t /*length*/) {
    return {.gap_at = detail::chord_of_arc,
            .unit = std::numbers::inv_pi,
            .margin = 4,
            .origin = standing::lost};
  }

  template <class V>
  FARNESS_INLINE static V finish(const std::array<V, 2>& chords, const auto& pair) {
    return select(has_zero(pair), detail::simd::not_a_number<V>(), arc(chords) / std::numbers::pi);
  }

  using quick_sums = sides;
  /// Beyond two thirds of a half turn, the cosine says too little of the angle.
  FARNESS_INLINE static auto quick(const auto& sums, const auto& pair) {
    const auto chord = quick_versine(sums, pair, 0.375) * 2;
    return pair.if_sure(chord < 3, arc(std::array{chord, 4 - chord}) * std::numbers::inv_pi);
  }
};

}  // namespace farness
