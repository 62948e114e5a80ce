#pragma once

// One total along a point or a pair, taken from outside any tier.

#include <array>
#include <cstddef>
#include <farness/detail/fold/along.hpp>
#include <farness/detail/fold/signs.hpp>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

/// From this length on a total is worth a call. Four doubles fill an AVX2 register too.
template <class T, class Fold>
inline constexpr std::size_t shortest_dispatched =
    is_costly<Fold> && std::is_same_v<T, double> ? 4 : simd::short_length;

/// Joins the totals `run(first, count)` of a point that may be longer than one run, on a tier with
/// so many `lanes`. The last run takes in what would not fill a register.
template <class Fold, class Run>
FARNESS_INLINE auto total_of_runs(const Fold& fold, std::size_t length, std::size_t lanes,
                                  const Run& run) {
  std::array<decltype(run(0, 0)), 1> total;
  const std::size_t reach = length - lanes + 1;
  total_in_runs(fold, total, reach, steps_in_run<Fold> * lanes,
                [&](auto& one, std::size_t first, std::size_t last) FARNESS_LAMBDA {
                  assign(one[0], run(first, (last == reach ? length : last) - first));
                });
  return copy_of(total[0]);
}

/// One total and nothing else, so that the call needs no stack. `Flag` is `nothing`, or a pointer
/// to a bool that is set if a coordinate may be negative.
template <class T, class Fold, class Flag, class... Cursors>
struct total_job {
  using element = T;
  static constexpr auto needs = simd::extension_of<Fold>;
  using numbers = decltype(numbers_of(detail::start<simd::scalar::lanes<T>>(
      std::declval<const Fold&>(),
      std::type_identity<decltype(std::declval<Cursors>().template load<simd::scalar::lanes<T>>(
          0))>{}...)));
  using argument = std::conditional_t<std::is_trivially_copyable_v<Fold> && sizeof(Fold) <= 16,
                                      Fold, const Fold&>;
  struct passed {
    argument fold;
  };

  template <class Tier>
  FARNESS_INLINE static numbers run(std::size_t length, std::size_t first, passed given,
                                    [[maybe_unused]] Flag negative, Cursors... cursors) {
    if constexpr (std::is_same_v<Flag, nothing>) {
      return numbers_of(combine_lanes(given.fold, total_by_lane<Tier, T, walk::one_run>(
                                                      given.fold, first, length, cursors...)));
    } else {
      sign_watch<Tier, T> signs;
      const auto by_lane = signs.total(given.fold, first, length, cursors...);
      if (signs.saw_negative()) [[unlikely]] {
        *negative = true;
      }
      return numbers_of(combine_lanes(given.fold, by_lane));
    }
  }

  /// For more than one run.
  [[gnu::noinline]] static numbers in_runs(std::size_t length, passed given, Flag negative,
                                           Cursors... cursors) {
    const auto run = [&](std::size_t first, std::size_t count) FARNESS_LAMBDA {
      return lane(simd::dispatch<total_job>(count, first, given, negative, cursors...));
    };
    return numbers_of(total_of_runs(given.fold, length, simd::widest_lanes<T>(), run));
  }

  FARNESS_INLINE static numbers of(std::size_t length, passed given, Flag negative,
                                   Cursors... cursors) {
    if (length > steps_in_run<Fold> * simd::narrowest_lanes<T> &&
        length > steps_in_run<Fold> * simd::widest_lanes<T>()) {
      return in_runs(length, given, negative, cursors...);
    }
    if (length < shortest_dispatched<T, Fold>) {
      return run<simd::short_tier>(length, 0, given, negative, cursors...);
    }
    return simd::dispatch_within<total_job>(length, length, std::size_t{0}, given, negative,
                                            cursors...);
  }
};

/// The total of a fold over one or two cursors, computed in T, as a number or an array of them.
template <class T, class Fold, class... Cursors>
FARNESS_INLINE auto total_along(const Fold& fold, std::size_t length, Cursors... cursors) {
  return total_job<T, Fold, nothing, Cursors...>::of(length, {fold}, {}, cursors...);
}

/// The same for two spans of one length. It also calls `if_negative`, unless that is `nothing`, if
/// either may have a negative number.
template <class T, class Fold, class A, class B, class IfNegative>
FARNESS_INLINE auto total_of_pair(const Fold& fold, const A& a, const B& b,
                                  [[maybe_unused]] const IfNegative& if_negative) {
  if constexpr (std::is_same_v<IfNegative, nothing>) {
    return total_along<T>(fold, a.size(), cursor_of(a), cursor_of(b));
  } else {
    bool negative = false;
    const auto total =
        total_job<T, Fold, bool*, decltype(cursor_of(a)), decltype(cursor_of(b))>::of(
            a.size(), {fold}, &negative, cursor_of(a), cursor_of(b));
    if (negative) [[unlikely]] {
      if_negative();
    }
    return total;
  }
}

struct sum_of_squares {
  FARNESS_INLINE static auto term(const auto& x) { return x * x; }
};

/// The total of a fold of one argument over a span, computed in T.
template <class T, class Fold, class Elements>
FARNESS_INLINE auto fold_point(const Elements& elements) {
  return total_along<T>(Fold{}, elements.size(), cursor_of(elements));
}

}  // namespace farness::detail::inline FARNESS_FLAGS
