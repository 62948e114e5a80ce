#pragma once

// Sequences whose elements are only ever compared for equality.

#include <cstddef>
#include <cstdint>
#include <farness/detail/points/elements.hpp>
#include <farness/detail/range_concepts.hpp>
#include <farness/readings.hpp>
#include <span>
#include <stdexcept>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace farness::detail::inline FARNESS_FLAGS {

template <class P>
using symbol_t = element_t<bare_t<P>>;

template <class S, class T>
bool same_symbol(const S& a, const T& b) {
  if constexpr (c_string<S> && c_string<T>) {
    return text_of(a) == text_of(b);
  } else if constexpr (std::is_integral_v<S> && std::is_integral_v<T>) {
    return std::cmp_equal(+a, +b);
  } else if constexpr (std::is_arithmetic_v<simd::unhalved_t<S>> &&
                       std::is_arithmetic_v<simd::unhalved_t<T>>) {
    return static_cast<long double>(a) == static_cast<long double>(b);
  } else {
    return a == b;
  }
}

/// Calls `use` with the symbols as a span, which is of a copy unless they lie side by side.
template <class P, class Use>
auto with_symbols(const P& point, const Use& use) {
  using T = symbol_t<P>;
  const auto of_copy = [&](const auto& range) {
    if constexpr (std::is_trivial_v<T>) {
      const copied_elements<T> copy(range);
      return use(std::span<const T>(copy));
    } else {
      const std::vector<T> copy(std::ranges::begin(range), std::ranges::end(range));
      return use(std::span<const T>(copy));
    }
  };
  if constexpr (in_memory<bare_t<P>> || eigen_dense<bare_t<P>>) {
    const auto& in_place = stored(bare(point));
    const auto symbols = elements_of(in_place);
    if constexpr (is_strided_span<std::remove_const_t<decltype(symbols)>>) {
      return of_copy(symbols);
    } else {
      return use(symbols);
    }
  } else {
    return of_copy(bare(point));
  }
}

/// Counts of positions are 32 bits wide.
FARNESS_INLINE void check_countable(std::string_view who, std::size_t length, point_label label) {
  if (length > UINT32_MAX) [[unlikely]] {
    fail<std::length_error>(who, label, " has length ", length, ", but the limit is ", UINT32_MAX);
  }
}

}  // namespace farness::detail::inline FARNESS_FLAGS
