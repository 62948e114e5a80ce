#pragma once

// The strategy that rules nothing out.

#include <array>
#include <cstddef>
#include <farness/detail/engine/buffer.hpp>
#include <farness/detail/engine/line.hpp>
#include <farness/detail/engine/stretch.hpp>
#include <farness/detail/search/collector.hpp>
#include <span>

namespace farness::detail::inline FARNESS_FLAGS {

/// Queries that share a stretch of points while it is in the cache.
inline constexpr std::size_t looped_queries = 16;

template <class Measure>
void measure_each(collector& search, position_range range, const Measure& measure) {
  for (std::size_t at = range.first; at < range.last; ++at) {
    const std::size_t point = range.order[at];
    if (!search.admits(point)) continue;
    const auto key = static_cast<double>(measure(point));
    if (!search.wants(key, point) || simd::is_nan(key)) continue;
    search.take({point, key, key});
    if (search.satisfied()) return;
  }
}

inline constexpr std::size_t looped_points = 256;

/// Calls `visit(collector, stretch)` for each stretch of points that a query may want.
template <class Visit>
void search_by_loop(query_batch queries, const position_range& range, const Visit& visit) {
  for (std::size_t first = range.first; first < range.last; first += looped_points) {
    for (collector* const search : queries) {
      const std::size_t last =
          smaller(smaller(first + looped_points, range.last), search->end_position);
      if (search->satisfied() || !search->wants_any(first, last)) continue;
      visit(*search, position_range{range.order, first, last});
    }
  }
}

/// `measure_each`, for rows in their own order. The metric takes them in lists.
template <class Result, class M, class A, class B>
void measure_rows(collector& search, position_range range, const M& metric,
                  std::span<const A> query, const points_view<B>& points) {
  const std::size_t count = range.last - range.first;
  std::array<Result, looped_points> distances;
  measure_line(metric, stretch_of<M, points_view<A>>({query.data(), 1, query.size(), 0, 1}, 0, 1),
               stretch_of<M, points_view<B>>(points, range.first, count),
               line_of_pairs<Result>{count, 0, 0, 0, 1, distances.data(), 1});
  measure_each(search, range, [&](std::size_t point) { return distances[point - range.first]; });
}

}  // namespace farness::detail::inline FARNESS_FLAGS
