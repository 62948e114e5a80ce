#pragma once

// Measures a line of pairs on the rows of a column-major matrix, without copying them.

#include <cstddef>
#include <farness/concepts.hpp>
#include <farness/detail/engine/line.hpp>
#include <farness/detail/fold/adjacent.hpp>
#include <farness/detail/fold/many_pairs.hpp>
#include <farness/points.hpp>
#include <optional>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

template <class X, class T>
concept points_in_memory =
    has_lasting_points<X> && in_memory<point_t<X>> && std::is_same_v<element_t<point_t<X>>, T>;

template <class M, class X, class Y, class T>
concept measured_in_place =
    has_family<M> && one_of<points_view<T, false>, X, Y> && points_in_memory<X, T> &&
    points_in_memory<Y, T> && requires { requires M::family::template takes_adjacent<M, T>; };

/// The points from `first` on, if they lie side by side; or that one point, if `step` is 0.
template <class X, class T = element_t<point_t<X>>>
std::optional<adjacent_points<T>> adjacent_from(const X& points, std::size_t first,
                                                std::size_t step) {
  const auto start = [&](std::size_t i) { return cursor_of(elements_of(point_at(points, i))); };
  adjacent_points<T> found{start(first).first, 1, step == 0};
  if constexpr (requires { start(first).stride; }) found.stride = start(first).stride;
  if (found.shared || (evenly_spaced<X> && start(first + 1).first == found.first + 1)) return found;
  return std::nullopt;
}

/// Returns false if the points do not lie side by side, or if some pair needs more care. The whole
/// line is then still to be measured.
template <class M, class X, class Y, class T>
bool measure_in_place([[maybe_unused]] const M& metric, [[maybe_unused]] const X& x,
                      [[maybe_unused]] const Y& y, [[maybe_unused]] const line_of_pairs<T>& line) {
  if constexpr (measured_in_place<M, X, Y, T>) {
    const std::size_t length = length_of(point_at(x, line.i));
    if (line.count < fewest_adjacent || line.stride != 1 || length == 0 ||
        !simd::has_common_tier()) {
      return false;
    }
    for (std::size_t next = 0; next < line.count; next += pairs_at_once) {
      const std::size_t n = smaller(next, line.count - fewest_adjacent);
      const auto a = adjacent_from(x, line.i + n * line.down, line.down);
      const auto b = adjacent_from(y, line.j + n * line.across, line.across);
      if (!a || !b) return false;
      const adjacent_list<T> pairs{smaller(pairs_at_once, line.count - n), length, *a, *b};
      if (quick_values(metric, pairs, line.out + n) != listing::whole) return false;
    }
    return true;
  } else {
    return false;
  }
}

}  // namespace farness::detail::inline FARNESS_FLAGS
