#pragma once

// Runs all of a fold's hooks on one pair.

#include <cstddef>
#include <farness/detail/fold/along.hpp>
#include <farness/detail/fold/totals.hpp>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

/// Prepares each register as it is loaded, so that a lone pair needs no buffer.
template <class Fold, class Cursor, class Summary>
struct preparing_cursor {
  const Fold& fold;
  Cursor raw;
  const Summary& summary;

  template <class V>
  [[nodiscard]] FARNESS_INLINE auto load(std::size_t k) const {
    return detail::prepare(fold, raw.template load<V>(k), summary);
  }
};

/// The `pair` that `finish`, `suspect`, `careful` and `alone` are given.
template <class Tier, class T, walk Walk, class Summary, class A, class B>
struct pair_along : summing<pair_along<Tier, T, Walk, Summary, A, B>> {
  std::size_t length;
  const Summary& left;
  const Summary& right;
  A a;
  B b;

  template <class Fold>
  FARNESS_INLINE auto reduce(const Fold& fold) const {
    return reduce_along<Tier, T, Walk>(fold, length, a, b);
  }
};

template <class Fold, class T, walk Walk = walk::unrolled>
struct pair_job {
  using element = T;
  static constexpr auto needs = simd::extension_of<Fold>;

  template <class Tier, class A, class B>
  FARNESS_INLINE static auto run(std::size_t length, const Fold* fold, A a, B b) {
    const nothing none;
    const pair_along<Tier, T, Walk, nothing, A, B> raw{{}, length, none, none, a, b};
    if constexpr (requires(Fold& found) { found.alone(raw); }) {
      return numbers_of(fold->alone(raw));
    } else {
      const auto [left, right] = summaries<Tier>(length, *fold, a, b);
      using Summary = std::remove_const_t<decltype(left)>;
      const pair_along<Tier, T, walk::brief, Summary, preparing_cursor<Fold, A, Summary>,
                       preparing_cursor<Fold, B, Summary>>
          pair{{}, length, left, right, {*fold, a, left}, {*fold, b, right}};

      const auto total = reduce_along<Tier, T, Walk>(*fold, length, pair.a, pair.b);
      if constexpr (has_careful_form<Fold, decltype(total), decltype(pair)>) {
        if (any(fold->suspect(total, pair))) [[unlikely]] {
          return numbers_of(fold->careful(total, pair));
        }
      }
      return numbers_of(detail::finish(*fold, total, pair));
    }
  }

 private:
  template <class Tier, class A, class B>
  FARNESS_INLINE static auto summaries(std::size_t length, const Fold& fold, A a, B b) {
    const auto of = [&]<class Cursor>(Cursor cursor) FARNESS_LAMBDA {
      return detail::summarize(fold, point_along<Tier, T, Cursor, Walk>{{}, length, cursor});
    };
    std::array<decltype(of(a)), 2> both;
    if constexpr (Walk == walk::brief && std::is_same_v<A, B>) {
#pragma GCC unroll 1
      for (std::size_t i = 0; i < 2; ++i) assign(both[i], of(i == 0 ? a : b));
    } else {
      assign(both[0], of(a));
      assign(both[1], of(b));
    }
    return both;
  }
};

/// The brief walk is for the few pairs that a faster way has given up on. A
/// `last_resort` is too rare to be worth compiling for any tier.
template <class T, walk Walk, class Fold, class A, class B>
[[gnu::noinline]] auto by_every_hook(const Fold& fold, std::size_t length, A a, B b) {
  if constexpr (Walk == walk::brief && requires { requires Fold::last_resort; }) {
    return simd::scalar::tier::enter<pair_job<Fold, T, Walk>>(length, &fold, a, b);
  } else if constexpr (Walk == walk::brief) {
    return simd::dispatch_seldom<pair_job<Fold, T, Walk>>(length, &fold, a, b);
  } else {
    return simd::dispatch_along<pair_job<Fold, T, Walk>>(length, &fold, a, b);
  }
}

/// A pair outside any tier.
template <class T, class A, class B>
using scalar_pair = pair_along<simd::scalar::tier, T, walk::brief, nothing, A, B>;

/// A fold that has nothing to do before its steps. Only those then need a tier.
template <class Fold, class T, class Cursor = contiguous_cursor<T>,
          class Point = point_along<simd::short_tier, T, Cursor>>
concept steps_at_once =
    std::is_same_v<decltype(detail::summarize(std::declval<const Fold&>(), Point{})), nothing> &&
    !prepares<Fold, simd::scalar::lanes<T>, nothing> &&
    !requires(Fold& fold, const scalar_pair<T, Cursor, Cursor>& pair) { fold.alone(pair); };

/// The fold's value for two spans of the same length, computed in T. Only a fold that
/// `steps_at_once` may have an `if_negative`, as for `total_of_pair`.
template <class T, walk Walk = walk::unrolled, class Fold, class A, class B,
          class IfNegative = nothing>
FARNESS_INLINE auto fold_pair(const Fold& fold, const A& a, const B& b,
                              [[maybe_unused]] const IfNegative& if_negative = {}) {
  const nothing none;
  using Pair = scalar_pair<T, decltype(cursor_of(a)), decltype(cursor_of(b))>;
  const Pair pair{{}, a.size(), none, none, cursor_of(a), cursor_of(b)};
  if constexpr (Walk == walk::unrolled && steps_at_once<Fold, T>) {
    const auto total = lane(total_of_pair<T>(fold, a, b, if_negative));
    if constexpr (has_careful_form<Fold, decltype(total), Pair>) {
      if (any(fold.suspect(total, pair))) [[unlikely]] {
        return by_every_hook<T, walk::brief>(fold, pair.length, pair.a, pair.b);
      }
    }
    return numbers_of(detail::finish(fold, total, pair));
  } else {
    static_assert(std::is_same_v<IfNegative, nothing>);
    return by_every_hook<T, Walk>(fold, pair.length, pair.a, pair.b);
  }
}

}  // namespace farness::detail::inline FARNESS_FLAGS
