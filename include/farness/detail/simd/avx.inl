// The primitives that AVX2 and AVX-512 share. tiers.hpp includes this in both their namespaces.

using floats = register_t<float, tier_facts::register_bytes / 4>;
using doubles = register_t<double, tier_facts::register_bytes / 8>;
using words = register_t<std::uint64_t, tier_facts::register_bytes / 8>;
using half_floats = register_t<std::uint16_t, tier_facts::register_bytes / 4>;

template <class Register>
inline void pin(Register& x) {
  __asm__("" : "+v"(x));
}

FARNESS_BINARY(floats, first_if_greater, floats, "vmaxps")
FARNESS_BINARY(doubles, first_if_greater, doubles, "vmaxpd")
FARNESS_BINARY(floats, first_if_less, floats, "vminps")
FARNESS_BINARY(doubles, first_if_less, doubles, "vminpd")
FARNESS_BINARY(words, absolute_differences, words, "vpsadbw")
FARNESS_UNARY(floats, square_root, floats, "vsqrtps")
FARNESS_UNARY(doubles, square_root, doubles, "vsqrtpd")
FARNESS_UNARY(floats, unhalved, half_floats, "vcvtph2ps")

// No assembly here: the compiler picks which operand to overwrite, and which to leave in memory.
template <class Register>
inline Register fused(Register a, Register b, Register c) {
#if __has_builtin(__builtin_elementwise_fma)
  return __builtin_elementwise_fma(a, b, c);
#else
  constexpr int usual_rounding = 4;
  if constexpr (sizeof a == 32 && sizeof a[0] == 4) {
    return __builtin_ia32_vfmaddps256(a, b, c);
  } else if constexpr (sizeof a == 32) {
    return __builtin_ia32_vfmaddpd256(a, b, c);
  } else if constexpr (sizeof a[0] == 4) {
    return __builtin_ia32_vfmaddps512_mask(a, b, c, -1, usual_rounding);
  } else {
    return __builtin_ia32_vfmaddpd512_mask(a, b, c, 0xff, usual_rounding);
  }
#endif
}
