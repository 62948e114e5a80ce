#pragma once

// Calls a fold's hooks, and supplies the defaults of those it leaves out. Hooks are looked for on a
// mutable fold and called on a const one, so one that lacks `const` is an error, not ignored.

#include <array>
#include <cstddef>
#include <farness/detail/simd/lanes_base.hpp>
#include <type_traits>
#include <utility>

namespace farness::detail::inline FARNESS_FLAGS {

/// Totals, summaries and prepared coordinates are each one lanes value, or an array of them.
template <class Value>
inline constexpr std::size_t parts_in = 1;

template <class V, std::size_t N>
inline constexpr std::size_t parts_in<std::array<V, N>> = N;

/// The summary of a fold that takes none.
struct nothing {};

template <>
inline constexpr std::size_t parts_in<nothing> = 0;

template <class Value>
FARNESS_INLINE auto& part(Value& value, [[maybe_unused]] std::size_t i) {
  if constexpr (simd::any_lanes<std::remove_const_t<Value>>) {
    return value;
  } else {
    return value[i];
  }
}

template <class Value>
using part_t = std::remove_reference_t<decltype(part(std::declval<Value&>(), 0))>;

template <class Value, class Make, std::size_t... I>
FARNESS_INLINE Value from_parts([[maybe_unused]] const Make& make, std::index_sequence<I...>) {
  return Value{part_t<Value>(make(I))...};
}

/// A Value whose i-th part is `make(i)`.
template <class Value, class Make>
FARNESS_INLINE Value from_parts([[maybe_unused]] const Make& make) {
  if constexpr (parts_in<Value> == 0) {
    return {};
  } else {
    return from_parts<Value>(make, std::make_index_sequence<parts_in<Value>>{});
  }
}

// An array's own copy is a loop, which GCC 12 turns into a memcpy before it could unroll it. The
// array then stays in memory, and a fold with several totals runs ten times slower.

template <class Value>
FARNESS_INLINE Value copy_of(const Value& value) {
  return from_parts<Value>([&](std::size_t i) FARNESS_LAMBDA { return part(value, i); });
}

template <std::size_t I = 0, class Value>
FARNESS_INLINE void assign([[maybe_unused]] Value& target, [[maybe_unused]] const Value& source) {
  if constexpr (I < parts_in<Value>) {
    part(target, I) = part(source, I);
    assign<I + 1>(target, source);
  }
}

template <class Fold>
concept is_costly = requires { requires Fold::costly; };

template <class Fold, class... Coordinates>
concept has_term = requires(Fold& fold, const Coordinates&... x) { fold.term(x...); };

template <class V, class Fold, class... Coordinates>
FARNESS_INLINE auto start(const Fold& fold, std::type_identity<Coordinates>...) {
  if constexpr (requires { fold.template start_for<V, Coordinates...>(); }) {
    return fold.template start_for<V, Coordinates...>();
  } else if constexpr (requires(Fold& found) { found.start(V(0)); }) {
    return fold.start(V(0));
  } else if constexpr (has_term<Fold, Coordinates...>) {
    using total = decltype(fold.term(std::declval<const Coordinates&>()...));
    return from_parts<total>([](std::size_t) FARNESS_LAMBDA { return 0; });
  } else {
    return V(0);
  }
}

/// Whether the total is anything other than a sum.
template <class Fold, class Total>
concept combines = requires(Fold& fold, const Total& total) { fold.combine(total, total); };

template <class Fold, class Total>
FARNESS_INLINE Total combine(const Fold& fold, const Total& x, const Total& y) {
  if constexpr (combines<Fold, Total>) {
    return fold.combine(x, y);
  } else {
    return from_parts<Total>([&](std::size_t i) FARNESS_LAMBDA { return part(x, i) + part(y, i); });
  }
}

template <class Fold, class Total, class... Coordinates>
FARNESS_INLINE Total step(const Fold& fold, const Total& total, const Coordinates&... x) {
  if constexpr (has_term<Fold, Coordinates...>) {
    return detail::combine(fold, total, fold.term(x...));
  } else {
    return fold.step(total, x...);
  }
}

/// Reads, from an array with a number for each coordinate, those of the coordinates in a step.
template <class V, bool Along>
struct column_at {
  std::size_t k;

  template <class Number>
  FARNESS_INLINE V operator()(const Number* numbers) const {
    if constexpr (Along) {
      return V::load(numbers + k);
    } else {
      return numbers[k];
    }
  }
};

/// The step at a known place, for a fold that treats each coordinate in its own way.
template <class Fold, class Total, class Column, class... Coordinates>
FARNESS_INLINE Total step_at(const Fold& fold, const Total& total, const Column& column,
                             const Coordinates&... x) {
  if constexpr (requires(Fold& found) { found.step_at(total, column, x...); }) {
    return fold.step_at(total, column, x...);
  } else {
    return detail::step(fold, total, x...);
  }
}

template <class Fold, class Total, class Coordinate>
concept takes_two_steps = requires(Fold& fold, const Total& total, const Coordinate& x) {
  fold.step_twice(total, x, x, x, x);
};

template <class Fold, class Point>
FARNESS_INLINE auto summarize(const Fold& fold, const Point& point) {
  if constexpr (requires(Fold& found) { found.summarize(point); }) {
    return fold.summarize(point);
  } else {
    return nothing{};
  }
}

template <class Fold, class V, class Summary>
concept prepares = requires(Fold& fold, const V& x) { fold.prepare(x); } ||
                   requires(Fold& fold, const V& x, const Summary& s) { fold.prepare(x, s); };

template <class Fold, class V, class Summary>
FARNESS_INLINE auto prepare(const Fold& fold, const V& x, const Summary& summary) {
  if constexpr (requires(Fold& found) { found.prepare(x, summary); }) {
    return fold.prepare(x, summary);
  } else if constexpr (prepares<Fold, V, Summary>) {
    return fold.prepare(x);
  } else {
    return x;
  }
}

template <class Fold, class Total, class Pair>
FARNESS_INLINE auto finish(const Fold& fold, const Total& total, const Pair& pair) {
  if constexpr (requires(Fold& found) { found.finish(total, pair); }) {
    return fold.finish(total, pair);
  } else if constexpr (requires(Fold& found) { found.finish(total); }) {
    return fold.finish(total);
  } else {
    return copy_of(total);
  }
}

template <class Fold, class Total, class Pair>
concept has_careful_form =
    requires(Fold& fold, const Total& total, const Pair& pair) { fold.suspect(total, pair); };

/// The fold that sums what a lambda returns.
template <class Term, bool Costly = false>
struct sum_of {
  static constexpr bool costly = Costly;
  const Term& lambda;

  template <class... Coordinates>
  FARNESS_INLINE auto term(const Coordinates&... x) const {
    return lambda(x...);
  }
};

/// Gives `sum(lambda)` to a point or pair that has `reduce(fold)`.
template <class Walker>
struct summing {  // NOLINT(bugprone-crtp-constructor-accessibility): its heirs are aggregates
  template <class Term>
  FARNESS_INLINE auto sum(const Term& term) const {
    return static_cast<const Walker&>(*this).reduce(sum_of<Term>{term});
  }
};

}  // namespace farness::detail::inline FARNESS_FLAGS
