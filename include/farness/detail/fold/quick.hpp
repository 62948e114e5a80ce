#pragma once

// A metric's hooks suit a matrix, where preparing a point costs nothing. For one pair the textbook
// formula is faster, and on most input as accurate. `quick(sums, pair)` tries it, given the total
// of the metric's fold `quick_sums`. It gives NaN unless it can vouch for the result; the hooks
// then decide. Its lanes hold one pair, or several side by side.

#include <array>
#include <bit>
#include <cstddef>
#include <farness/detail/fold/totals.hpp>
#include <farness/detail/tolerance.hpp>
#include <limits>
#include <type_traits>
#include <utility>

namespace farness::detail::inline FARNESS_FLAGS {

/// What `quick` needs in order to vouch for a value.
template <class V>
struct quick_limits {
  using T = simd::element_t<V>;

  /// The promised error t.
  static constexpr T tolerance = static_cast<T>(detail::tolerance<T>);
  /// One rounding, as a share of t.
  static constexpr T rounding = std::numeric_limits<T>::epsilon() / 2 / tolerance;

  std::size_t length;
  /// The most by which a total of terms that are not costly is off, in units of t × Σ|term|.
  V sum_error;

  FARNESS_INLINE explicit quick_limits(std::size_t coordinates)
      : length(coordinates), sum_error(V(roundings(coordinates)) * rounding) {}

  /// Whether sums of this size can be multiplied, and have lost nothing to underflow.
  FARNESS_INLINE static auto moderate(const V& x, const V& y) {
    constexpr T limit = simd::part_of_range<V, 3, 8>;
    return (x > 1 / limit) & (y > 1 / limit) & (x + y < limit);
  }

  FARNESS_INLINE static V if_sure(const auto& sure, const V& value) {
    return select(sure, value, simd::not_a_number<V>());
  }

 private:
  FARNESS_INLINE static int roundings(std::size_t length) {
    if (length < simd::short_length) return static_cast<int>(length);
    // The steps of one running total, the tail, and a tree over the totals, lanes and runs.
    const int tree = std::countr_zero(2 * simd::widest_lanes<T>());
    const std::size_t steps = length >> tree;
    const std::size_t in_runs =
        steps_per_total + static_cast<std::size_t>(std::bit_width(steps / steps_per_total));
    return static_cast<int>(steps < steps_per_total ? steps : in_runs) + 2 + tree;
  }
};

/// A fold whose `step` takes N more arguments, which are the same for every coordinate.
template <class Fold, class Factor, std::size_t N, class = std::make_index_sequence<N>>
struct with_factors;

template <class Fold, class Factor, std::size_t N, std::size_t... I>
struct with_factors<Fold, Factor, N, std::index_sequence<I...>> {
  static constexpr bool costly = is_costly<Fold>;
  std::array<Factor, N> factors;

  FARNESS_INLINE static auto start(const auto& zero) {
    using V = std::remove_cvref_t<decltype(zero)>;
    return detail::start<V>(Fold{}, std::type_identity<V>{}, std::type_identity<V>{});
  }
  template <class V>
  FARNESS_INLINE auto step(const auto& total, const V& a, const V& b) const {
    return Fold::step(total, a, b, V(factors[I])...);
  }
};

/// The `pair` that `quick` is given for one pair.
template <class T, class A, class B, class V = simd::scalar::lanes<T>>
struct quick_pair : summing<quick_pair<T, A, B>>, quick_limits<V> {
  A a;
  B b;
  nothing left = {};
  nothing right = {};

  template <class Fold>
  FARNESS_INLINE auto reduce(const Fold& fold) const {
    return reduce_along<simd::scalar::tier, T, walk::brief>(fold, this->length, a, b);
  }

  /// A further pass: the total of the fold `with_factors`.
  template <class Fold, class... Factors>
  [[nodiscard]] FARNESS_INLINE auto total(const Fold& /*stateless*/,
                                          const Factors&... factors) const {
    const with_factors<Fold, T, sizeof...(Factors)> fold{{factors.first()...}};
    return lane(total_along<T>(fold, this->length, a, b));
  }
};

/// A metric whose sums need its parameters makes the fold itself, to compute in T.
template <class Metric, class T>
concept has_quick_sums = requires { typename Metric::quick_sums; } ||
                         requires(const Metric& metric) { metric.template quick_sums_in<T>(); };

/// The fold whose total `quick_value` takes.
template <class T, class Metric>
FARNESS_INLINE decltype(auto) first_pass_of(const Metric& metric) {
  if constexpr (requires { typename Metric::quick_sums; }) {
    return typename Metric::quick_sums{};
  } else if constexpr (has_quick_sums<Metric, T>) {
    return metric.template quick_sums_in<T>();
  } else {
    return (metric);
  }
}

/// NaN for the pairs that need the careful form.
template <class Fold, class Total, class Pair>
FARNESS_INLINE auto finish_unless_suspect(const Fold& fold, const Total& total, const Pair& pair) {
  const auto value = detail::finish(fold, total, pair);
  if constexpr (has_careful_form<Fold, Total, Pair>) {
    return quick_limits<std::remove_const_t<decltype(value)>>::if_sure(!fold.suspect(total, pair),
                                                                       value);
  } else {
    return value;
  }
}

/// A fold that has nothing to do before its steps is its own quick form.
template <class Metric, class Total, class Pair>
FARNESS_INLINE auto quick_value(const Metric& metric, const Total& total, const Pair& pair) {
  if constexpr (has_quick_sums<Metric, typename Pair::T>) {
    return metric.quick(total, pair);
  } else {
    return finish_unless_suspect(metric, total, pair);
  }
}

/// The quick form's value for two spans of one length. See `total_of_pair` for `if_negative`.
template <class T, class Metric, class A, class B, class IfNegative = nothing>
FARNESS_INLINE T quick_value_of(const Metric& metric, const A& a, const B& b,
                                const IfNegative& if_negative = {}) {
  const quick_pair<T, decltype(cursor_of(a)), decltype(cursor_of(b))> pair{
      {}, quick_limits<simd::scalar::lanes<T>>(a.size()), cursor_of(a), cursor_of(b)};
  const auto sums = lane(total_of_pair<T>(first_pass_of<T>(metric), a, b, if_negative));
  return metric.quick(sums, pair).first();
}

/// Each point's own sum.
struct both_sums {
  FARNESS_INLINE static auto term(const auto& a, const auto& b) { return std::array{a, b}; }
};

}  // namespace farness::detail::inline FARNESS_FLAGS
