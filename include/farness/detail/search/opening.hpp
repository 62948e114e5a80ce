#pragma once

// A search for the nearest starts with no limit, and would take up every point that is the best so
// far. It is cheaper to compute some values first, and to find the smallest of them in registers.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <farness/detail/simd/dispatch.hpp>

namespace farness::detail::inline FARNESS_FLAGS {

inline constexpr std::size_t opening_groups = 64;

/// Which of `opening_groups` values are not known to exceed the limit.
template <class Result>
struct passing_values_job {
  using element = Result;

  template <class Tier>
  FARNESS_INLINE static std::uint64_t run(const Result* values, Result limit) {
    using V = simd::lanes_t<Tier, Result>;
    std::uint64_t beyond = 0;
#pragma GCC unroll 8
    for (std::size_t c = 0; c < opening_groups; c += V::size) {
      beyond |= where(V::load(values + c) > limit) << c;
    }
    return ~beyond;
  }
};

/// Finds a little over `least` of the smallest values, and no more than `opening_groups`. Writes
/// their columns, and returns how many. The count of values is a multiple of the groups.
template <class Result>
struct smallest_values_job {
  using element = Result;

  template <class Tier>
  FARNESS_INLINE static std::size_t run(const Result* values, std::size_t count, std::size_t least,
                                        std::size_t* columns) {
    using V = simd::lanes_t<Tier, Result>;
    const Result threshold = nth_minimum<V>(values, count, least);
    std::size_t found = 0;
    for (std::size_t first = 0; first < count; first += opening_groups) {
      std::uint64_t passed = 0;
#pragma GCC unroll 8
      for (std::size_t c = 0; c < opening_groups; c += V::size) {
        passed |= where(V::load(values + first + c) <= threshold) << c;
      }
      for (; passed != 0; passed &= passed - 1) {
        if (found == opening_groups) return found;
        columns[found++] = first + static_cast<std::size_t>(std::countr_zero(passed));
      }
    }
    return found;
  }

 private:
  /// The n-th smallest among the minima of the groups, which n values are thus known not to exceed.
  template <class V>
  FARNESS_INLINE static Result nth_minimum(const Result* values, std::size_t count, std::size_t n) {
    std::array<Result, opening_groups> minima;
    for (std::size_t c = 0; c < opening_groups; c += V::size) {
      V lowest = V::load(values + c);
      for (std::size_t at = c + opening_groups; at < count; at += opening_groups) {
        lowest = at_most(lowest, V::load(values + at));
      }
      lowest.store(minima.data() + c);
    }
    Result nth = minima[0];
    std::uint64_t undecided = ~std::uint64_t{0};
    // Quickselect, on a mask of the minima that are still in question.
    while (undecided != 0) {
      const Result pivot = minima[static_cast<std::size_t>(std::countr_zero(undecided))];
      std::uint64_t below = 0;
      std::uint64_t above = 0;
#pragma GCC unroll 8
      for (std::size_t c = 0; c < opening_groups; c += V::size) {
        below |= where(V::load(minima.data() + c) < pivot) << c;
        above |= where(V::load(minima.data() + c) > pivot) << c;
      }
      const bool enough = simd::scalar::count_bits(~above) >= n;
      nth = enough ? pivot : nth;
      undecided &= (undecided - 1) & (enough ? below : above);
    }
    return nth;
  }
};

}  // namespace farness::detail::inline FARNESS_FLAGS
