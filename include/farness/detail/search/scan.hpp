#pragma once

// The strategy that computes the matrix, and looks only at the values that might be wanted.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <farness/detail/engine/packing.hpp>
#include <farness/detail/search/collector.hpp>
#include <farness/detail/search/screening.hpp>
#include <farness/detail/search/slack.hpp>
#include <limits>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

namespace farness::detail::inline FARNESS_FLAGS {

/// Packs the `count` points `which(0)`, `which(1)`, ... of a source.
template <class Packed, class T, class Which>
Packed pack_some(const point_source<T>& points, const point_layout& layout, std::size_t count,
                 const Which& which) {
  const auto prepare = [&](std::size_t i, T* room, T* summary) {
    return points.prepare(which(i), room, summary);
  };
  return Packed({count, prepare, points.may_doubt}, layout);
}

/// Panels that last as long as the index. Sets are sorted by size, which is their first summary.
template <class T>
struct kept_panels {
  kept_panels(const point_source<T>& points, const point_layout& layout,
              std::vector<std::size_t> positions)
      : order(std::move(positions)),
        panels(pack_some<packed_panels<T>>(points, layout, points.count,
                                           [&](std::size_t i) { return point_order{order}[i]; })) {}

  std::vector<std::size_t> order;
  packed_panels<T> panels;

  static std::vector<std::size_t> sorted_by_size(const point_source<T>& points,
                                                 const point_layout& layout) {
    const buffer<T> room(layout.size() + layout.summary);
    T* const summary = room.data() + layout.size();
    std::vector<std::pair<T, std::size_t>> sizes(points.count);
    for (std::size_t i = 0; i < points.count; ++i) {
      points.prepare(i, room.data(), summary);
      sizes[i] = {*summary, i};
    }
    std::sort(sizes.begin(), sizes.end());
    std::vector<std::size_t> sorted(points.count);
    for (std::size_t at = 0; at < points.count; ++at) sorted[at] = sizes[at].second;
    return sorted;
  }
};

template <class T, class Result>
struct tiled_scan {
  tile_kernel<T, Result> kernel;
  point_layout layout;
  slack apart;
  bool never_negative;
  point_source<T> queries;
  point_source<T> points;
  /// Without them, each batch packs the points again, a stretch at a time.
  const kept_panels<T>* kept = nullptr;
  /// The least distance between sets of two sizes, if the kept panels are sorted by size.
  std::optional<function_ref<double(T, T)>> least_distance = {};

  [[nodiscard]] point_order order() const {
    return kept == nullptr ? point_order{} : point_order{kept->order};
  }

  /// With kept panels, the range is all of them, in their `order()`.
  void search(query_batch searches, const position_range& range) const {
    pass state{*this,
               searches,
               pack_some<packed_rows<T>>(queries, layout, searches.size(),
                                         [&](std::size_t q) { return searches[q]->query; }),
               {kernel, searches.size(), points.count},
               range.order};
    if (least_distance) return state.outward_by_size();
    const std::size_t stretch = cached_columns<T>(layout.size(), longest_stretch);
    for (std::size_t first = range.first; first < range.last; first += stretch) {
      state.visit(first, smaller(first + stretch, range.last),
                  [](std::size_t /*q*/, const collector& one) { return !one.satisfied(); });
    }
  }

 private:
  struct pass {
    static constexpr bool values_follow_limit = false;

    const tiled_scan& scan;
    query_batch searches;
    packed_rows<T> rows;
    screening<T, Result> tiles;
    point_order order;
    /// The position of column 0.
    std::size_t offset = 0;
    /// The length of the longest point in the stretch, if the slack depends on it.
    double longest = 0;

    /// Each query goes up from the sets of its own size, and then down, until the sizes alone rule
    /// a stretch out.
    void outward_by_size() {
      // Short stretches bound the sizes tightly.
      const std::size_t count = scan.points.count;
      const std::size_t stretch = cached_columns<T>(scan.layout.size(), larger(count / 64, 256));
      const T* const sizes = scan.kept->panels.summaries(0, 0);
      const auto visit_if = [&](bool upward, std::size_t first) {
        const std::size_t last = smaller(first + stretch, count);
        visit(first, last, [&](std::size_t q, const collector& one) {
          const T size = *rows.data()[q].summary;
          const T nearest = std::clamp(size, sizes[first], sizes[last - 1]);
          return (size <= sizes[last - 1]) == upward &&
                 one.wants((*scan.least_distance)(size, nearest));
        });
      };
      for (std::size_t first = 0; first < count; first += stretch) visit_if(true, first);
      for (std::size_t n = divide_up(count, stretch); n-- > 0;) visit_if(false, n * stretch);
    }

    template <class Concerns>
    void visit(std::size_t first, std::size_t last, const Concerns& concerns) {
      offset = scan.kept == nullptr ? first : 0;
      for (std::size_t q = 0; q < searches.size(); ++q) {
        collector& one = *searches[q];
        if (!concerns(q, one) || !one.wants_any(first, last)) continue;
        tiles.enter(q, one, rows.data()[q], smaller(last, one.end_position) - offset);
      }
      if (tiles.empty()) return;
      if (scan.kept != nullptr) return screen_with(scan.kept->panels, first, last);
      const auto panels = pack_some<packed_panels<T>>(
          scan.points, scan.layout, last - first, [&](std::size_t i) { return order[first + i]; });
      screen_with(panels, 0, last - first);
    }

    void screen_with(const packed_panels<T>& panels, std::size_t first, std::size_t last) {
      longest = 0;
      for (std::size_t j = first; j < last && scan.apart.by_lengths() > 0; ++j) {
        longest = std::max<double>(longest, static_cast<double>(*panels.summaries(0, j)));
      }
      tiles.run(panels, first, *this);
    }

    /// Infinite if the tiles say nothing of query q.
    [[nodiscard]] double slack_at(std::size_t q, double v) const {
      const left_point<T>& query = rows.data()[q];
      const double lengths = longest == 0 ? 0 : longest * static_cast<double>(*query.summary);
      if (query.doubt > 0 || !(lengths < highest / 2)) return unbounded();
      return scan.apart.at(v) + scan.apart.by_lengths() * lengths;
    }

    [[nodiscard]] std::size_t point_at(std::size_t column) const { return order[offset + column]; }

    static constexpr auto highest = static_cast<double>((std::numeric_limits<Result>::max)());

    /// Where one route gives NaN or overflows, another may give infinity or just stay finite.
    [[nodiscard]] candidate bounded(std::size_t q, std::size_t column, Result value) const {
      const std::size_t point = point_at(column);
      const auto v = static_cast<double>(value);
      if (scan.apart.none() && simd::is_finite(v) && rows.data()[q].doubt == 0) {
        return {point, v, v};
      }
      const double error = slack_at(q, simd::is_finite(v) ? v : 0);
      if (!simd::is_finite(error)) return unknown(point);
      if (!simd::is_finite(v)) {
        return v < 0 ? unknown(point) : candidate{point, highest / 2, unbounded()};
      }
      const double lower = scan.never_negative ? std::max<double>(v - error, 0) : v - error;
      return {point, lower, v + error < highest ? v + error : unbounded()};
    }

    /// The highest value that the tiles can give for a point that query q wants.
    [[nodiscard]] Result limit_of(std::size_t q) const {
      const double limit = std::clamp<double>(searches[q]->limit(), -highest / 2, highest);
      // The kernel may compare in a wider type, before it rounds.
      const double rounding = std::abs(limit) * std::numeric_limits<Result>::epsilon();
      const double most = limit + slack_at(q, limit) + rounding;
      if constexpr (std::is_integral_v<Result>) {
        return static_cast<Result>(std::clamp<double>(most, 0, highest));
      } else {
        return most < highest / 2 ? static_cast<Result>(most) : simd::plus_infinity<Result>();
      }
    }
  };
};

}  // namespace farness::detail::inline FARNESS_FLAGS
