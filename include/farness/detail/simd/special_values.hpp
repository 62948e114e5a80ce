#pragma once

// Infinity and NaN by their bits. Under -ffast-math a compiler may assume that neither exists, drop
// any test for them, and treat code that names one as unreachable.

#include <bit>
#include <cstdint>
#include <farness/detail/config.hpp>
#include <type_traits>

namespace farness::detail::simd::inline FARNESS_FLAGS {

inline constexpr std::uint64_t infinity_bits = 0x7ff0'0000'0000'0000;

#if defined(__GNUC__) && __FINITE_MATH_ONLY__
FARNESS_INLINE constexpr std::uint64_t hidden_from_fast_math(std::uint64_t bits) {
  if (!std::is_constant_evaluated()) __asm__("" : "+r"(bits));
  return bits;
}
#else
FARNESS_INLINE constexpr std::uint64_t hidden_from_fast_math(std::uint64_t bits) { return bits; }
#endif

/// T is a floating type, or lanes of one.
template <class T>
FARNESS_INLINE T plus_infinity() {
  return static_cast<T>(std::bit_cast<double>(hidden_from_fast_math(infinity_bits)));
}

template <class T>
FARNESS_INLINE T not_a_number() {
  return static_cast<T>(std::bit_cast<double>(hidden_from_fast_math(infinity_bits | 1ULL << 51)));
}

FARNESS_INLINE constexpr std::uint64_t magnitude_bits(auto x) {
  return hidden_from_fast_math(std::bit_cast<std::uint64_t>(static_cast<double>(x))) << 1 >> 1;
}

FARNESS_INLINE constexpr bool is_nan(auto x) {
#if defined(__GNUC__) && !__FINITE_MATH_ONLY__
  if constexpr (std::is_floating_point_v<decltype(x)>) return __builtin_isnan(x);
#endif
  return magnitude_bits(x) > infinity_bits;
}

FARNESS_INLINE constexpr bool is_finite(double x) { return magnitude_bits(x) < infinity_bits; }

}  // namespace farness::detail::simd::inline FARNESS_FLAGS
