#pragma once

// The strategy that rules nothing out.

#include <cstddef>
#include <farness/detail/engine/buffer.hpp>
#include <farness/detail/search/collector.hpp>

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

/// `with_query(query, use)` hands `use` a function that measures
/// a point, by its index.
template <class WithQuery>
void search_by_loop(query_batch queries, const position_range& range, const WithQuery& with_query) {
  constexpr std::size_t stretch = 256;
  for (std::size_t first = range.first; first < range.last; first += stretch) {
    for (collector* const search : queries) {
      const std::size_t last = smaller(smaller(first + stretch, range.last), search->end_position);
      if (search->satisfied() || !search->wants_any(first, last)) continue;
      with_query(search->query, [&](const auto& measure) {
        measure_each(*search, {range.order, first, last}, measure);
      });
    }
  }
}

}  // namespace farness::detail::inline FARNESS_FLAGS
