#pragma once

// A metric's hooks suit a matrix, where preparing a point costs nothing. For one pair the textbook
// formula is faster, and on most input as accurate. `quick(pair)` tries it, and gives NaN unless it
// can vouch for the result; the hooks then decide. Its arithmetic is on `lane`s, which no compiler
// may fuse, or a pair's value could depend on where the call is inlined.

#include <bit>
#include <cstddef>
#include <farness/detail/fold/along.hpp>
#include <limits>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

/// The `pair` that `quick` is given.
template <class T, class A, class B>
struct quick_pair {
  using number = T;
  std::size_t length;
  A a;
  B b;

  /// The fold's total over the raw coordinates, as a T or an array of them.
  template <class Fold>
  [[nodiscard]] FARNESS_INLINE auto total(const Fold& fold) const {
    return total_along<T>(fold, length, a, b);
  }

  /// One rounding, as a share of the promised error t.
  static constexpr T rounding = std::numeric_limits<T>::epsilon() / 2 /
                                static_cast<T>(std::is_same_v<T, float> ? 1e-5 : 1e-12);

  /// The most by which a total of terms that are not costly is off, in units of t × Σ|term|.
  [[nodiscard]] FARNESS_INLINE T sum_error() const {
    if (length < simd::short_length) return rounding * static_cast<T>(static_cast<int>(length));
    // The steps of one running total, the tail, and a tree over the totals, lanes and runs.
    const int tree = std::countr_zero(2 * simd::widest_lanes<T>());
    const std::size_t steps = length >> tree;
    const std::size_t in_runs =
        steps_per_total + static_cast<std::size_t>(std::bit_width(steps / steps_per_total));
    return rounding *
           static_cast<T>(static_cast<int>(steps < steps_per_total ? steps : in_runs) + 2 + tree);
  }

  /// Whether sums of this size can be multiplied, and have lost nothing to underflow.
  FARNESS_INLINE static bool moderate(T x, T y) {
    constexpr T limit = simd::power_of_two<T>(std::numeric_limits<T>::max_exponent * 3 / 8);
    return (x < y ? x : y) > 1 / limit && x + y < limit;
  }

  FARNESS_INLINE static T if_sure(bool sure, T value) {
    return sure ? value : simd::not_a_number<T>();
  }
};

/// Each point's own sum.
struct both_sums {
  FARNESS_INLINE static auto term(const auto& a, const auto& b) { return std::array{a, b}; }
};

}  // namespace farness::detail::inline FARNESS_FLAGS
