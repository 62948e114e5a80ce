#pragma once

/// FARNESS_INLINE marks a fold's hooks, and FARNESS_LAMBDA the lambdas inside them. Such code has
/// no instruction set of its own: it gets the kernel's only by being inlined there.
#if defined(__GNUC__)
#define FARNESS_INLINE [[gnu::always_inline]] inline
#define FARNESS_LAMBDA __attribute__((always_inline))
#else
#define FARNESS_INLINE inline
#define FARNESS_LAMBDA
#endif

// One digit for each flag that changes the code a compiler may emit: 1 if it is defined as 1.
#define FARNESS_COMMA_IF_1 ,
#define FARNESS_SECOND(first, second, ...) second
#define FARNESS_PICK(...) FARNESS_SECOND(__VA_ARGS__)
#define FARNESS_DIGIT_OF(value) FARNESS_PICK(FARNESS_COMMA_IF_##value 1, 0, 0)
#define FARNESS_DIGIT(flag) FARNESS_DIGIT_OF(flag)
#define FARNESS_PASTE(a, b, c, d, e, f) a##b##c##d##e##f
#define FARNESS_JOIN(...) FARNESS_PASTE(__VA_ARGS__)
#define FARNESS_DIGITS(a, b, c, d, e, f)                                               \
  FARNESS_JOIN(FARNESS_DIGIT(a), FARNESS_DIGIT(b), FARNESS_DIGIT(c), FARNESS_DIGIT(d), \
               FARNESS_DIGIT(e), FARNESS_DIGIT(f))

// Every function lives in a namespace named after those flags. Otherwise the linker, which keeps
// one copy of each, could hand the copy from a -mavx2 file to a caller built for an older CPU.
// Other headers reopen `detail` and `functions` without naming it. Public types stay outside, so
// that such files can share them, and their members are FARNESS_INLINE.
namespace farness {
inline namespace FARNESS_JOIN(
    flags_, FARNESS_DIGITS(__SSE3__, __SSSE3__, __SSE4_1__, __SSE4_2__, __POPCNT__, __LZCNT__),
    FARNESS_DIGITS(__BMI__, __BMI2__, __MOVBE__, __AVX__, __AVX2__, __FMA__),
    FARNESS_DIGITS(__AVX512F__, __AVX512VL__, __AVX512BW__, __AVX512DQ__, __AVX512VBMI__,
                   __AVX512VPOPCNTDQ__),
    FARNESS_DIGITS(__AVX512VNNI__, __AVX512FP16__, __AVXVNNI__, __GFNI__, __APX_F__,
                   __ARM_FEATURE_ATOMICS),
    FARNESS_DIGITS(__ARM_FEATURE_DOTPROD, __ARM_FEATURE_SVE, __ARM_FEATURE_SVE2,
                   __FINITE_MATH_ONLY__, __EXCEPTIONS, FARNESS_PORTABLE)) {
namespace detail {}
inline namespace functions {}
}  // namespace
   // FARNESS_JOIN(flags_,FARNESS_DIGITS(__SSE3__,__SSSE3__,__SSE4_1__,__SSE4_2__,__POPCNT__,__LZCNT__),FARNESS_DIGITS(__BMI__,__BMI2__,__MOVBE__,__AVX__,__AVX2__,__FMA__),FARNESS_DIGITS(__AVX512F__,__AVX512VL__,__AVX512BW__,__AVX512DQ__,__AVX512VBMI__,__AVX512VPOPCNTDQ__),FARNESS_DIGITS(__AVX512VNNI__,__AVX512FP16__,__AVXVNNI__,__GFNI__,__APX_F__,__ARM_FEATURE_ATOMICS),FARNESS_DIGITS(__ARM_FEATURE_DOTPROD,__ARM_FEATURE_SVE,__ARM_FEATURE_SVE2,__FINITE_MATH_ONLY__,__EXCEPTIONS,FARNESS_PORTABLE))
   // FARNESS_JOIN(flags_,FARNESS_DIGITS(__SSE3__,__SSSE3__,__SSE4_1__,__SSE4_2__,__POPCNT__,__LZCNT__),FARNESS_DIGITS(__BMI__,__BMI2__,__MOVBE__,__AVX__,__AVX2__,__FMA__),FARNESS_DIGITS(__AVX512F__,__AVX512VL__,__AVX512BW__,__AVX512DQ__,__AVX512VBMI__,__AVX512VPOPCNTDQ__),FARNESS_DIGITS(__AVX512VNNI__,__AVX512FP16__,__AVXVNNI__,__GFNI__,__APX_F__,__ARM_FEATURE_ATOMICS),FARNESS_DIGITS(__ARM_FEATURE_DOTPROD,__ARM_FEATURE_SVE,__ARM_FEATURE_SVE2,__FINITE_MATH_ONLY__,__EXCEPTIONS,FARNESS_PORTABLE))
}  // namespace farness

#undef FARNESS_COMMA_IF_1
#undef FARNESS_SECOND
#undef FARNESS_PICK
#undef FARNESS_DIGIT_OF
#undef FARNESS_DIGIT
#undef FARNESS_PASTE
#undef FARNESS_JOIN
#undef FARNESS_DIGITS
