#pragma once

// What the lanes of every tier have in common, and what can be derived from their operations.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <farness/detail/config.hpp>
#include <farness/detail/simd/special_values.hpp>
#include <limits>
#include <type_traits>

namespace farness::detail::simd::inline FARNESS_FLAGS {

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__)
inline constexpr bool fast_math = true;
#else
inline constexpr bool fast_math = false;
#endif

/// Whether the compiler may drop a comparison that tests for NaN.
#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
inline constexpr bool finite_math = true;
#else
inline constexpr bool finite_math = fast_math;
#endif

/// Lets argument-dependent lookup find this namespace's functions for the lanes of any tier.
struct lanes_base {};

template <class V>
concept any_lanes = std::is_base_of_v<lanes_base, V>;

template <class T>
concept constant = std::is_arithmetic_v<T>;

template <class V>
using element_t = typename V::value_type;

template <class V>
concept like_scalars = V::tier_type::like_scalars;

/// The unsigned integer as wide as T.
template <class T>
using bits_t = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

/// The floating type as wide as T.
template <class T>
using real_t = std::conditional_t<sizeof(T) == 4, float, double>;

/// T, or for bool and the character types, which no vector holds, the integer of the same values.
template <class T>
using vector_element_t = typename std::conditional_t<
    std::is_same_v<T, bool>, std::type_identity<unsigned char>,
    std::conditional_t<std::is_unsigned_v<T>, std::make_unsigned<T>,
                       std::conditional_t<std::is_integral_v<T>, std::make_signed<T>,
                                          std::type_identity<T>>>>::type;

/// The compiler's type for N elements of T in one register.
template <class T, std::size_t N>
struct register_of {
#ifdef __GNUC__
  using type [[gnu::vector_size(N * sizeof(T))]] = T;
#endif
};

template <class T>
struct register_of<T, 1> {
  using type = T;
};

template <class T, std::size_t N>
using register_t = typename register_of<T, N>::type;

template <class T>
consteval T power_of_two(int exponent) {
  T result = 1;
  T factor = exponent < 0 ? T{0.5} : T{2};
  for (int rest = exponent < 0 ? -exponent : exponent; rest != 0; rest /= 2) {
    if (rest % 2 != 0) result *= factor;
    if (rest > 1) factor *= factor;
  }
  return result;
}

/// 2 to the given fraction of the exponent range: 1/2 is the root of the largest number.
template <class V, int Numerator, int Denominator>
inline constexpr element_t<V> part_of_range = power_of_two<element_t<V>>(
    std::numeric_limits<element_t<V>>::max_exponent * Numerator / Denominator);

template <any_lanes V>
FARNESS_INLINE V operator+(constant auto a, const V& b) {
  return V(a) + b;
}

template <any_lanes V>
FARNESS_INLINE V operator-(constant auto a, const V& b) {
  return V(a) - b;
}

template <any_lanes V>
FARNESS_INLINE V operator*(constant auto a, const V& b) {
  return V(a) * b;
}

template <any_lanes V>
FARNESS_INLINE V operator/(constant auto a, const V& b) {
  return V(a) / b;
}

template <any_lanes V>
FARNESS_INLINE V square(const V& x) {
  return x * x;
}

template <any_lanes V>
FARNESS_INLINE auto isnan(const V& x) {
  return x != x;  // NOLINT(misc-redundant-expression)
}

/// The larger of the two, or NaN if either is.
template <any_lanes V>
FARNESS_INLINE V maximum(const V& a, const std::type_identity_t<V>& b) {
  return select(isnan(b), b, at_least(a, b));
}

/// The smaller of the two, or NaN if either is.
template <any_lanes V>
FARNESS_INLINE V minimum(const V& a, const std::type_identity_t<V>& b) {
  return select(isnan(b), b, at_most(a, b));
}

/// `maximum` of two results of `abs`. Those order as their bits do, with NaN on top.
template <any_lanes V>
FARNESS_INLINE V larger_magnitude(const V& a, const V& b) {
  if constexpr (V::tier_type::integer_max_bytes >= sizeof(element_t<V>)) {
    return from_bits(at_least(to_bits(a), to_bits(b)));
  } else {
    return maximum(a, b);
  }
}

/// Whole numbers below 2^52 (2^23 in 32-bit lanes) as floating lanes. They are written into a
/// mantissa, because only AVX-512 converts 64-bit integers.
template <any_lanes V>
FARNESS_INLINE auto to_real(const V& whole) {
  using real = decltype(from_bits(whole));
  constexpr auto unit_mantissa = 1 / std::numeric_limits<element_t<real>>::epsilon();
  return pinned(from_bits(whole | to_bits(real(unit_mantissa))) - unit_mantissa);
}

}  // namespace farness::detail::simd::inline FARNESS_FLAGS
