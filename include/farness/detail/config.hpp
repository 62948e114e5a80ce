#pragma once

/// FARNESS_INLINE marks a fold's hooks, and FARNESS_LAMBDA the lambdas inside them. Such code has
/// no instruction set of its own: it gets the kernel's only by being inlined there.
#ifdef __GNUC__
#define FARNESS_INLINE [[gnu::always_inline]] inline
#define FARNESS_LAMBDA __attribute__((always_inline))
#else
#define FARNESS_INLINE inline
#define FARNESS_LAMBDA
#endif

// Every function lives in an inline namespace named FARNESS_FLAGS, which has a digit for each flag
// that changes the code a compiler may emit. Otherwise the linker, which keeps one copy of each
// function, could hand the copy from a -mavx2 file to a caller built for an older CPU. Public types
// stay outside, so that such files can share them, and their members are FARNESS_INLINE.
// clang-format off
#define FARNESS_FLAGS FARNESS_FLAGS_JOIN(flags_,                                                    \
    FARNESS_FLAGS_SIX(__SSE3__, __SSSE3__, __SSE4_1__, __SSE4_2__, __POPCNT__, __LZCNT__),          \
    FARNESS_FLAGS_SIX(__BMI__, __BMI2__, __MOVBE__, __AVX__, __AVX2__, __FMA__),                    \
    FARNESS_FLAGS_SIX(__AVX512F__, __AVX512VL__, __AVX512BW__, __AVX512DQ__, __AVX512VBMI__,        \
                      __AVX512VPOPCNTDQ__),                                                         \
    FARNESS_FLAGS_SIX(__AVX512VNNI__, __AVX512FP16__, __AVXVNNI__, __GFNI__, __APX_F__,             \
                      __ARM_FEATURE_ATOMICS),                                                       \
    FARNESS_FLAGS_SIX(__ARM_FEATURE_DOTPROD, __ARM_FEATURE_SVE, __ARM_FEATURE_SVE2,                 \
                      __FINITE_MATH_ONLY__, __EXCEPTIONS, FARNESS_PORTABLE))
// clang-format on

#define FARNESS_FLAGS_SIX(a, b, c, d, e, f)                                                  \
  FARNESS_FLAGS_JOIN(FARNESS_FLAGS_DIGIT(a), FARNESS_FLAGS_DIGIT(b), FARNESS_FLAGS_DIGIT(c), \
                     FARNESS_FLAGS_DIGIT(d), FARNESS_FLAGS_DIGIT(e), FARNESS_FLAGS_DIGIT(f))
#define FARNESS_FLAGS_JOIN(...) FARNESS_FLAGS_PASTE(__VA_ARGS__)
#define FARNESS_FLAGS_PASTE(a, b, c, d, e, f) a##b##c##d##e##f

// A flag that is defined as 1 turns into a comma, which moves the 1 into second place.
#define FARNESS_FLAGS_DIGIT(value) FARNESS_FLAGS_PICK(FARNESS_FLAGS_COMMA_IF_##value 1, 0, 0)
#define FARNESS_FLAGS_COMMA_IF_1 ,
#define FARNESS_FLAGS_PICK(...) FARNESS_FLAGS_SECOND(__VA_ARGS__)
#define FARNESS_FLAGS_SECOND(first, second, ...) second
