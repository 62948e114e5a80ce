#pragma once

#include <cstddef>
#include <farness/detail/simd/cpu.hpp>
#include <string_view>

namespace farness::inline FARNESS_FLAGS {

/// The instruction set in use: "baseline" (SSE2, NEON or portable code), "avx2" or "avx512".
/// The environment variable FARNESS_ISA, read once, lowers it to one of those names.
/// Throws std::invalid_argument if the variable holds any other.
[[nodiscard]] inline std::string_view active_isa() {
  namespace simd = detail::simd;
  return simd::isa_names[static_cast<std::size_t>(simd::widest_with(simd::extension::none))];
}

}  // namespace farness::inline FARNESS_FLAGS
