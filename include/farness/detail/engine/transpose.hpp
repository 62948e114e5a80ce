#pragma once

#include <array>
#include <cstddef>
#include <farness/detail/engine/buffer.hpp>
#include <farness/detail/simd/dispatch.hpp>
#include <farness/detail/simd/shuffles.hpp>

namespace farness::detail::inline FARNESS_FLAGS {

/// Rows worth transposing together: the lanes of the widest register.
inline constexpr std::size_t transposed_rows = 16;

template <class T>
struct transpose_job {
  using element = T;

  template <class Tier>
  FARNESS_INLINE static void run(const T* const* rows, std::size_t count, std::size_t length,
                                 T* target, std::ptrdiff_t stride, bool may_spill) {
    using V = simd::lanes_t<Tier, T>;
    const auto place = [&](std::size_t r, std::size_t k) FARNESS_LAMBDA {
      return target + static_cast<std::ptrdiff_t>(k) * stride + r;
    };
    if ((count < V::size && !may_spill) || length < V::size) {
      for (std::size_t k = 0; k < length; ++k) {
        for (std::size_t r = 0; r < count; ++r) *place(r, k) = rows[r][k];
      }
      return;
    }
    // The last square in each direction overlaps the one before.
    for (std::size_t along = 0; along < length; along += V::size) {
      const std::size_t k = smaller(along, length - V::size);
      for (std::size_t down = 0; down < count; down += V::size) {
        const std::size_t r = smaller(down, larger(count, V::size) - V::size);
        std::array<V, V::size> square;
#pragma GCC unroll 16
        for (std::size_t i = 0; i < V::size; ++i) {
          square[i] = V::load(rows[smaller(r + i, count - 1)] + k);
        }
        simd::transpose(square);
#pragma GCC unroll 16
        for (std::size_t i = 0; i < V::size; ++i) square[i].store(place(r, k + i));
      }
    }
  }
};

/// target[k × stride + r] = rows[r][k]. If the stride is the count, it `may_spill` up to a register
/// past the end, and then needs no full square of rows: each store mends the one before.
template <class T>
void transpose_rows(const T* const* rows, std::size_t count, std::size_t length, T* target,
                    std::ptrdiff_t stride, bool may_spill = false) {
  // A few rows are better served by a narrower square.
  simd::dispatch_within<transpose_job<T>>(smaller(2 * count - 1, length), rows, count, length,
                                          target, stride, may_spill);
}

}  // namespace farness::detail::inline FARNESS_FLAGS
