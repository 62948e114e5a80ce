#pragma once

// All that differs between CPUs: a few facts and primitives for each tier.

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <farness/detail/simd/halves.hpp>
#include <farness/detail/simd/lanes_base.hpp>
#include <type_traits>
#include <utility>

#if defined(__GNUC__) && defined(__x86_64__) && !defined(FARNESS_PORTABLE)
#define FARNESS_X86
#include <immintrin.h>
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
  const auto half = [&](int shift) -> std::uint64_t {
    return plus_byte_products(std::uint32_t(sums >> shift), std::uint32_t(a >> shift),
                              std::uint32_t(b >> shift));
  };
  return half(0) | half(32) << 32;
}

template <class T>
inline T square_root(T x) {
  return std::sqrt(x);
}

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

#if defined(FARNESS_X86)

namespace sse2 {
using tier_facts = facts<16, 10, 0>;
using words = register_t<std::uint64_t, 2>;

template <class Register>
inline void pin(Register& x) {
  __asm__("" : "+x"(x));
}
template <class Register>
inline unsigned set_bits(const Register& set) {
  return unsigned(sizeof(set[0]) == 4 ? _mm_movemask_ps(__m128(set))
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

namespace side_by_side {
struct tier_facts : sse2::tier_facts {
  static constexpr bool like_scalars = true;
};

#include <farness/detail/simd/lanes.inl>
}  // namespace side_by_side
}  // namespace sse2

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2,fma,f16c"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2,fma,f16c")
#endif
namespace avx2 {
using tier_facts = facts<32, 10, 4>;
using words = register_t<std::uint64_t, 4>;

template <class Register>
inline void pin(Register& x) {
  __asm__("" : "+x"(x));
}
template <class Register>
inline unsigned set_bits(const Register& set) {
  return unsigned(sizeof(set[0]) == 4 ? _mm256_movemask_ps(__m256(set))
                                      : _mm256_movemask_pd(__m256d(set)));
}
template <class Halves>
inline auto paired_products(const Halves& a, const Halves& b) {
  return register_t<std::uint32_t, 8>(_mm256_madd_epi16(__m256i(a), __m256i(b)));
}
inline words absolute_differences(words a, words b) {
  return words(_mm256_sad_epu8(__m256i(a), __m256i(b)));
}
inline __m256 unhalved(register_t<std::uint16_t, 8> x) { return _mm256_cvtph_ps(__m128i(x)); }
inline __m256 first_if_greater(__m256 a, __m256 b) { return _mm256_max_ps(a, b); }
inline __m256d first_if_greater(__m256d a, __m256d b) { return _mm256_max_pd(a, b); }
inline __m256 first_if_less(__m256 a, __m256 b) { return _mm256_min_ps(a, b); }
inline __m256d first_if_less(__m256d a, __m256d b) { return _mm256_min_pd(a, b); }
inline __m256 square_root(__m256 x) { return _mm256_sqrt_ps(x); }
inline __m256d square_root(__m256d x) { return _mm256_sqrt_pd(x); }
inline __m256 fused(__m256 a, __m256 b, __m256 c) { return _mm256_fmadd_ps(a, b, c); }
inline __m256d fused(__m256d a, __m256d b, __m256d c) { return _mm256_fmadd_pd(a, b, c); }

/// Looks each half byte up in a table. The low halves give 4 + count and the high ones 4 - count,
/// so the sum of their absolute differences is the word's count.
inline words count_bits(words x) {
  constexpr long long counts_0_to_7 = 0x0302020102010100;
  constexpr long long counts_8_to_15 = 0x0403030203020201;
  constexpr std::uint64_t low_halves = 0x0f0f0f0f0f0f0f0f;
  const __m256i counts{counts_0_to_7, counts_8_to_15, counts_0_to_7, counts_8_to_15};
  const __m256i fours = _mm256_set1_epi8(4);
  return words(_mm256_sad_epu8(_mm256_shuffle_epi8(fours + counts, __m256i(x & low_halves)),
                               _mm256_shuffle_epi8(fours - counts, __m256i(x >> 4 & low_halves))));
}

#include <farness/detail/simd/lanes.inl>
}  // namespace avx2

#if defined(__clang__)
#pragma clang attribute pop
#pragma clang attribute push(__attribute__((target("avx512f,avx512vl,avx512dq,avx512bw,fma"))), \
                             apply_to = function)
#else
#pragma GCC target("avx512f,avx512vl,avx512dq,avx512bw")
#endif
namespace avx512 {
using tier_facts = facts<64, 24, 8>;
using words = register_t<std::uint64_t, 8>;

template <class Register>
inline void pin(Register& x) {
  __asm__("" : "+v"(x));
}
template <class Register>
inline unsigned set_bits(const Register& set) {
  if constexpr (sizeof(set[0]) == 4) {
    return _mm512_movepi32_mask(__m512i(set));
  } else {
    return _mm512_movepi64_mask(__m512i(set));
  }
}
inline words absolute_differences(words a, words b) {
  return words(_mm512_sad_epu8(__m512i(a), __m512i(b)));
}
// The unmasked forms trip -Wmaybe-uninitialized inside GCC 12's own header.
inline __m512 unhalved(register_t<std::uint16_t, 16> x) {
  return _mm512_maskz_cvtph_ps(0xffff, __m256i(x));
}
inline __m256 unhalved(register_t<std::uint16_t, 8> x) {
  return _mm256_maskz_cvtph_ps(0xff, __m128i(x));
}
inline __m512 first_if_greater(__m512 a, __m512 b) { return _mm512_maskz_max_ps(0xffff, a, b); }
inline __m512d first_if_greater(__m512d a, __m512d b) { return _mm512_maskz_max_pd(0xff, a, b); }
inline __m512 first_if_less(__m512 a, __m512 b) { return _mm512_maskz_min_ps(0xffff, a, b); }
inline __m512d first_if_less(__m512d a, __m512d b) { return _mm512_maskz_min_pd(0xff, a, b); }
inline __m512 exponent_field(__m512 x) { return _mm512_maskz_getexp_ps(0xffff, x); }
inline __m512d exponent_field(__m512d x) { return _mm512_maskz_getexp_pd(0xff, x); }
inline __m512 mantissa_field(__m512 x) {
  return _mm512_mask_getmant_ps(x, 0xffff, x, _MM_MANT_NORM_1_2, _MM_MANT_SIGN_nan);
}
inline __m512d mantissa_field(__m512d x) {
  return _mm512_mask_getmant_pd(x, 0xff, x, _MM_MANT_NORM_1_2, _MM_MANT_SIGN_nan);
}
inline __m512 scaled(__m512 x, __m512 n) { return _mm512_maskz_scalef_ps(0xffff, x, n); }
inline __m512d scaled(__m512d x, __m512d n) { return _mm512_maskz_scalef_pd(0xff, x, n); }
inline __m512 square_root(__m512 x) { return _mm512_maskz_sqrt_ps(0xffff, x); }
inline __m512d square_root(__m512d x) { return _mm512_maskz_sqrt_pd(0xff, x); }
inline __m512 fused(__m512 a, __m512 b, __m512 c) { return _mm512_fmadd_ps(a, b, c); }
inline __m512d fused(__m512d a, __m512d b, __m512d c) { return _mm512_fmadd_pd(a, b, c); }

// In assembly, so that an `extension` needs no tier of its own. A job says that it `needs` one, and
// `dispatch` sends it here only if the CPU has that.
inline words count_bits(words x) {
  __asm__("vpopcntq %0, %0" : "+v"(x));
  return x;
}
template <class Register>
inline Register plus_byte_products(Register sum, Register a, Register b) {
  __asm__("vpdpbusd {%2, %1, %0|%0, %1, %2}" : "+v"(sum) : "v"(a), "v"(b));
  return sum;
}

#include <farness/detail/simd/lanes.inl>
}  // namespace avx512
#if defined(__clang__)
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif

/// The tiers to choose from. Without AVX2, POPCNT on single words beats anything in SSE2.
using baseline_tier = sse2::tier;
using baseline_bits_tier = scalar::tier;
using side_by_side_tier = sse2::side_by_side::tier;
using avx2_tier = avx2::tier;
using avx512_tier = avx512::tier;

#else
#if defined(FARNESS_NEON)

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

template <class Tier, class T>
using lanes_t = typename Tier::template lanes_of<T>;

}  // namespace farness::detail::simd::inline FARNESS_FLAGS

#undef FARNESS_X86
#undef FARNESS_NEON
