#pragma once

#include <array>
#include <concepts>
#include <farness/detail/simd/series.hpp>
#include <numbers>

namespace farness::detail::simd::inline FARNESS_FLAGS {

template <class V>
concept double_lanes = any_lanes<V> && std::same_as<element_t<V>, double>;

template <class V>
struct sine_and_cosine {
  V sine;
  V cosine;
};

/// For angles within ±2^40 degrees. The reduction modulo 90 is exact, so right angles give exactly
/// 0 and ±1, which no angle in radians can.
template <double_lanes V>
FARNESS_INLINE sine_and_cosine<V> sin_cos_degrees(const V& degrees) {
  constexpr auto sine_terms = series<double, 8>(
      [](int k) consteval { return (k % 2 == 0 ? -1 : 1) / factorial(2 * k + 3); });
  constexpr auto cosine_terms = series<double, 8>(
      [](int k) consteval { return (k % 2 == 0 ? -1 : 1) / factorial(2 * k + 2); });

  const V rounded = pinned(fma(degrees, 1.0 / 90, rounder<V>));
  const V x = pinned(fma(pinned(rounded - rounder<V>), -90, degrees)) * (std::numbers::pi / 180);
  const V x2 = x * x;
  const V sine = fma(x * x2, polynomial(x2, sine_terms), x);
  const V cosine = fma(x2, polynomial(x2, cosine_terms), 1);

  // An odd quadrant swaps the two, and bit 1 of the quadrant is the sine's sign.
  const auto quadrant = to_bits(rounded);
  const auto swap = (to_bits(sine) ^ to_bits(cosine)) & -(quadrant & 1);
  return {from_bits(to_bits(sine) ^ swap ^ ((quadrant & 2) << 62)),
          from_bits(to_bits(cosine) ^ swap ^ (((quadrant + 1) & 2) << 62))};
}

/// asin(√z), for z within [0, ½].
template <any_lanes V>
FARNESS_INLINE V asin_of_root(const V& z) {
  // The Chebyshev interpolant of (asin(√z)/√z - 1)/z on [0, 0.5001]; it is off by under 1e-17.
  constexpr std::array interpolant{
      0.16666666666666669,  0.07499999999998404,    0.04464285714667406,  0.030381944083323217,
      0.022372177086211576, 0.017352219235566842,   0.013975774155043934, 0.011398660995836822,
      0.011316547938757872, -0.0033341902200366203, 0.07398716009914608,  -0.2818591581133693,
      0.9549127171260202,   -2.35962606954513,      4.3950914719516,      -5.895898577020596,
      5.446854592321233,    -3.1001051878541506,    0.8399728824858917};
  const V root = sqrt(z);
  // A lone pair waits for each term in turn, and within a degree four of them are enough.
  constexpr std::array first_terms{1.0 / 6, 3.0 / 40, 5.0 / 112, 35.0 / 1152};
  if (const auto slight = z < 1e-4; any(slight)) {
    const V tail = polynomial(z, first_terms);
    return fma(root * z, all(slight) ? tail : select(slight, tail, polynomial(z, interpolant)),
               root);
  }
  return fma(root * z, polynomial(z, interpolant), root);
}

}  // namespace farness::detail::simd::inline FARNESS_FLAGS
