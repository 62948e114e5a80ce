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
  // These built-ins also ask XGETBV whether the operating system saves the registers.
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

[[gnu::cold, gnu::noinline]] inline cpu_tiers choose_tiers() {
  cpu_tiers tiers = supported_tiers();
  const isa permitted = permitted_isa();
  for (isa& tier : tiers) tier = tier < permitted ? tier : permitted;
  return tiers;
}

inline isa widest_with(extension needed) {
  static const cpu_tiers tiers = choose_tiers();
  return tiers[static_cast<std::size_t>(needed)];
}

}  // namespace farness::detail::simd::inline FARNESS_FLAGS
