#pragma once

// The 16-bit floating types, which are stored as they are and computed in float.

#include <farness/detail/config.hpp>
#include <type_traits>

// Declared here, so that a metric's header need not include Eigen.
namespace Eigen {  // NOLINT(readability-identifier-naming)
struct half;
struct bfloat16;
}  // namespace Eigen

namespace farness::detail::simd::inline FARNESS_FLAGS {

template <class T>
concept ieee_half = std::is_same_v<T, Eigen::half>
#if defined(__FLT16_MAX__) && \
    (defined(__SSE2__) || (!defined(__i386__) && (defined(__clang__) || __GNUC__ >= 13)))
                    || std::is_same_v<T, _Float16>
#endif
    ;

template <class T>
concept half_float = ieee_half<T> || std::is_same_v<T, Eigen::bfloat16>
#ifdef __STDCPP_BFLOAT16_T__
                     || std::is_same_v<T, decltype(0.0BF16)>
#endif
    ;

/// float for a half float, and otherwise T.
template <class T>
using unhalved_t = std::conditional_t<half_float<T>, float, T>;

}  // namespace farness::detail::simd::inline FARNESS_FLAGS
