#pragma once

// Rescaling for sums that overflow or underflow. The fractions are of the exponent range: in float
// a sum is safe from 2^-80 to 2^112, and is otherwise redone on values scaled by 2^±96.

#include <farness/detail/fold/hooks.hpp>
#include <farness/detail/simd/lanes_base.hpp>

namespace farness::detail::inline FARNESS_FLAGS {

template <class V>
inline constexpr auto lowest_safe_sum = simd::part_of_range<V, -5, 8>;

template <class V>
inline constexpr auto highest_safe_sum = simd::part_of_range<V, 7, 8>;

/// Whether a sum may have overflowed, or lost terms to underflow. False for NaN.
template <class V>
FARNESS_INLINE auto out_of_range(const V& sum) {
  return (sum < lowest_safe_sum<V>) | (sum > highest_safe_sum<V>);
}

/// The power of two by which to scale the values of such a sum, or of such a sum of squares. It is
/// 1 for the lanes that are in range, which would otherwise underflow, and that is slow.
template <class V>
FARNESS_INLINE V rescaling(const V& sum) {
  return select(sum < lowest_safe_sum<V>, simd::part_of_range<V, 3, 4>,
                select(sum > highest_safe_sum<V>, simd::part_of_range<V, -3, 4>, 1));
}

template <class V>
FARNESS_INLINE V scaled_squared_gap(const auto& pair, const V& scale) {
  return pair.sum([&](const V& a, const V& b) FARNESS_LAMBDA { return square((a - b) * scale); });
}

template <class V>
struct scaled_sum {
  V scale;
  V sum;
};

struct as_it_is {
  FARNESS_INLINE auto operator()(const auto& x) const { return x; }
};

/// Σ term(scale × map(x)) over a point, where the scale is 1 unless that leaves the sum out of
/// range.
template <class Point, class Term = as_it_is, class Map = as_it_is>
FARNESS_INLINE auto sum_in_range(const Point& point, const Term& term = {}, const Map& map = {}) {
  const auto sum = point.sum([&](const auto& x) FARNESS_LAMBDA { return term(map(x)); });
  using V = std::remove_const_t<decltype(sum)>;
  if (!any(out_of_range(sum))) return scaled_sum<V>{1, sum};
  const V scale = rescaling(sum);
  const auto scaled = [&](const V& x) FARNESS_LAMBDA { return term(map(x) * scale); };
  // This walk adds in another order, and the lanes that were in range may be other pairs'.
  const V again = point.reduce(sum_of<decltype(scaled), true>{scaled});
  return scaled_sum<V>{scale, select(out_of_range(sum), again, sum)};
}

}  // namespace farness::detail::inline FARNESS_FLAGS
