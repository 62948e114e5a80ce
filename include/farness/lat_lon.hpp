#pragma once

#include <farness/detail/error.hpp>
#include <farness/detail/points/elements.hpp>
#include <numbers>
#include <utility>

namespace farness {

/// A place, in degrees.
struct lat_lon {
  double lat;  ///< north of the equator, within ±90
  double lon;  ///< east of Greenwich; any finite value

  [[nodiscard]] FARNESS_INLINE static constexpr lat_lon from_radians(double lat, double lon) {
    // Dividing first takes π/2 to exactly 90. As a float it is a little more, and still the pole.
    constexpr double float_pole = std::numbers::pi_v<float> / 2;
    const bool pole = lat == float_pole || lat == -float_pole;
    return {.lat = lat / (pole ? 2 * float_pole : std::numbers::pi) * 180,
            .lon = lon / std::numbers::pi * 180};
  }

  friend constexpr bool operator==(lat_lon, lat_lon) = default;
};

namespace detail::inline FARNESS_FLAGS {

struct lat_lon_maker {
  [[nodiscard]] FARNESS_INLINE constexpr lat_lon operator()(number auto lat,
                                                            number auto lon) const {
    return {.lat = static_cast<double>(lat), .lon = static_cast<double>(lon)};
  }

  template <class P>
    requires(!sequence<P> && std::tuple_size<P>::value == 2)
  [[nodiscard]] FARNESS_INLINE constexpr lat_lon operator()(const P& two) const {
    const auto& [lat, lon] = two;
    return (*this)(lat, lon);
  }

  template <sequence P>
    requires number<element_t<P>>
  [[nodiscard]] lat_lon operator()(const P& two) const {
    const auto& in_place = stored(two);
    const auto numbers = elements_of(in_place);
    if (numbers.size() != 2) {
      fail("as_lat_lon", "a place is 2 numbers, latitude first, but this has ", numbers.size());
    }
    return (*this)(numbers[0], numbers[1]);
  }
};

}  // namespace detail::inline FARNESS_FLAGS

inline namespace FARNESS_FLAGS {

/// Two numbers, latitude first, as a place: two arguments, a pair, a range or an Eigen vector. It
/// suits std::views::transform. Throws std::invalid_argument for a range of another length.
inline constexpr detail::lat_lon_maker as_lat_lon{};

}  // namespace FARNESS_FLAGS
}  // namespace farness
