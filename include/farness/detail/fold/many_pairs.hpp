#pragma once

// Many pairs in one call, a lane to each. Every total is added up in the same order as if its pair
// were alone, and what follows runs on lanes that round as scalars do, so no value changes by a
// bit.

#include <array>
#include <cstddef>
#include <farness/detail/fold/along.hpp>
#include <farness/detail/fold/quick.hpp>
#include <farness/detail/simd/dispatch.hpp>
#include <farness/detail/simd/shuffles.hpp>

namespace farness::detail::inline FARNESS_FLAGS {

/// With -ffast-math a compiler estimates the roots and quotients of lanes, but not those of
/// scalars.
inline constexpr bool groups_round_as_pairs = !simd::fast_math;

/// A multiple of every register's lanes.
inline constexpr std::size_t pairs_at_once = 64;

// Where the contiguous points on one side of the pairs begin.

template <class T>
struct spaced_points {
  const T* first;
  std::ptrdiff_t step;

  FARNESS_INLINE const T* operator[](std::size_t i) const {
    return first + static_cast<std::ptrdiff_t>(i) * step;
  }
};

template <class T>
using listed_points = std::array<const T*, pairs_at_once>;

template <class A, class B>
struct pair_list {
  std::size_t count;
  std::size_t length;
  A a;
  B b;
};

/// A longer pair may take several runs, and hides the cost of a call.
template <class T>
FARNESS_INLINE bool worth_listing(std::size_t length) {
  return length > 0 && length <= steps_per_total * simd::widest_lanes<T>();
}

/// `combine_lanes` for each of 2 × Distance totals. Lane i of the first then has the i-th result.
template <std::size_t Distance, class Fold, class Total>
FARNESS_INLINE void combine_lanes_of_each(const Fold& fold, Total* totals) {
  if constexpr (Distance > 0) {
#pragma GCC unroll 1
    for (std::size_t i = 0; i < Distance; ++i) {
      const auto half = [&](auto upper) FARNESS_LAMBDA {
        return from_parts<Total>([&](std::size_t p) FARNESS_LAMBDA {
          return simd::halves_of<Distance, upper>(part(totals[i], p),
                                                  part(totals[i + Distance], p));
        });
      };
      assign(totals[i], detail::combine(fold, half(std::false_type{}), half(std::true_type{})));
    }
    combine_lanes_of_each<Distance / 2>(fold, totals);
  }
}

/// Part p of pair i's total goes to numbers[p × pairs_at_once + i].
template <class T, class Fold>
struct totals_job {
  using element = T;

  template <class Tier, class List>
  FARNESS_INLINE static void run(const Fold* fold, const List* pairs, T* numbers) {
    using V = simd::lanes_t<Tier, T>;
    const std::size_t length = pairs->length;
    const std::size_t count = pairs->count;
    const auto total_of = [&](std::size_t i) FARNESS_LAMBDA {
      return total_by_lane<Tier, T, walk::one_run>(*fold, 0, length, contiguous_cursor{pairs->a[i]},
                                                   contiguous_cursor{pairs->b[i]});
    };
    using Total = decltype(total_of(0));
    for (std::size_t first = 0; first < count; first += V::size) {
      std::array<Total, V::size> totals;
#pragma GCC unroll 1
      for (std::size_t i = 0; i < V::size; ++i) {
        assign(totals[i], total_of(first + i < count ? first + i : first));
      }
      combine_lanes_of_each<V::size / 2>(*fold, totals.data());
#pragma GCC unroll 4
      for (std::size_t p = 0; p < parts_in<Total>; ++p) {
        part(totals[0], p).store(numbers + p * pairs_at_once + first);
      }
    }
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

  /// As `quick_pair`'s.
  template <class Fold>
  [[nodiscard]] FARNESS_INLINE auto total(const Fold& /*stateless*/, const V& u, const V& v) const {
    if (this->length < simd::short_length) return total_across(with_factors<Fold, V>{u, v});
    using Total = decltype(total_across(with_factors<Fold, V>{u, v}));
    std::array<T, V::size> us;
    std::array<T, V::size> vs;
    u.store(us.data());
    v.store(vs.data());
    std::array<T, parts_in<Total> * V::size> numbers;
#pragma GCC unroll 1
    for (std::size_t i = 0; i < V::size; ++i) {
      using job = total_job<T, with_factors<Fold, T>, decltype(contiguous_cursor{pairs.a[0]}),
                            decltype(contiguous_cursor{pairs.b[0]})>;
      const auto found = lane(simd::dispatch_within<job>(
          this->length, this->length, std::size_t{0}, typename job::passed{{us[i], vs[i]}},
          contiguous_cursor{pairs.a[first + i]}, contiguous_cursor{pairs.b[first + i]}));
#pragma GCC unroll 4
      for (std::size_t p = 0; p < parts_in<Total>; ++p) {
        numbers[p * V::size + i] = part(found, p).first();
      }
    }
    return from_parts<Total>([&](std::size_t p) FARNESS_LAMBDA {
      return V::of([&](std::size_t i) FARNESS_LAMBDA { return numbers[p * V::size + i]; });
    });
  }

 private:
  FARNESS_INLINE static auto zero(const auto& fold) {
    return detail::start<V>(fold, std::type_identity<V>{}, std::type_identity<V>{});
  }
  FARNESS_INLINE auto stepper(const auto& fold) const {
    return [&](const auto& total, std::size_t k) FARNESS_LAMBDA {
      return detail::step_at(
          fold, total, column_at<V, false>{k},
          V::of([&](std::size_t i) FARNESS_LAMBDA { return pairs.a[first + i][k]; }),
          V::of([&](std::size_t i) FARNESS_LAMBDA { return pairs.b[first + i][k]; }));
    };
  }
};

/// NaN for the pairs that need the careful form.
template <class Fold, class Total, class Group>
FARNESS_INLINE auto finish_unless_suspect(const Fold& fold, const Total& total,
                                          const Group& group) {
  if constexpr (has_careful_form<Fold, Total, Group>) {
    return group.if_sure(!fold.suspect(total, group), detail::finish(fold, total, group));
  } else {
    return detail::finish(fold, total, group);
  }
}

template <class T>
using group_lanes = simd::lanes_t<simd::side_by_side_tier, T>;

/// out[i] = `value(total, pair)`, for a list of whole groups. Returns false if any may be NaN.
template <class T, class Fold, class List, class Value>
FARNESS_INLINE bool values_from_totals(const Fold& fold, const List& pairs, const Value& value,
                                       T* out) {
  using V = group_lanes<T>;
  using Total = decltype(std::declval<pair_group<V, List>>().total_across(fold));
  const std::size_t length = pairs.length;
  const std::size_t count = pairs.count;
  std::array<T, parts_in<Total> * pairs_at_once> numbers;
  if (length >= simd::short_length) {
    simd::dispatch_within<totals_job<T, Fold>>(length, &fold, &pairs, numbers.data());
  }
  const quick_limits<V> limits(length);
  V sum = 0;
  for (std::size_t i = 0; i < count; i += V::size) {
    const pair_group<V, List> group{{}, limits, pairs, i};
    const auto stored = [&](std::size_t p)
                            FARNESS_LAMBDA { return V::load(&numbers[p * pairs_at_once + i]); };
    const V found = value(
        length < simd::short_length ? group.total_across(fold) : from_parts<Total>(stored), group);
    found.store(out + i);
    sum = sum + found;
  }
  return !simd::is_nan(combine_lanes<V::size / 2>(nothing{}, sum).first());
}

}  // namespace farness::detail::inline FARNESS_FLAGS
