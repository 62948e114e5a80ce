#pragma once

// What the strategies that work on coordinates share: from the gap between two prepared points, the
// bounds on their key.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <farness/bounds.hpp>
#include <farness/detail/engine/packing.hpp>
#include <farness/detail/fold/totals.hpp>
#include <farness/detail/search/collector.hpp>
#include <farness/detail/search/slack.hpp>
#include <limits>
#include <span>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

/// The squares of numbers within 1/this and this neither overflow nor underflow, even in sums.
template <class T>
inline constexpr double moderate = std::is_same_v<T, float> ? 0x1p56 : 0x1p496;

/// For one query: a key lies within [gap × low − margin, gap × high + margin], and is not negative.
struct gap_bounds {
  double low;
  double high;
  double margin;

  [[nodiscard]] candidate between(std::size_t point, double least_gap, double most_gap) const {
    const double lower = least_gap * low - margin;
    return {point, std::max<double>(lower, 0), most_gap * high + margin};
  }

  /// The widest gap at which the key can be within the limit.
  [[nodiscard]] double reach(double limit) const { return (limit + margin) / low; }
};

template <class T>
struct located_point {
  const T* coordinates;
  standing stands;
  double length;
};

/// `prepare(i, room)`: the prepared point i of a set, which is in `room` or lasts.
template <class T>
using coordinate_source = function_ref<prepared_point<T>(std::size_t, T*)>;

template <class T>
class space {
 public:
  space(const geometry& shape, const error_bound& error, std::size_t width)
      : shape_(shape),
        width_(width),
        // One rounding of a prepared point, with room for that of its length.
        drift_(shape.drift + 0.51 * std::numeric_limits<T>::epsilon()),
        // The metric's error, that of summing the gap, and the drift that grows with the gap.
        relative_(4 * error.relative + tolerance<T> + drift_ +
                  static_cast<double>(width) * std::numeric_limits<T>::epsilon()) {}

  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] key_scale scale() const { return {shape_.gap_at, shape_.unit}; }
  [[nodiscard]] bool usable() const { return relative_ < 0.1 && shape_.most < 1e6; }
  /// Whether the gap all but fixes the distance.
  [[nodiscard]] bool tight() const { return shape_.least == shape_.most; }

  [[nodiscard]] located_point<T> locate(const prepared_point<T>& point) const {
    const auto squares = fold_point<T, sum_of_squares>(std::span(point.numbers, width_));
    const double length = std::sqrt(static_cast<double>(squares));
    standing stands = length == 0 ? shape_.origin : standing::placed;
    if (!simd::is_finite(length) || length > moderate<T>) stands = standing::stray;
    if (simd::is_nan(length)) stands = standing::lost;
    if (!simd::is_finite(point.doubt)) stands = standing::stray;
    return {point.numbers, stands, length};
  }

  /// The two points drift by their lengths, and the point's is at most the query's plus the gap.
  [[nodiscard]] gap_bounds bounds_for(const located_point<T>& query) const {
    const double margin =
        shape_.margin * tolerance<T> + 2 * drift_ * query.length + 1 / moderate<T>;
    return {shape_.least * (1 - relative_), shape_.most * (1 + relative_),
            shape_.most * (1 + relative_) * margin};
  }

 private:
  geometry shape_;
  std::size_t width_;
  double drift_;
  double relative_;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
