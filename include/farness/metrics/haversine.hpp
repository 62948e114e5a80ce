#pragma once

#include <cstddef>
#include <farness/detail/families/places.hpp>
#include <farness/detail/fold/directions.hpp>
#include <string_view>

namespace farness {

/// The great-circle distance between two places. See `place_metric` for the unit and the errors.
class haversine : public place_metric<haversine, detail::place_family>, public folds::arc_steps {
 public:
  static constexpr std::string_view name = "haversine";
  FARNESS_INLINE static constexpr metric_properties properties() { return true_metric; }

  FARNESS_INLINE constexpr haversine() = default;
  /// Throws std::invalid_argument unless the radius is positive and finite.
  FARNESS_INLINE constexpr explicit haversine(double radius) : place_metric(radius) {}

  [[nodiscard]] FARNESS_INLINE constexpr error_bound error(double /*t*/) const {
    return {.absolute = 2e-15 * radius()};
  }
  [[nodiscard]] FARNESS_INLINE constexpr geometry shape(std::size_t /*length*/) const {
    return {.gap_at = detail::chord_of_arc, .unit = radius(), .margin = 0.01};
  }

  FARNESS_INLINE auto finish(const auto& chords) const { return arc(chords) * radius(); }
};

}  // namespace farness
