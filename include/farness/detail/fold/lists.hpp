#pragma once

// Many pairs in one call, a lane to each: what every family's `measure_list` shares.

#include <array>
#include <cstddef>
#include <cstdint>
#include <farness/detail/fold/hooks.hpp>
#include <farness/detail/points/elements.hpp>
#include <farness/detail/range_concepts.hpp>
#include <farness/detail/simd/dispatch.hpp>
#include <farness/detail/simd/shuffles.hpp>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

/// With -ffast-math a compiler estimates the roots and quotients of lanes, but not those of
/// scalars.
inline constexpr bool lists_round_as_pairs = !simd::fast_math;

/// The most pairs in a list. It is a multiple of every register's lanes.
inline constexpr std::size_t pairs_at_once = 64;

/// A list's count is a multiple of this, and so fills registers of 64-bit numbers.
inline constexpr std::size_t list_multiple = 8;

/// What `measure_list` did.
enum class listing : std::uint8_t {
  declined,  ///< nothing, since these points are not worth it
  whole,     ///< gave each pair the very bits that `measure` would
  with_gaps  ///< the same, but each NaN is still to be measured
};

/// The points on one side of a list: those from `first` on, or that one again and again if `step`
/// is 0. They are all as long as each other, and checked as for `measure_line`.
template <class Points>
struct list_side {
  const Points& points;
  std::size_t first;
  std::size_t step;

  FARNESS_INLINE decltype(auto) operator[](std::size_t n) const { return points[first + n * step]; }
};

/// Points whose elements outlive the call that yields them.
template <class Points>
concept lasting =
    evenly_spaced<Points> || std::is_lvalue_reference_v<decltype(std::declval<Points>()[0])> ||
    std::ranges::borrowed_range<typename Points::point>;

/// Those, where the elements are also contiguous.
template <class Points, class P = typename Points::point>
concept listable =
    lasting<Points> && in_memory<P> && requires(const P& point) { elements_of(point).data(); };

// Where the points on one side begin.

template <class T>
struct spaced_points {
  const T* first;
  std::ptrdiff_t step;

  FARNESS_INLINE const T* operator[](std::size_t i) const {
    return first + static_cast<std::ptrdiff_t>(i) * step;
  }
};

template <class T>
class listed_points {
 public:
  template <class Side, class Start>
  FARNESS_INLINE listed_points(const Side& side, std::size_t count, const Start& start) {
    for (std::size_t n = 0; n < count; ++n) starts_[n] = start(side[n]);
  }

  FARNESS_INLINE const T* operator[](std::size_t i) const { return starts_[i]; }

 private:
  std::array<const T*, pairs_at_once> starts_;
};

template <class A, class B>
struct pair_list {
  std::size_t count;
  std::size_t length;
  A a;
  B b;
};

template <class Points, class Start>
FARNESS_INLINE auto starts_of(const list_side<Points>& side, std::size_t count,
                              const Start& start) {
  using T = std::remove_cvref_t<decltype(*start(side[0]))>;
  if constexpr (evenly_spaced<Points>) {
    return spaced_points<T>{start(side[0]), start(side[1]) - start(side[0])};
  } else {
    return listed_points<T>(side, count, start);
  }
}

struct first_element {
  FARNESS_INLINE auto operator()(const auto& point) const { return elements_of(point).data(); }
};

/// `start(point)` is the address of its first element.
template <class Left, class Right, class Start = first_element>
FARNESS_INLINE auto list_of(const list_side<Left>& a, const list_side<Right>& b, std::size_t count,
                            std::size_t length, const Start& start = {}) {
  return pair_list<decltype(starts_of(a, 0, start)), decltype(starts_of(b, 0, start))>{
      count, length, starts_of(a, count, start), starts_of(b, count, start)};
}

/// Part p of the totals goes to numbers + p × pairs_at_once.
template <class Total, class T>
FARNESS_INLINE void store_totals(const Total& totals, T* numbers) {
#pragma GCC unroll 4
  for (std::size_t p = 0; p < parts_in<Total>; ++p) {
    part(totals, p).store(numbers + p * pairs_at_once);
  }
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

/// Lane i holds the lanes of `total_of(i)`, combined in the same order as for a lone pair.
template <class Fold, class TotalOf>
FARNESS_INLINE auto totals_side_by_side(const Fold& fold, const TotalOf& total_of) {
  using Total = decltype(total_of(0));
  std::array<Total, part_t<Total>::size> totals;
#pragma GCC unroll 1
  for (std::size_t i = 0; i < totals.size(); ++i) assign(totals[i], total_of(i));
  combine_lanes_of_each<totals.size() / 2>(fold, totals.data());
  return copy_of(totals[0]);
}

}  // namespace farness::detail::inline FARNESS_FLAGS
