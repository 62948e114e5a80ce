#pragma once

#include <cstddef>
#include <cstdint>
#include <farness/detail/config.hpp>

namespace farness::detail::inline FARNESS_FLAGS {

inline constexpr std::size_t cache_line = 64;

/// Announces writes to, or reads of, `count` elements, `offset` on from `base`. They need not
/// exist.
template <bool Writes, class T>
FARNESS_INLINE void prefetch([[maybe_unused]] const T* base, [[maybe_unused]] std::ptrdiff_t offset,
                             [[maybe_unused]] std::size_t count) {
#ifdef __GNUC__
  const std::uintptr_t first =
      reinterpret_cast<std::uintptr_t>(base) + static_cast<std::uintptr_t>(offset) * sizeof(T);
#pragma GCC unroll 8
  for (std::size_t byte = 0; byte < count * sizeof(T); byte += cache_line) {
    // NOLINTNEXTLINE(*-int-to-ptr)
    __builtin_prefetch(reinterpret_cast<const void*>(first + byte), Writes);
  }
#endif
}

}  // namespace farness::detail::inline FARNESS_FLAGS
