#pragma once

// What the adaptors share. Both change how often a coordinate counts, in every sum that a fold
// takes, whether of a pair or of one point. Whatever the fold makes of its sums then follows by
// itself.

#include <array>
#include <cstddef>
#include <farness/detail/families/vectors.hpp>
#include <farness/detail/fold/hooks.hpp>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

/// A metric as a fold on plain numbers, which it may already be.
template <class M>
auto on_numbers(const M& metric, [[maybe_unused]] bool may_be_missing) {
  if constexpr (requires { M::family::on_numbers(metric, true); }) {
    return M::family::on_numbers(metric, may_be_missing);
  } else {
    return metric;
  }
}

template <class M>
using on_numbers_t = decltype(on_numbers(std::declval<const M&>(), true));

/// A fold in which no coordinate has a part of its own to play.
template <class M>
concept adaptable =
    has_family<M> && std::is_same_v<typename on_numbers_t<M>::family, vector_family> &&
    !requires { requires M::by_column; };

/// A sum that the adaptors can take straight from two points of T, as their quick form.
template <class M, class T>
concept plain_sum =
    !chooses_fold<M, T> && std::is_same_v<typename working_type<M, T>::type, T> &&
    steps_at_once<M, T> &&
    !combines<M, decltype(detail::start<simd::scalar::lanes<T>>(
                     std::declval<const M&>(), std::type_identity<simd::scalar::lanes<T>>{},
                     std::type_identity<simd::scalar::lanes<T>>{}))>;

/// The total after a step that counts `weight` times. In a maximum, any weight but 0 counts once.
template <class Fold, class Total, class V, class... Coordinates>
FARNESS_INLINE Total weighted_step(const Fold& fold, const Total& total, const V& weight,
                                   const Coordinates&... x) {
  const auto counts = weight > 0;  // 0 times an overflow would be NaN
  if constexpr (combines<Fold, Total>) {
    const Total next = detail::step(fold, total, x...);
    return from_parts<Total>([&](std::size_t i) FARNESS_LAMBDA {
      return select(counts, part(next, i), part(total, i));
    });
  } else {
    const auto term = [&]() FARNESS_LAMBDA {
      if constexpr (has_term<Fold, Coordinates...>) {
        return fold.term(x...);
      } else {
        return fold.step(detail::start<V>(fold, std::type_identity<Coordinates>{}...), x...);
      }
    }();
    return from_parts<Total>([&](std::size_t i) FARNESS_LAMBDA {
      return fma(weight, select(counts, part(term, i), V(0)), part(total, i));
    });
  }
}

/// {x, 1}, or {0, 0} for NaN. Under -ffast-math it goes by the bits, which that leaves alone.
template <class V>
FARNESS_INLINE std::array<V, 2> value_and_presence(const V& x) {
  if constexpr (V::size == 1) {
    return simd::is_nan(x.first()) ? std::array<V, 2>{0, 0} : std::array<V, 2>{x, 1};
  } else if constexpr (!simd::finite_math) {
    return {select(isnan(x), 0, x), select(isnan(x), 0, V(1))};
  } else {
    const auto bits = pinned(to_bits(x));
    const auto missing = bits << 1 > to_bits(simd::plus_infinity<V>()) << 1;
    return {from_bits(select(missing, 0, bits)), from_bits(select(missing, 0, to_bits(V(1))))};
  }
}

/// The steps of a fold that takes each coordinate as its `value_and_presence`, on raw coordinates.
template <class Held, class Fold = std::remove_cvref_t<Held>>
struct marking_presence {
  static constexpr bool costly = is_costly<Fold>;
  Held fold;

  template <class V, class... Coordinates>
  FARNESS_INLINE auto start_for() const {
    return detail::start<V>(fold, std::type_identity<std::array<Coordinates, 2>>{}...);
  }
  FARNESS_INLINE auto combine(const auto& x, const auto& y) const {
    return detail::combine(fold, x, y);
  }
  FARNESS_INLINE auto step_at(const auto& total, const auto& column, const auto&... x) const {
    return detail::step_at(fold, total, column, value_and_presence(x)...);
  }
};

/// A `point` or a `pair` whose `reduce` is a lambda.
template <class Reduce, class Summary = nothing>
struct walker : summing<walker<Reduce, Summary>> {
  std::size_t length;
  Reduce run;
  Summary left = {};
  Summary right = {};

  template <class Fold>
  FARNESS_INLINE auto reduce(const Fold& fold) const {
    return run(fold);
  }
};

template <class Reduce, class Summary = nothing>
FARNESS_INLINE walker<Reduce, Summary> walker_of(std::size_t length, const Reduce& run,
                                                 const Summary& left = {},
                                                 const Summary& right = {}) {
  return {{}, length, run, left, right};
}

}  // namespace farness::detail::inline FARNESS_FLAGS
