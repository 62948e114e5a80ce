#pragma once

#include <array>
#include <cstddef>
#include <farness/detail/families/places.hpp>
#include <numbers>
#include <string_view>

namespace farness {

/// The great-circle distance between two `lat_lon`, in the unit of the sphere's radius: kilometres
/// on the Earth by default. A call throws std::invalid_argument for a latitude beyond ±90.
class haversine : public basic_metric<haversine, detail::place_family> {
 public:
  static constexpr std::string_view name = "haversine";
  FARNESS_INLINE static constexpr metric_properties properties() { return true_metric; }

  static constexpr double earth_radius_km = 6371;

  FARNESS_INLINE constexpr haversine() = default;

  /// Throws std::invalid_argument unless the radius is positive and finite.
  FARNESS_INLINE constexpr explicit haversine(double radius) : radius_(radius) {
    if (!detail::simd::is_finite(radius) || radius <= 0) {
      detail::fail(name, "the radius is ", radius, ", but must be positive and finite");
    }
  }

  [[nodiscard]] FARNESS_INLINE constexpr double radius() const { return radius_; }
  [[nodiscard]] FARNESS_INLINE constexpr error_bound error(double /*t*/) const {
    return {.absolute = 2e-15 * radius_};
  }
  [[nodiscard]] FARNESS_INLINE constexpr geometry shape(std::size_t /*length*/) const {
    return {.gap_at = detail::chord_of_arc, .unit = radius_, .margin = 0.01};
  }

  // The squared chords from a to b, and from a to b's antipode.
  FARNESS_INLINE static auto start(const auto& zero) { return std::array{zero, zero}; }
  FARNESS_INLINE static auto step(const auto& chords, const auto& a, const auto& b) {
    return std::array{fma(a - b, a - b, chords[0]), fma(a + b, a + b, chords[1])};
  }

  // The arc sine loses digits as its argument nears 1, so it is taken of the shorter chord.
  FARNESS_INLINE auto finish(const auto& chords) const {
    const auto past_quarter_turn = chords[1] < chords[0];
    const auto half_arc = asin_of_root(select(past_quarter_turn, chords[1], chords[0]) * 0.25);
    return select(past_quarter_turn, fma(half_arc, -2, std::numbers::pi), half_arc + half_arc) *
           radius_;
  }

 private:
  double radius_ = earth_radius_km;
};

}  // namespace farness
