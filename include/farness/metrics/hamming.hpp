#pragma once

#include <cstddef>
#include <cstdint>
#include <farness/detail/families/mismatches.hpp>
#include <string_view>

namespace farness {

/// The number of positions that differ, between two rows of bits (unsigned integers, std::bitset,
/// `bits`, `as_flags`) or two sequences whose elements compare with ==.
/// Throws std::invalid_argument if the lengths differ, and std::length_error from 2^32 positions.
struct hamming : basic_metric<hamming, detail::mismatch_family<std::uint32_t>> {
  static constexpr std::string_view name = "hamming";
  FARNESS_INLINE static constexpr metric_properties properties() { return true_metric; }
  FARNESS_INLINE static constexpr error_bound error(double /*t*/) { return {}; }

  FARNESS_INLINE static auto distance_of(const auto& count, std::size_t /*length*/) {
    return count;
  }
};

/// `hamming` divided by the length, as SciPy defines it. Two empty points give 0.
struct hamming_fraction : basic_metric<hamming_fraction, detail::mismatch_family<double>> {
  static constexpr std::string_view name = "hamming_fraction";
  FARNESS_INLINE static constexpr metric_properties properties() { return true_metric; }
  FARNESS_INLINE static constexpr error_bound error(double /*t*/) { return {}; }

  FARNESS_INLINE static auto distance_of(const auto& count, std::size_t length) {
    return to_real(count) / (length == 0 ? 1 : length);
  }

  /// Simple matching: the share of positions that agree.
  template <class A, class B>
  [[nodiscard]] FARNESS_INLINE double similarity(const A& a, const B& b) const {
    if constexpr (family::accepts<A, B>) {
      const auto [differing, length] = family::count(*this, a, b);
      if (length == 0) return 1;
      return static_cast<double>(length - differing) / static_cast<double>(length);
    } else {
      return (*this)(a, b);
    }
  }
};

}  // namespace farness
