#pragma once

#include <farness/detail/config.hpp>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

/// The t of the accuracy promise.
template <class Result>
inline constexpr double tolerance = std::is_same_v<Result, float> ? 1e-5 : 1e-12;

}  // namespace farness::detail::inline FARNESS_FLAGS
