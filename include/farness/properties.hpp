#pragma once

namespace farness {

/// What a metric promises about finite points on which it is defined. Algorithms take only the
/// shortcuts that these allow.
struct metric_properties {
  bool symmetric = false;            ///< d(a, b) = d(b, a)
  bool triangle_inequality = false;  ///< d(a, c) ≤ d(a, b) + d(b, c)
  bool zero_on_equal = false;        ///< d(a, a) = 0
  bool never_negative = false;       ///< d(a, b) ≥ 0

  friend constexpr bool operator==(metric_properties, metric_properties) = default;
};

/// All four properties.
inline constexpr metric_properties true_metric{
    .symmetric = true, .triangle_inequality = true, .zero_on_equal = true, .never_negative = true};

/// All but the triangle inequality.
inline constexpr metric_properties semimetric{
    .symmetric = true, .zero_on_equal = true, .never_negative = true};

/// Zero between equal points and never negative, but not symmetric.
inline constexpr metric_properties divergence{.zero_on_equal = true, .never_negative = true};

}  // namespace farness
