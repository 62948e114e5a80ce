#pragma once

// Lists of pairs under a fold on real numbers. Every total is added up in the same order as if its
// pair were alone, and what follows runs on lanes that round as scalars do, so no value changes by
// a bit.

#include <array>
#include <cstddef>
#include <farness/detail/fold/adjacent.hpp>
#include <farness/detail/fold/along.hpp>
#include <farness/detail/fold/lists.hpp>
#include <farness/detail/fold/quick.hpp>
#include <farness/detail/fold/signs.hpp>
#include <farness/detail/simd/dispatch.hpp>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

/// A longer pair may take several runs, and hides the cost of a call.
template <class T>
FARNESS_INLINE bool worth_listing(std::size_t length) {
  return length > 0 && length <= steps_per_total * simd::widest_lanes<T>();
}

/// Part p of pair i's total goes to numbers[p × pairs_at_once + i]. Returns whether it has watched
/// the signs, and may have seen a negative number.
template <class T, class Fold, bool Watching>
struct totals_job {
  using element = T;

  template <class Tier, class List>
  FARNESS_INLINE static bool run(const Fold* fold, const List* pairs, T* numbers) {
    using V = simd::lanes_t<Tier, T>;
    const std::size_t length = pairs->length;
    const std::size_t count = pairs->count;
    sign_watch<Tier, T> signs;
    for (std::size_t first = 0; first < count; first += V::size) {
      const auto totals = totals_side_by_side(*fold, [&](std::size_t lane) FARNESS_LAMBDA {
        const std::size_t i =
            V::size <= list_multiple || first + lane < count ? first + lane : first;
        const contiguous_cursor a{pairs->a[i]};
        const contiguous_cursor b{pairs->b[i]};
        if constexpr (Watching) {
          return signs.total(*fold, 0, length, a, b);
        } else {
          return total_by_lane<Tier, T, walk::one_run>(*fold, 0, length, a, b);
        }
      });
      store_totals(totals, numbers + first);
    }
    return Watching && signs.saw_negative();
  }
};

/// The `pair` that a hook is given for the pairs of a list from `first` on.
template <class V, class List>
struct pair_group : summing<pair_group<V, List>>, quick_limits<V> {
  using T = simd::element_t<V>;
  const List& pairs;
  std::size_t first;
  nothing left = {};
  nothing right = {};

  template <class Fold>
  FARNESS_INLINE auto reduce(const Fold& fold) const {
    return total_of_steps<1>(fold, zero(fold), this->length, stepper(fold));
  }

  /// For short points.
  template <class Fold>
  [[nodiscard]] FARNESS_INLINE auto total_across(const Fold& fold) const {
    return total_of_run<1>(fold, zero(fold), 0, this->length, stepper(fold));
  }

  /// As `quick_pair`'s. Long points that lie side by side get NaN, and so are measured anew.
  template <class Fold, class... Factors>
  [[nodiscard]] FARNESS_INLINE auto total(const Fold& /*stateless*/,
                                          const Factors&... factors) const {
    const with_factors<Fold, V, sizeof...(Factors)> for_all{{factors...}};
    if (this->length < shortest_dispatched<T, Fold>) return total_across(for_all);
    using Total = decltype(total_across(for_all));
    if constexpr (adjacent) {
      return from_parts<Total>([](std::size_t) FARNESS_LAMBDA { return simd::not_a_number<V>(); });
    } else {
      return total_of_each<Total, with_factors<Fold, T, sizeof...(Factors)>>(factors...);
    }
  }

 private:
  static constexpr bool adjacent = std::is_same_v<List, adjacent_list<T>>;

  template <class Total, class Fold>
  FARNESS_INLINE Total total_of_each(const auto&... factors) const {
    using job = total_job<T, Fold, nothing, decltype(contiguous_cursor{pairs.a[0]}),
                          decltype(contiguous_cursor{pairs.b[0]})>;
    std::array<T, parts_in<Total> * V::size> numbers;
#pragma GCC unroll 1
    for (std::size_t i = 0; i < V::size; ++i) {
      const auto found = lane(simd::dispatch_from_common<job>(
          this->length, this->length, std::size_t{0}, typename job::passed{{{factors.at(i)...}}},
          nothing{}, contiguous_cursor{pairs.a[first + i]}, contiguous_cursor{pairs.b[first + i]}));
#pragma GCC unroll 4
      for (std::size_t p = 0; p < parts_in<Total>; ++p) {
        numbers[p * V::size + i] = part(found, p).first();
      }
    }
    return from_parts<Total>([&](std::size_t p) FARNESS_LAMBDA {
      return V::of([&](std::size_t i) FARNESS_LAMBDA { return numbers[p * V::size + i]; });
    });
  }

  FARNESS_INLINE V coordinates(const auto& side, std::size_t k) const {
    if constexpr (adjacent) {
      return side.template coordinates<V>(first, k);
    } else {
      return V::of([&](std::size_t i) FARNESS_LAMBDA { return side[first + i][k]; });
    }
  }

  FARNESS_INLINE static auto zero(const auto& fold) {
    return detail::start<V>(fold, std::type_identity<V>{}, std::type_identity<V>{});
  }
  FARNESS_INLINE auto stepper(const auto& fold) const {
    return [&](const auto& total, std::size_t k) FARNESS_LAMBDA {
      return detail::step_at(fold, total, column_at<V, false>{k}, coordinates(pairs.a, k),
                             coordinates(pairs.b, k));
    };
  }
};

/// Turns the totals that `totals_job` left, or for short points the points, into `quick_value`s.
struct quick_values_job {
  template <class Tier, class Metric, class Fold, class List, class T>
  FARNESS_INLINE static listing run(const Metric* metric, const Fold* fold, const List* pairs,
                                    const T* numbers, T* out) {
    using V = simd::lanes_t<Tier, T>;
    const std::size_t length = pairs->length;
    const std::size_t count = pairs->count;
    const quick_limits<V> limits(length);
    V sum = 0;
    for_each_whole_register<V>(count, [&](std::size_t i) FARNESS_LAMBDA {
      const pair_group<V, List> group{{}, limits, *pairs, i};
      using Total = decltype(group.total_across(*fold));
      const auto stored = [&](std::size_t p)
                              FARNESS_LAMBDA { return V::load(&numbers[p * pairs_at_once + i]); };
      const V found = quick_value(*metric,
                                  length < shortest_dispatched<T, Fold> ? group.total_across(*fold)
                                                                        : from_parts<Total>(stored),
                                  group);
      found.store(out + i);
      sum = sum + found;
    });
    return simd::is_nan(combine_lanes(nothing{}, sum).first()) ? listing::with_gaps
                                                               : listing::whole;
  }
};

/// out[i] is the `quick_value` of pair i. If it is `Watching`, it declines points that fill a
/// register and may have a negative number.
template <bool Watching = false, class T, class Metric, class List>
FARNESS_INLINE listing quick_values(const Metric& metric, const List& pairs, T* out) {
  const auto& fold = first_pass_of<T>(metric);
  using Fold = std::remove_cvref_t<decltype(fold)>;
  using Total =
      decltype(std::declval<pair_group<simd::scalar::lanes<T>, List>>().total_across(fold));
  std::array<T, parts_in<Total> * pairs_at_once> numbers;
  if (pairs.length >= shortest_dispatched<T, Fold>) {
    if constexpr (std::is_same_v<List, adjacent_list<T>>) {
      simd::dispatch_from_common<adjacent_totals_job<T, Fold>>(pairs.length, &fold, &pairs,
                                                               numbers.data());
    } else if (simd::dispatch_from_common<totals_job<T, Fold, Watching>>(pairs.length, &fold,
                                                                         &pairs, numbers.data())) {
      return listing::declined;
    }
  }
  return simd::side_by_side_tier::enter<quick_values_job>(&metric, &fold, &pairs, numbers.data(),
                                                          out);
}

}  // namespace farness::detail::inline FARNESS_FLAGS
