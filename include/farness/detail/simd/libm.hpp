#pragma once

// The few functions of the C library that lanes need. GCC and Clang have them built in, which saves
// every file that includes a metric the time to parse <cmath>.

#include <farness/detail/config.hpp>
#include <type_traits>

#ifdef __GNUC__
#define FARNESS_LIBM(name)                            \
  template <class T, class... More>                   \
  FARNESS_INLINE T name(T x, More... more) {          \
    if constexpr (std::is_same_v<T, float>) {         \
      return __builtin_##name##f(x, more...);         \
    } else if constexpr (std::is_same_v<T, double>) { \
      return __builtin_##name(x, more...);            \
    } else {                                          \
      return __builtin_##name##l(x, more...);         \
    }                                                 \
  }
#else
#include <cmath>
#define FARNESS_LIBM(name) using std::name;
#endif

namespace farness::detail::inline FARNESS_FLAGS::libm {

FARNESS_LIBM(fabs)
FARNESS_LIBM(sqrt)
FARNESS_LIBM(log)
FARNESS_LIBM(log1p)
FARNESS_LIBM(exp)
FARNESS_LIBM(pow)
FARNESS_LIBM(sin)

}  // namespace farness::detail::inline FARNESS_FLAGS::libm

#undef FARNESS_LIBM
