#pragma once

#include <concepts>
#include <farness/detail/config.hpp>
#include <farness/properties.hpp>
#include <functional>
#include <type_traits>
#include <utility>

namespace farness {

/// A callable together with its properties; see `declare`.
template <class Callable>
struct declared {
  Callable callable;
  metric_properties promised;

  [[nodiscard]] FARNESS_INLINE constexpr metric_properties properties() const { return promised; }

  template <class A, class B>
    requires std::invocable<const Callable&, const A&, const B&>
  FARNESS_INLINE auto operator()(const A& a, const B& b) const {
    return std::invoke(callable, a, b);
  }
};

inline namespace FARNESS_FLAGS {

/// Promises that a callable has these properties, and no others:
/// `declare(f, {.symmetric = true})` lets `pairwise` measure each pair once.
template <std::move_constructible Callable>
[[nodiscard]] constexpr declared<Callable> declare(Callable callable,
                                                   metric_properties properties) {
  return {std::move(callable), properties};
}

}  // namespace FARNESS_FLAGS
}  // namespace farness
