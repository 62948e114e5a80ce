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
#include <numeric>
#include <optional>
#include <type_traits>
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
  kept_panels(const point_source<T>& points, const point_layout& layout, bool by_size)
      : order(by_size ? sorted_by_size(points, layout) : std::vector<std::size_t>()),
        panels(pack_some<packed_panels<T>>(points, layout, points.count,
                                           [&](std::size_t i) { return point_order{order}[i]; })) {}

  std::vector<std::size_t> order;
  packed_panels<T> panels;

 private:
  static std::vector<std::size_t> sorted_by_size(const point_source<T>& points,
                                                 const point_layout& layout) {
    const buffer<T> room(layout.size() + layout.summary);
    T* const summary = room.data() + layout.size();
    std::vector<T> sizes(points.count);
    for (std::size_t i = 0; i < points.count; ++i) {
      points.prepare(i, room.data(), summary);
      sizes[i] = *summary;
    }
    std::vector<std::size_t> sorted(points.count);
    std::iota(sorted.begin(), sorted.end(), 0);
    std::stable_sort(sorted.begin(), sorted.end(),
                     [&](std::size_t a, std::size_t b) { return sizes[a] < sizes[b]; });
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

  /// Searches the positions from `from` on, which starts a panel.
  void search(query_batch searches, std::size_t from) const {
    pass state{*this,
               searches,
               pack_some<packed_rows<T>>(queries, layout, searches.size(),
                                         [&](std::size_t q) { return searches[q]->query; }),
               {kernel, searches.size(), points.count}};
    if (least_distance) return state.outward_by_size();
    const std::size_t stretch = cached_columns<T>(layout.size(), longest_stretch);
    for (std::size_t first = from; first < points.count; first += stretch) {
      state.visit(first, smaller(first + stretch, points.count),
                  [](std::size_t /*q*/, const collector& one) { return !one.satisfied(); });
    }
  }

 private:
  struct pass {
    const tiled_scan& scan;
    query_batch searches;
    packed_rows<T> rows;
    screening<T, Result> tiles;
    /// The position of column 0.
    std::size_t offset = 0;
    point_order order = scan.order();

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
      if (scan.kept != nullptr) return tiles.run(scan.kept->panels, first, *this);
      const auto panels = pack_some<packed_panels<T>>(scan.points, scan.layout, last - first,
                                                      [&](std::size_t i) { return first + i; });
      tiles.run(panels, 0, *this);
    }

    [[nodiscard]] std::size_t point_at(std::size_t column) const { return order[offset + column]; }

    static constexpr auto highest = static_cast<double>((std::numeric_limits<Result>::max)());

    /// Where one route gives NaN or overflows, another may give infinity or just stay finite.
    [[nodiscard]] candidate bounded(std::size_t q, std::size_t column, Result value) const {
      const std::size_t point = point_at(column);
      if (rows.data()[q].doubt > 0) return unknown(point);
      const auto v = static_cast<double>(value);
      if (std::is_floating_point_v<Result> && !simd::is_finite(v)) {
        return v < 0 ? unknown(point) : candidate{point, highest / 2, unbounded()};
      }
      if (scan.apart.none()) return {point, v, v};
      const double error = scan.apart.at(v);
      const double lower = v >= 0 && v < error && scan.never_negative ? 0 : v - error;
      return {point, lower, v + error < highest ? v + error : unbounded()};
    }

    /// The highest value that the tiles can give for a point that query q wants.
    [[nodiscard]] Result limit_of(std::size_t q) const {
      const double limit = rows.data()[q].doubt > 0 ? unbounded() : searches[q]->limit();
      if constexpr (std::is_integral_v<Result>) {
        return static_cast<Result>(std::clamp<double>(limit, 0, highest));  // counts are exact
      } else {
        if (!(std::abs(limit) < highest / 2)) {
          return limit < 0 ? static_cast<Result>(-highest / 2) : simd::plus_infinity<Result>();
        }
        // The kernel may compare in a wider type, before it rounds.
        const double rounding = std::abs(limit) * std::numeric_limits<Result>::epsilon();
        return static_cast<Result>(limit + scan.apart.at(limit) + rounding);
      }
    }
  };
};

}  // namespace farness::detail::inline FARNESS_FLAGS
