#pragma once

#include <array>
#include <cstddef>
#include <farness/detail/simd/lanes_base.hpp>

namespace farness::detail::simd::inline FARNESS_FLAGS {

/// The first N coefficients of a power series, each given by `coefficient(k)`.
template <class T, std::size_t N>
consteval std::array<T, N> series(auto coefficient) {
  std::array<T, N> coefficients{};
  for (std::size_t k = 0; k < N; ++k) {
    coefficients[k] = static_cast<T>(coefficient(static_cast<int>(k)));
  }
  return coefficients;
}

consteval long double factorial(int n) {
  long double product = 1;
  for (int k = 2; k <= n; ++k) product *= k;
  return product;
}

/// c[0] + c[1] x + c[2] x² + ..., by Horner's rule on the even and the odd terms side by side.
template <any_lanes V, class T, std::size_t N>
FARNESS_INLINE V polynomial(const V& x, const std::array<T, N>& c) {
  static_assert(N >= 2);
  const V x2 = x * x;
  V high = c[N - 1];
  V low = c[N - 2];
#pragma GCC unroll 32
  for (std::size_t k = N - 2; k > 0; --k) {
    const V next = fma(high, x2, c[k - 1]);
    high = low;
    low = next;
  }
  return fma(high, x, low);
}

/// Adding this to a number of smaller magnitude rounds it to a whole one, which is then also the
/// low bits of the sum.
template <class V>
inline constexpr element_t<V> rounder =
    element_t<V>{1.5} / std::numeric_limits<element_t<V>>::epsilon();

}  // namespace farness::detail::simd::inline FARNESS_FLAGS
