#pragma once

// Joins what an index has built to one call's queries, as a `route`.

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <farness/detail/search/loop.hpp>
#include <farness/detail/search/pigeonholes.hpp>
#include <farness/detail/search/shortcuts.hpp>
#include <optional>

namespace farness::detail::inline FARNESS_FLAGS {

using route_user = function_ref<void(const route&)>;

/// What a family's `plan` is given when an index is searched.
template <class Result, class T, bool Shaped>
struct router {
  using result = Result;

  const shortcuts<T>& built;
  std::optional<double> radius;
  error_bound error;
  bool never_negative;
  bool own_points;
  std::size_t count;
  range_search looped;
  route_user use;

  void loop(const auto&... /*callable and points*/) const {
    use({{}, looped_queries, [&](query_batch searches) { looped(searches, {{}, 0, count}); }});
  }

  template <class Fold, class Reader, class Q, class X>
  void tiles(const Fold& fold, const Reader& reader, const Q& queries, const X& points) const {
    choose(fold, reader.width, preparing(fold, reader, queries).source(),
           preparing(fold, reader, points).source());
  }

  void by_vantages(const metric_tree& tree, measurer<Result> measure) const {
    const auto key = [&](std::size_t q, std::size_t i) {
      return static_cast<double>(measure(q, i));
    };
    use({tree.order(), 1, [&](query_batch searches) {
           for (collector* const one : searches) tree.search(*one, key);
         }});
  }

  [[nodiscard]] bool wants_bits(bool /*they_pay*/) const { return !built.holders; }

  void by_shared_items(set_distance distance, const numbered_sets& queries,
                       const numbered_sets& /*points*/, std::size_t /*items*/) const {
    if (!built.holders) return loop();
    use({{}, shared_items::batch_size, [&](query_batch searches) {
           built.holders->search(searches, queries, distance);
         }});
  }

 private:
  template <class Fold, class Prepared>
  void choose(const Fold& fold, std::size_t width, const point_source<Prepared>& queries,
              const point_source<Prepared>& points) const {
    if constexpr (Shaped) {
      if (built.boxes) {
        return use_boxes(*built.boxes, coordinates_of<T>(queries, width), queries.count);
      }
    }
    if constexpr (counts_differing_bits<Fold>) {
      if (radius && try_pigeonholes(fold, *radius, queries, points)) return;
    }

    const auto kernel = [&](const tile_task<Prepared, Result>& task) { run_tiles(fold, task); };
    tiled_scan<Prepared, Result> scan{kernel,
                                      layout_for<Fold, Prepared>(width),
                                      slack::of<Result>(error),
                                      never_negative,
                                      queries,
                                      points,
                                      built.template panels_for<Fold, Prepared>()};
    const auto by_sizes = [&]([[maybe_unused]] Prepared left, [[maybe_unused]] Prepared right) {
      if constexpr (bounded_by_sizes<Fold>) {
        return fold.least_distance(left, right);
      } else {
        return 0.0;
      }
    };
    if (bounded_by_sizes<Fold> && scan.kept != nullptr) scan.least_distance.emplace(by_sizes);
    const auto scan_or_loop = [&](query_batch searches, const position_range& range) {
      if (scan.kept == nullptr && !packing_pays(searches)) {
        looped(searches, range);
      } else {
        scan.search(searches, range);
      }
    };

    if constexpr (Shaped) {
      if (built.bytes) {
        return use_bytes(*built.bytes, coordinates_of<T>(queries, width), width, scan_or_loop);
      }
    }
    use({scan.order(), screened_queries,
         [&](query_batch searches) { scan_or_loop(searches, {scan.order(), 0, count}); }});
  }

  void use_boxes(const kd_tree<T>& tree, coordinate_source<T> queries,
                 std::size_t query_count) const {
    const auto search = [&](query_batch searches) {
      for (collector* const one : searches) tree.search(*one, queries);
    };
    const auto arranged = tree.arrange(own_points ? 0 : query_count, queries);
    use({tree.order(), 1, search, {arranged}});
  }

  /// Packing a point takes about as long as measuring it twice.
  [[nodiscard]] bool packing_pays(query_batch searches) const {
    return searches.size() > 2 || (built.forced && built.strategy == search_strategy::scan);
  }

  void use_bytes(const quantised_points<T>& copy, coordinate_source<T> queries, std::size_t width,
                 range_search scan) const {
    // In nanoseconds, roughly: what bytes save on a pair, and what a needless candidate costs.
    const auto bytes = static_cast<double>(width * sizeof(T));
    const double against_tiles = 0.0014 * bytes / (15 + 0.015 * bytes);
    std::atomic<bool> tried = false;
    std::atomic<bool> doing_well = true;
    const auto search = [&](query_batch searches) {
      if (!doing_well) return scan(searches, {copy.order(), 0, count});
      const double tolerable = packing_pays(searches) ? against_tiles : 0.5;
      if (!copy.search(searches, queries, built.forced ? 1 : tolerable, scan)) {
        doing_well = false;
      }
    };
    use({copy.order(), screened_queries, [&](query_batch searches) {
           // A few go ahead, so that little is wasted if the bound does badly.
           constexpr std::size_t scouts = 12;
           if (searches.size() < 4 * scouts || tried.exchange(true)) return search(searches);
           search(searches.first(scouts));
           search(searches.subspan(scouts));
         }});
  }

  template <class Fold, class Word>
  bool try_pigeonholes(const Fold& fold, double within, const point_source<Word>& queries,
                       const point_source<Word>& points) const {
    const std::size_t differing = fold.most_differing_bits(within);
    const bool forced = built.strategy == search_strategy::pigeonholes;
    if (differing >= pigeonholes<Word>::most_parts || points.count > UINT32_MAX ||
        (built.forced && !forced)) {
      return false;
    }
    const auto pays = [&](double company) {
      // In nanoseconds for each query, roughly.
      const auto all = static_cast<double>(count);
      const double each_table = 60 + 20 * all / static_cast<double>(queries.count);
      const double scan = 0.04 * all * static_cast<double>(divide_up(fold.length, 64));
      return forced || static_cast<double>(differing + 1) * each_table + 0.5 * company < scan;
    };
    if (!pays(pigeonholes<Word>::expected_company(points.count, fold.length, differing))) {
      return false;
    }
    const pigeonholes<Word> tables(points, fold.length, differing);
    if (!pays(tables.company())) return false;
    use({{}, looped_queries, [&](query_batch searches) { tables.search(searches, queries); }});
    return true;
  }
};

}  // namespace farness::detail::inline FARNESS_FLAGS
