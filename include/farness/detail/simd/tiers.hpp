#pragma once

// All that differs between CPUs: a few facts and primitives for each tier.

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <farness/detail/simd/halves.hpp>
#include <farness/detail/simd/lanes_base.hpp>
#include <farness/detail/simd/libm.hpp>
#include <type_traits>
#include <utility>

#if defined(__GNUC__) && defined(__x86_64__) && !defined(FARNESS_PORTABLE)
#define FARNESS_X86
#include <emmintrin.h>
#elif defined(__GNUC__) && defined(__aarch64__) && !defined(FARNESS_PORTABLE)
#define FARNESS_NEON
#include <arm_neon.h>
#endif

namespace farness::detail::simd::inline FARNESS_FLAGS {

template <std::size_t RegisterBytes, std::size_t TileRegisters, std::size_t IntegerMaxBytes>
struct facts {
  static constexpr std::size_t register_bytes = RegisterBytes;
  /// Registers for a tile's running totals; the rest hold its operands.
  static constexpr std::size_t tile_registers = TileRegisters;
  /// The widest integer whose maximum is one instruction.
  static constexpr std::size_t integer_max_bytes = IntegerMaxBytes;
  /// Whether every operation gives in each lane the very bits that it gives on a scalar.
  static constexpr bool like_scalars = RegisterBytes == 0;
};

// NOLINTBEGIN(portability-simd-intrinsics, readability-duplicate-include)

/// Lanes of width one: short points, long double, and CPUs or compilers without another tier.
namespace scalar {
using tier_facts = facts<0, 8, 0>;

template <class T>
inline void pin([[maybe_unused]] T& x) {
  // No CPU fuses or reorders long double, and integers are exact.
  if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
#if defined(__GNUC__) && defined(__x86_64__)
    __asm__("" : "+x"(x));
#elif defined(__GNUC__) && defined(__aarch64__)
    __asm__("" : "+w"(x));
#elif defined(__GNUC__)
    __asm__("" : "+m"(x));
#endif
  }
}

inline unsigned set_bits(bool set) { return set ? 1 : 0; }

inline std::uint32_t plus_byte_products(std::uint32_t sum, std::uint32_t a, std::uint32_t b) {
  for (int shift = 0; shift < 32; shift += 8) {
    sum += (a >> shift & 0xff) * static_cast<std::uint32_t>(static_cast<std::int8_t>(b >> shift));
  }
  return sum;
}

inline std::uint64_t plus_byte_products(std::uint64_t sums, std::uint64_t a, std::uint64_t b) {
#ifdef FARNESS_X86
  using quads = register_t<std::uint32_t, 4>;
  const auto spread = [](std::uint64_t x) {
    return _mm_unpacklo_epi8(__m128i{}, __m128i{static_cast<long long>(x), 0});
  };
  const auto pairs =
      quads(_mm_madd_epi16(_mm_srli_epi16(spread(a), 8), _mm_srai_epi16(spread(b), 8)));
  const std::uint64_t high = static_cast<std::uint32_t>(sums >> 32) + pairs[2] + pairs[3];
  return (static_cast<std::uint32_t>(sums) + pairs[0] + pairs[1]) | high << 32;
#else
  const auto half = [&](int shift) -> std::uint64_t {
    return plus_byte_products(static_cast<std::uint32_t>(sums >> shift),
                              static_cast<std::uint32_t>(a >> shift),
                              static_cast<std::uint32_t>(b >> shift));
  };
  return half(0) | half(32) << 32;
#endif
}

template <class T>
inline T square_root(T x) {
  return libm::sqrt(x);
}

// std::sqrt may call the library to set errno, and the code around it would spill for that call.
#ifdef FARNESS_X86
inline float square_root(float x) { return _mm_sqrt_ss(_mm_set1_ps(x))[0]; }
inline double square_root(double x) { return _mm_sqrt_sd(_mm_set1_pd(x), _mm_set1_pd(x))[0]; }
#endif

inline std::uint64_t count_bits(std::uint64_t x) {
#if defined(FARNESS_X86) && !defined(__POPCNT__)
  if (__builtin_cpu_supports("popcnt")) [[likely]] {
    // Volatile, or it could be hoisted above the test.
    __asm__ volatile("popcnt %0, %0" : "+r"(x) : : "cc");
    return x;
  }
#endif
  return static_cast<std::uint64_t>(std::popcount(x));
}

#include <farness/detail/simd/lanes.inl>
}  // namespace scalar

#ifdef FARNESS_X86

namespace sse2 {
using tier_facts = facts<16, 10, 0>;
using words = register_t<std::uint64_t, 2>;

template <class Register>
inline void pin(Register& x) {
  __asm__("" : "+x"(x));
}
template <class Register>
inline unsigned set_bits(const Register& set) {
  return static_cast<unsigned>(sizeof(set[0]) == 4 ? _mm_movemask_ps(__m128(set))
                                                   : _mm_movemask_pd(__m128d(set)));
}
template <class Halves>
inline auto paired_products(const Halves& a, const Halves& b) {
  return register_t<std::uint32_t, 4>(_mm_madd_epi16(__m128i(a), __m128i(b)));
}
inline words absolute_differences(words a, words b) {
  return words(_mm_sad_epu8(__m128i(a), __m128i(b)));
}
inline __m128 first_if_greater(__m128 a, __m128 b) { return _mm_max_ps(a, b); }
inline __m128d first_if_greater(__m128d a, __m128d b) { return _mm_max_pd(a, b); }
inline __m128 first_if_less(__m128 a, __m128 b) { return _mm_min_ps(a, b); }
inline __m128d first_if_less(__m128d a, __m128d b) { return _mm_min_pd(a, b); }
inline __m128 square_root(__m128 x) { return _mm_sqrt_ps(x); }
inline __m128d square_root(__m128d x) { return _mm_sqrt_pd(x); }

#include <farness/detail/simd/lanes.inl>
}  // namespace sse2

// Beyond SSE2 the primitives are in assembly, since <immintrin.h> would add a third to the time
// that it takes to compile a metric. Each defines `Result name(Operand...)`, in either syntax.
#define FARNESS_UNARY(Result, name, Operand, instruction)            \
  inline Result name(Operand x) {                                    \
    Result result;                                                   \
    __asm__(instruction " {%1, %0|%0, %1}" : "=v"(result) : "v"(x)); \
    return result;                                                   \
  }
#define FARNESS_BINARY(Result, name, Operand, instruction)                           \
  inline Result name(Operand a, Operand b) {                                         \
    Result result;                                                                   \
    __asm__(instruction " {%2, %1, %0|%0, %1, %2}" : "=v"(result) : "v"(a), "v"(b)); \
    return result;                                                                   \
  }

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,fma,f16c"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2,fma,f16c")
#endif
namespace avx2 {
using tier_facts = facts<32, 10, 4>;

#include <farness/detail/simd/avx.inl>

template <class Register>
inline unsigned set_bits(const Register& set) {
  return static_cast<unsigned>(sizeof(set[0]) == 4 ? __builtin_ia32_movmskps256(floats(set))
                                                   : __builtin_ia32_movmskpd256(doubles(set)));
}
using four_floats = register_t<float, 4>;
using four_halves = register_t<std::uint16_t, 4>;
FARNESS_UNARY(four_floats, low_halves_unhalved, sse2::words, "vcvtph2ps")
inline four_floats unhalved(four_halves x) {
  return low_halves_unhalved(sse2::words{__builtin_bit_cast(std::uint64_t, x), 0});
}
FARNESS_BINARY(words, products_of_halves, words, "vpmaddwd")
template <class Halves>
inline auto paired_products(const Halves& a, const Halves& b) {
  return register_t<std::uint32_t, 8>(products_of_halves(words(a), words(b)));
}
FARNESS_BINARY(words, looked_up, words, "vpshufb")

/// Looks each half byte up in a table. The low halves give 4 + count and the high ones 4 - count,
/// so the sum of their absolute differences is the word's count.
inline words count_bits(words x) {
  constexpr std::uint64_t counts_0_to_7 = 0x0302020102010100;
  constexpr std::uint64_t counts_8_to_15 = 0x0403030203020201;
  constexpr std::uint64_t low_halves = 0x0f0f0f0f0f0f0f0f;
  constexpr std::uint64_t fours = 0x0404040404040404;
  const words counts{counts_0_to_7, counts_8_to_15, counts_0_to_7, counts_8_to_15};
  return absolute_differences(looked_up(fours + counts, x & low_halves),
                              looked_up(fours - counts, x >> 4 & low_halves));
}

#include <farness/detail/simd/lanes.inl>

namespace side_by_side {
struct tier_facts : avx2::tier_facts {
  static constexpr bool like_scalars = true;
};

#include <farness/detail/simd/lanes.inl>
}  // namespace side_by_side
}  // namespace avx2

#ifdef __clang__
#pragma clang attribute pop
#pragma clang attribute push(__attribute__((target("avx512f,avx512vl,avx512dq,avx512bw,fma"))), \
                             apply_to = function)
#else
#pragma GCC target("avx512f,avx512vl,avx512dq,avx512bw")
#endif
namespace avx512 {
using tier_facts = facts<64, 24, 8>;

#include <farness/detail/simd/avx.inl>

template <class Register>
inline unsigned set_bits(const Register& set) {
  if constexpr (sizeof(set[0]) == 4) {
    return __builtin_ia32_cvtd2mask512(register_t<int, 16>(set));
  } else {
    return __builtin_ia32_cvtq2mask512(register_t<long long, 8>(set));
  }
}
FARNESS_UNARY(avx2::floats, unhalved, avx2::half_floats, "vcvtph2ps")
FARNESS_UNARY(floats, exponent_field, floats, "vgetexpps")
FARNESS_UNARY(doubles, exponent_field, doubles, "vgetexppd")
FARNESS_BINARY(floats, scaled, floats, "vscalefps")
FARNESS_BINARY(doubles, scaled, doubles, "vscalefpd")

/// The 8 asks for a mantissa within [1, 2), and for NaN if the number is negative.
template <class Register>
inline Register mantissa_field(Register x) {
  if constexpr (sizeof x[0] == 4) {
    __asm__("vgetmantps {$8, %0, %0|%0, %0, 8}" : "+v"(x));
  } else {
    __asm__("vgetmantpd {$8, %0, %0|%0, %0, 8}" : "+v"(x));
  }
  return x;
}

// An `extension` needs no tier of its own. A job says that it `needs` one, and `dispatch` sends it
// here only if the CPU has that.
FARNESS_UNARY(words, count_bits, words, "vpopcntq")
template <class Register>
inline Register plus_byte_products(Register sum, Register a, Register b) {
  __asm__("vpdpbusd {%2, %1, %0|%0, %1, %2}" : "+v"(sum) : "v"(a), "v"(b));
  return sum;
}

#include <farness/detail/simd/lanes.inl>
}  // namespace avx512
#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif
#undef FARNESS_UNARY
#undef FARNESS_BINARY

/// The tiers to choose from. Without AVX2, POPCNT on single words beats anything in SSE2.
using baseline_tier = sse2::tier;
using baseline_bits_tier = scalar::tier;
using side_by_side_tier = avx2::side_by_side::tier;
using avx2_tier = avx2::tier;
using avx512_tier = avx512::tier;

#else
#ifdef FARNESS_NEON

namespace neon {
using tier_facts = facts<16, 24, 4>;
using words = register_t<std::uint64_t, 2>;

template <class Register>
inline void pin(Register& x) {
  __asm__("" : "+w"(x));
}
template <class Register>
inline unsigned set_bits(const Register& set) {
  return vaddvq_u32(uint32x4_t(set) &
                    (sizeof(set[0]) == 4 ? uint32x4_t{1, 2, 4, 8} : uint32x4_t{1, 0, 2, 0}));
}
template <class Halves>
inline auto paired_products(const Halves& a, const Halves& b) {
  const auto x = int16x8_t(a);
  const auto y = int16x8_t(b);
  return register_t<std::uint32_t, 4>(
      vpaddq_s32(vmull_s16(vget_low_s16(x), vget_low_s16(y)), vmull_high_s16(x, y)));
}
inline words absolute_differences(words a, words b) {
  return words(vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vabdq_u8(uint8x16_t(a), uint8x16_t(b))))));
}
inline float32x4_t unhalved(register_t<std::uint16_t, 4> x) {
  return vcvt_f32_f16(vreinterpret_f16_u16(uint16x4_t(x)));
}
inline float32x4_t square_root(float32x4_t x) { return vsqrtq_f32(x); }
inline float64x2_t square_root(float64x2_t x) { return vsqrtq_f64(x); }
inline float32x4_t fused(float32x4_t a, float32x4_t b, float32x4_t c) { return vfmaq_f32(c, a, b); }
inline float64x2_t fused(float64x2_t a, float64x2_t b, float64x2_t c) { return vfmaq_f64(c, a, b); }
inline words count_bits(words x) {
  return words(vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8(uint8x16_t(x))))));
}

#include <farness/detail/simd/lanes.inl>
}  // namespace neon

using baseline_tier = neon::tier;
#else
using baseline_tier = scalar::tier;
#endif
using baseline_bits_tier = baseline_tier;
using side_by_side_tier = scalar::tier;
using avx2_tier = void;
using avx512_tier = void;
#endif

// NOLINTEND(portability-simd-intrinsics, readability-duplicate-include)

/// A cast that stays one. Under -ffast-math, Clang drops it if the number is widened again.
template <class T>
FARNESS_INLINE T rounded_to(auto number) {
  auto result = static_cast<T>(number);
  if constexpr (fast_math) scalar::pin(result);
  return result;
}

template <class Tier, class T>
using lanes_t = typename Tier::template lanes_of<T>;

}  // namespace farness::detail::simd::inline FARNESS_FLAGS

#undef FARNESS_X86
#undef FARNESS_NEON
