#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <farness/detail/error.hpp>
#include <string_view>

namespace farness::detail::simd::inline FARNESS_FLAGS {

enum class isa : std::uint8_t { baseline, avx2, avx512 };

inline constexpr std::array<std::string_view, 3> isa_names{"baseline", "avx2", "avx512"};

/// Instructions that some CPUs with AVX-512 lack: VPOPCNTDQ and VNNI.
enum class extension : std::uint8_t { none, bit_counts, byte_products };

/// The widest instruction set to use, for a job that needs each extension.
using cpu_tiers = std::array<isa, 3>;

inline cpu_tiers supported_tiers() {
#if defined(_WIN32) && defined(__GNUC__) && !defined(__clang__) && !defined(FARNESS_MINGW_AVX)
  // GCC for Windows spills AVX registers to a stack that is not aligned for them, and crashes (GCC
  // bug 54412). Some builds of it are patched, but the preprocessor cannot tell which.
#elif defined(__GNUC__) && defined(__x86_64__) && !defined(FARNESS_PORTABLE)
  // These built-ins also ask XGETBV whether the operating system saves the registers. Every CPU
  // with AVX2 has F16C, which older compilers cannot ask about.
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw")) {
      return {isa::avx512, __builtin_cpu_supports("avx512vpopcntdq") ? isa::avx512 : isa::avx2,
              __builtin_cpu_supports("avx512vnni") ? isa::avx512 : isa::avx2};
    }
    return {isa::avx2, isa::avx2, isa::avx2};
  }
#endif
  return {isa::baseline, isa::baseline, isa::baseline};
}

inline isa permitted_isa() {
  const char* name = std::getenv("FARNESS_ISA");  // NOLINT(concurrency-mt-unsafe): only read
  if (name == nullptr || *name == '\0') return isa::avx512;
  for (const isa tier : {isa::baseline, isa::avx2, isa::avx512}) {
    if (isa_names[static_cast<std::size_t>(tier)] == name) return tier;
  }
  fail("FARNESS_ISA", "\"", name, "\" is not one of baseline, avx2 and avx512");
}

inline isa tier_for(extension needed) {
  static const isa permitted = permitted_isa();
  const isa supported = supported_tiers()[static_cast<std::size_t>(needed)];
  return supported < permitted ? supported : permitted;
}

#ifdef __GNUC__
/// For each extension, 1 + its `isa`, or 0 until that is known. A static in a function would cost a
/// single pair another test, and <atomic> is slow to parse.
inline std::uint8_t chosen_tiers[3];

[[gnu::cold, gnu::noinline]] inline isa choose_tier(extension needed) {
  const isa tier = tier_for(needed);
  __atomic_store_n(&chosen_tiers[static_cast<std::size_t>(needed)],
                   static_cast<std::uint8_t>(static_cast<int>(tier) + 1), __ATOMIC_RELAXED);
  return tier;
}

FARNESS_INLINE isa widest_with(extension needed) {
  const std::uint8_t known =
      __atomic_load_n(&chosen_tiers[static_cast<std::size_t>(needed)], __ATOMIC_RELAXED);
  return known != 0 ? static_cast<isa>(known - 1) : choose_tier(needed);
}
#else
inline isa widest_with(extension needed) { return tier_for(needed); }
#endif

}  // namespace farness::detail::simd::inline FARNESS_FLAGS
