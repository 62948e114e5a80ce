#pragma once

#include <array>
#include <cstddef>
#include <farness/detail/families/places.hpp>
#include <numbers>
#include <string_view>

namespace farness {

/// radius × √(Δlat² + (Δlon × cos(mean lat))²): the flat distance between two nearby places. Δlon
/// goes the short way round. See `place_metric` for the unit and the errors.
class equirectangular : public place_metric<equirectangular, detail::charted_family> {
 public:
  static constexpr std::string_view name = "equirectangular";
  FARNESS_INLINE static constexpr metric_properties properties() { return semimetric; }

  FARNESS_INLINE constexpr equirectangular() = default;
  /// Throws std::invalid_argument unless the radius is positive and finite.
  FARNESS_INLINE constexpr explicit equirectangular(double radius) : place_metric(radius) {}

  [[nodiscard]] FARNESS_INLINE constexpr error_bound error(double /*t*/) const {
    return {.absolute = 4e-15 * radius()};
  }
  /// With s = sin(Δlat/2) and c² = cos(lat₁) cos(lat₂), the squared chord is 4 s² + 4 c²
  /// sin²(Δlon/2), and cos²(mean lat) is c² + s². As 2 sin(x/2) ≤ x ≤ π sin(x/2), this is 1 to π/√2
  /// chords.
  [[nodiscard]] FARNESS_INLINE constexpr geometry shape(std::size_t /*length*/) const {
    return {.unit = radius(), .most = std::numbers::pi / std::numbers::sqrt2, .margin = 0.01};
  }

  /// Latitude, longitude within ±180, and the cosine and sine of half the latitude.
  static constexpr std::size_t summary_size = 4;
  FARNESS_INLINE static auto summary_of(lat_lon place) {
    using V = detail::simd::scalar::lanes<double>;
    const auto half = detail::simd::sin_cos_degrees(V(place.lat / 2));
    const double lon = detail::wrapped_longitude(place, family::widest_longitude);
    return std::array<V, summary_size>{place.lat, lon, half.cosine, half.sine};
  }

  FARNESS_INLINE auto between(const auto& a, const auto& b) const {
    return flat(a, b, detail::simd::sin_cos_degrees((a[0] + b[0]) * 0.5).cosine);
  }

  FARNESS_INLINE static auto step(const auto& total, const auto& /*a*/, const auto& /*b*/) {
    return total;
  }
  FARNESS_INLINE auto finish(const auto& /*total*/, const auto& pair) const {
    return flat(pair.left, pair.right, pair.left[2] * pair.right[2] - pair.left[3] * pair.right[3]);
  }

 private:
  /// `shrink` is the cosine of the mean latitude.
  template <class V>
  FARNESS_INLINE V flat(const auto& a, const auto& b, const V& shrink) const {
    const V turn = abs(a[1] - b[1]);
    const V east = at_most(turn, 360 - turn) * shrink;
    return sqrt(square(a[0] - b[0]) + square(east)) * (std::numbers::pi / 180) * radius();
  }
};

}  // namespace farness
