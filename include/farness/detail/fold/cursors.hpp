#pragma once

// A cursor is where a point's elements are. It fits in the registers that pass arguments.

#include <cstddef>
#include <farness/detail/config.hpp>
#include <farness/detail/simd/cache.hpp>
#include <farness/detail/simd/halves.hpp>
#include <farness/strided_span.hpp>
#include <span>

namespace farness::detail::inline FARNESS_FLAGS {

template <class T>
struct contiguous_cursor {
  const T* first;

  template <class V>
  [[nodiscard]] FARNESS_INLINE V load(std::size_t k) const {
    // A half float takes more instructions for each cache line, so the CPU asks for fewer at once.
    if constexpr (simd::half_float<T> && V::size > 1) {
      prefetch<false>(first + k, 2048 / sizeof(T), 1);
    }
    return V::load(first + k);
  }
};

template <class T>
contiguous_cursor(const T*) -> contiguous_cursor<T>;

template <class T>
struct strided_cursor {
  const T* first;
  std::ptrdiff_t stride;

  template <class V>
  [[nodiscard]] FARNESS_INLINE V load(std::size_t k) const {
    return V::load(first + static_cast<std::ptrdiff_t>(k) * stride, stride);
  }
};

template <class T>
FARNESS_INLINE contiguous_cursor<T> cursor_of(std::span<const T> elements) {
  return {elements.data()};
}

template <class T>
FARNESS_INLINE strided_cursor<T> cursor_of(const strided_span<T>& elements) {
  return {elements.empty() ? nullptr : &elements[0], elements.stride()};
}

}  // namespace farness::detail::inline FARNESS_FLAGS
