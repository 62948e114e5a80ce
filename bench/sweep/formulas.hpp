#pragma once

// Each metric as a user would write it for one pair, built like the other loops.

#include <cstddef>
#include <string_view>
#include <type_traits>

#include "loops.hpp"

namespace bench {

/// Integers give doubles, as in farness.
template <class T>
using real_for = std::conditional_t<std::is_same_v<T, float>, float, double>;

template <class T, class Result = real_for<T>>
struct formula {
  Result (*pair)(const T* a, const T* b, std::size_t d);
  /// These two have the formula inlined: every x against every y, and x[i] against y[i].
  void (*matrix)(const loop_task<T, Result>&);
  void (*paired)(const loop_task<T, Result>&);
};

/// The models that both sides use.
inline constexpr std::size_t most_whitened = 37;
inline constexpr int gower_range = 6;
constexpr double whitener_entry(std::size_t i, std::size_t k) {
  return k > i ? 0 : 1 / static_cast<double>((1 + i - k) * (1 + i - k));
}

/// For float and double. The weights are those of `named_loop`.
template <class T>
formula<T> vector_formula(std::string_view name);

/// For 8-bit and 32-bit integers, with sums in integers.
template <class T>
formula<T> integer_formula(std::string_view name);

formula<char> text_formula(std::string_view name);
formula<double> place_formula(std::string_view name);
formula<std::uint64_t> bit_formula(std::string_view name);

}  // namespace bench
