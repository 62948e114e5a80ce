#pragma once

// What a metric may tell a search, so that it can rule points out without measuring them.

#include <cstddef>
#include <cstdint>
#include <farness/detail/config.hpp>
#include <farness/detail/simd/libm.hpp>
#include <numbers>

namespace farness {

/// What `error(t)` returns, where t is 1e-5 for a float result and 1e-12 otherwise. On every route
/// a distance v is off by at most relative × v + root × √v + absolute + lengths × |a| |b|. All
/// zeros promise that every route gives the same bits.
struct error_bound {
  double relative = 0;
  double root = 0;
  double absolute = 0;
  /// The fold's summary must then be no less than the point's length.
  double lengths = 0;
};

/// What a point's coordinates say about its distances.
enum class standing : std::uint8_t {
  placed,  ///< they bound them
  stray,   ///< nothing: it has to be measured
  lost     ///< they are all NaN
};

/// What `shape(length)` returns, if the distance follows the *gap*: the straight line between two
/// prepared points. `gap_at(distance / unit)` then lies within [least, most] × the gap.
struct geometry {
  /// It never decreases. Null stands for the identity.
  double (*gap_at)(double) = nullptr;
  double unit = 1;
  double least = 1;
  double most = 1;
  /// The error of that, beyond the relative part of `error(t)`, in units of t.
  double margin = 0;
  /// A prepared point is off by this much of its length, before it is rounded.
  double drift = 0;
  /// The standing of a prepared point that is all zeros.
  standing origin = standing::placed;
};

namespace detail::inline FARNESS_FLAGS {

inline double gap_of_square(double x) { return x > 0 ? libm::sqrt(x) : 0; }

inline double gap_of_half_square(double x) { return gap_of_square(2 * x); }

inline double chord_of_arc(double angle) {
  return angle < std::numbers::pi ? 2 * libm::sin(angle / 2) : 2;
}

/// A p-norm lies between the 2-norm and length^(1/p − 1/2) times it.
inline geometry p_norm(double one_over_p, std::size_t length) {
  const double extreme = libm::pow(static_cast<double>(length > 0 ? length : 1), one_over_p - 0.5);
  return {.least = extreme < 1 ? extreme : 1, .most = extreme > 1 ? extreme : 1};
}

}  // namespace detail::inline FARNESS_FLAGS
}  // namespace farness
