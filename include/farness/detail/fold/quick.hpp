#pragma once

// A metric's hooks suit a matrix, where preparing a point costs nothing. For one pair the textbook
// formula is faster, and on most input as accurate. `quick(sums, pair)` tries it, given the total
// of the metric's fold `quick_sums`. It gives NaN unless it can vouch for the result; the hooks
// then decide. Its lanes hold one pair, or several side by side.

#include <bit>
#include <cstddef>
#include <farness/detail/fold/along.hpp>
#include <limits>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

/// What `quick` needs in order to vouch for a value.
template <class V>
struct quick_limits {
  using T = simd::element_t<V>;

  /// One rounding, as a share of the promised error t.
  static constexpr T rounding = std::numeric_limits<T>::epsilon() / 2 /
                                static_cast<T>(std::is_same_v<T, float> ? 1e-5 : 1e-12);

  std::size_t length;
  /// The most by which a total of terms that are not costly is off, in units of t × Σ|term|.
  V sum_error;

  FARNESS_INLINE explicit quick_limits(std::size_t coordinates)
      : length(coordinates), sum_error(V(roundings(coordinates)) * rounding) {}

  /// Whether sums of this size can be multiplied, and have lost nothing to underflow.
  FARNESS_INLINE static auto moderate(const V& x, const V& y) {
    constexpr T limit = simd::part_of_range<V, 3, 8>;
    return (at_most(x, y) > 1 / limit) & (x + y < limit);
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

/// A fold whose `step` takes two more arguments, which are the same for every coordinate.
template <class Fold, class Factor>
struct with_factors {
  static constexpr bool costly = is_costly<Fold>;
  Factor u;
  Factor v;

  FARNESS_INLINE static auto start(const auto& zero) {
    using V = std::remove_cvref_t<decltype(zero)>;
    return detail::start<V>(Fold{}, std::type_identity<V>{}, std::type_identity<V>{});
  }
  template <class V>
  FARNESS_INLINE auto step(const auto& total, const V& a, const V& b) const {
    return Fold::step(total, a, b, V(u), V(v));
  }
};

/// The `pair` that `quick` is given for one pair.
template <class T, class A, class B, class V = simd::scalar::lanes<T>>
struct quick_pair : quick_limits<V> {
  A a;
  B b;

  /// A second pass: the total of the fold `with_factors`.
  template <class Fold>
  [[nodiscard]] FARNESS_INLINE auto total(const Fold& /*stateless*/, const V& u, const V& v) const {
    return lane(total_along<T>(with_factors<Fold, T>{u.first(), v.first()}, this->length, a, b));
  }
};

/// Each point's own sum.
struct both_sums {
  FARNESS_INLINE static auto term(const auto& a, const auto& b) { return std::array{a, b}; }
};

}  // namespace farness::detail::inline FARNESS_FLAGS
