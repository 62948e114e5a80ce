#pragma once

// The strategy for long points: a scan of their copies in bytes, four times as fast as one in
// float. Points in clusters are kept in cells. Each is rounded about its own centre, which is far
// finer, and is passed over by a query that is too far from that centre.

#include <cmath>
#include <cstddef>
#include <farness/detail/search/byte_cell.hpp>
#include <farness/detail/search/cells.hpp>
#include <farness/detail/search/collector.hpp>
#include <farness/detail/search/space.hpp>
#include <utility>
#include <vector>

namespace farness::detail::inline FARNESS_FLAGS {

template <class T>
class quantised_points {
 public:
  quantised_points(const space<T>& setting, std::size_t count, coordinate_source<T> points,
                   const point_memory& memory)
      : space_(setting), count_(count) {
    division<T> parts = divider<T>(setting, count, points).divide();
    order_ = std::move(parts.order);
    for (std::size_t c = 0; c < parts.centres.size(); ++c) {
      if (parts.starts[c] == parts.starts[c + 1]) continue;
      cells_.emplace_back(setting, std::move(parts.centres[c]),
                          position_range{order(), parts.starts[c], parts.starts[c + 1]}, points,
                          memory);
    }
  }
  // The cells refer to the order.
  quantised_points(const quantised_points&) = delete;
  quantised_points& operator=(const quantised_points&) = delete;

  [[nodiscard]] point_order order() const { return {order_}; }

  /// Leaves to `scan` a query that has no place, and the rest of a cell once more than `tolerable`
  /// of its pairs have had to be looked at in vain. Returns false if `scan` would do better alone.
  bool search(query_batch searches, coordinate_source<T> queries, double tolerable,
              range_search scan) const {
    const buffer<T> rooms(searches.size() * space_.width());
    std::vector<placed_query<T>> placed;
    std::vector<collector*> strays;
    placed.reserve(searches.size());
    for (collector* const one : searches) {
      const auto query =
          space_.locate(queries(one->query, rooms.data() + placed.size() * space_.width()));
      if (fits_bytes(query)) {
        one->use_scale(space_.scale());
        placed.push_back({one, query.coordinates, space_.bounds_for(query)});
      } else if (query.stands != standing::lost) {
        strays.push_back(one);
      }
    }
    if (!strays.empty()) scan(strays, {order(), 0, count_});

    const auto rescaled_scan = [&](query_batch handed_over, const position_range& rest) {
      for (collector* const one : handed_over) one->use_scale({});
      scan(handed_over, rest);
      for (collector* const one : handed_over) one->use_scale(space_.scale());
    };
    const byte_budget budget{tolerable, count_ / 8, rescaled_scan};
    if (cells_.size() == 1) return cells_[0].search(placed, budget);
    search_cells(placed, budget);
    return true;
  }

 private:
  /// Each query takes its nearest cell first, and with that limit, those of the rest that it
  /// reaches.
  void search_cells(const std::vector<placed_query<T>>& queries, const byte_budget& budget) const {
    const std::size_t cells = cells_.size();
    std::vector<double> gaps(queries.size() * cells);
    std::vector<std::size_t> home(queries.size());
    for (std::size_t q = 0; q < queries.size(); ++q) {
      double* const row = &gaps[q * cells];
      for (std::size_t c = 0; c < cells; ++c) {
        row[c] = std::sqrt(
            squared_gap_between(queries[q].coordinates, cells_[c].centre(), space_.width()));
        if (row[c] < row[home[q]]) home[q] = c;
      }
    }
    std::vector<placed_query<T>> visitors;
    for (const bool at_home : {true, false}) {
      for (std::size_t c = 0; c < cells; ++c) {
        visitors.clear();
        for (std::size_t q = 0; q < queries.size(); ++q) {
          if ((home[q] == c) == at_home && cells_[c].concerns(queries[q], gaps[q * cells + c])) {
            visitors.push_back(queries[q]);
          }
        }
        if (!visitors.empty()) cells_[c].search(visitors, budget);
      }
    }
  }

  space<T> space_;
  std::size_t count_;
  std::vector<std::size_t> order_;
  std::vector<byte_cell<T>> cells_;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
