#pragma once

// What an index builds from its points, and how it chooses. Nothing here knows the user's types.

#include <array>
#include <cstddef>
#include <farness/bounds.hpp>
#include <farness/detail/engine/checks.hpp>
#include <farness/detail/engine/preparation.hpp>
#include <farness/detail/search/kd_tree.hpp>
#include <farness/detail/search/metric_tree.hpp>
#include <farness/detail/search/quantised.hpp>
#include <farness/detail/search/scan.hpp>
#include <farness/detail/search/shared_items.hpp>
#include <farness/detail/search/trials.hpp>
#include <farness/search_strategy.hpp>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

namespace farness::detail::inline FARNESS_FLAGS {

template <class Fold>
concept bounded_by_sizes = requires(const Fold& fold) { fold.least_distance(0, 0); };

template <class Fold>
concept counts_differing_bits = requires(const Fold& fold) { fold.most_differing_bits(0); };

/// Its address stands for the two types.
template <class Fold, class T>
inline char panel_kind = 0;

/// A second copy of a point this small stays within 100 bytes, with all that goes with it.
inline constexpr std::size_t small_point_bytes = 64;

/// The prepared points of a source, without their summaries, as T.
template <class T, class Prepared>
auto coordinates_of(const point_source<Prepared>& points, std::size_t width) {
  return [=](std::size_t i, T* room) -> prepared_point<T> {
    std::array<Prepared, 8> summary;
    if constexpr (std::is_same_v<T, Prepared>) {
      return points.prepare(i, room, summary.data());
    } else {
      copied_elements<Prepared> wide(width);
      const prepared_point<Prepared> point = points.prepare(i, wide.data(), summary.data());
      for (std::size_t k = 0; k < width; ++k) room[k] = static_cast<T>(point.numbers[k]);
      return {room, point.doubt};
    }
  };
}

/// T is the type of the coordinates, for the strategies that work on them.
template <class T>
struct shortcuts {
  search_strategy strategy = search_strategy::loop;
  bool forced = false;

  std::optional<kd_tree<T>> boxes;
  std::optional<quantised_points<T>> bytes;
  std::optional<metric_tree> vantages;
  std::optional<shared_items> holders;

  /// Queries of another type may need another fold, to which the kept panels are of no use.
  template <class Fold, class Prepared>
  [[nodiscard]] const kept_panels<Prepared>* panels_for() const {
    return kind_ == &panel_kind<Fold, Prepared>
               ? static_cast<const kept_panels<Prepared>*>(panels_.get())
               : nullptr;
  }

  template <class Fold, class Prepared>
  void keep_panels(const point_source<Prepared>& points, std::size_t width) {
    const point_layout layout = layout_for<Fold, Prepared>(width);
    std::vector<std::size_t> order;
    if constexpr (bounded_by_sizes<Fold>) {
      order = kept_panels<Prepared>::sorted_by_size(points, layout);
    }
    panels_ = std::make_shared<kept_panels<Prepared>>(points, layout, std::move(order));
    kind_ = &panel_kind<Fold, Prepared>;
  }

 private:
  std::shared_ptr<const void> panels_;
  const char* kind_ = nullptr;
};

/// What a family's `plan` is given when an index is built.
template <class Result, class T, bool Shaped>
struct shortcut_builder {
  using result = Result;

  shortcuts<T>& built;
  search_strategy asked;
  std::size_t count;
  point_memory memory;
  measurer<double> measure;
  error_bound error;
  bool obeys_triangle;
  function_ref<geometry(std::size_t)> shape;

  void loop(const auto&... /*callable and points*/) const { try_metric_tree(0.5); }

  template <class Fold, class Reader, class X>
  void tiles(const Fold& fold, const Reader& reader, const X& points, const X& /*the same*/) const {
    choose<Fold>(preparing(fold, reader, points).source(), reader.width, is_costly<Reader>);
  }

  [[nodiscard]] bool wants_bits(bool they_pay) const {
    return asked == search_strategy::automatic ? they_pay
                                               : asked != search_strategy::inverted_index;
  }

  void by_shared_items(const auto& /*distance*/, const numbered_sets& points,
                       const numbered_sets& /*the same*/, std::size_t items) const {
    built.holders.emplace(points, items);
    built.strategy = search_strategy::inverted_index;
  }

 private:
  [[nodiscard]] bool may_use(search_strategy strategy) const {
    return asked == search_strategy::automatic || asked == strategy;
  }

  template <class Fold, class Prepared>
  void choose(const point_source<Prepared>& points, std::size_t width, bool costly_to_read) const {
    if (!slack::of<Result>(error).usable()) return;
    const bool compact = width * sizeof(Prepared) <= small_point_bytes;
    if constexpr (Shaped) {
      const space<T> setting(shape(width), error, width);
      const auto coordinates = coordinates_of<T>(points, width);
      if (setting.usable() && (try_kd_tree(setting, coordinates, compact) ||
                               try_bytes(setting, coordinates, compact))) {
        return;
      }
    }
    // No tree beats counting bits, and a pair in a tile takes a twentieth of the time of one alone.
    if (!simd::counts_bits<Fold> && try_metric_tree(0.05)) return;

    if (may_use(search_strategy::scan)) {
      built.strategy = search_strategy::scan;
    } else if (counts_differing_bits<Fold> && asked == search_strategy::pigeonholes) {
      built.strategy = asked;
    } else {
      return;
    }
    if (compact || costly_to_read || simd::counts_bits<Fold> ||
        fold_types<Fold, Prepared>::changes_coordinates) {
      built.template keep_panels<Fold>(points, width);
    }
  }

  bool try_kd_tree(const space<T>& setting, coordinate_source<T> points, bool compact) const {
    if (asked == search_strategy::kd_tree) {
      built.boxes.emplace(setting, count, points);
    } else if (asked == search_strategy::automatic && compact) {
      // In nanoseconds, roughly. A scan has more candidates to take, and is slower for one query.
      const auto width = static_cast<double>(setting.width());
      const double per_box = 12 + 2 * width;
      const double scan = 2000 + static_cast<double>(count) * (0.1 + 0.004 * width * sizeof(T));
      constexpr std::size_t samples = 4096;
      constexpr double all_boxes = 2.7 * samples / kd_leaf_size;
      const auto on_sample = [&](const auto& which) {
        return [&](std::size_t i, T* room) { return points(which(i), room); };
      };
      built.boxes = tree_that_pays<kd_tree<T>>(setting, count, points, on_sample, measure,
                                               {samples, 0.95 * all_boxes, scan / per_box});
    }
    if (built.boxes) built.strategy = search_strategy::kd_tree;
    return built.boxes.has_value();
  }

  bool try_bytes(const space<T>& setting, coordinate_source<T> points, bool compact) const {
    const bool pays = !compact && setting.tight() && count >= 128;
    if (!may_use(search_strategy::quantised) || setting.width() > quantiser<T>::widest ||
        (!pays && !built.forced)) {
      return false;
    }
    built.bytes.emplace(setting, count, points, memory);
    built.strategy = search_strategy::quantised;
    return true;
  }

  /// The tree has to measure less than this share of the points.
  bool try_metric_tree(double share) const {
    if (!obeys_triangle) return false;
    // Even a correctly rounded value can break the inequality.
    error_bound rounding = error;
    if (!std::is_integral_v<Result> || !fits_key<Result>) rounding.relative += 1e-15;
    const slack apart = slack::of<Result>(rounding);
    if (asked == search_strategy::metric_tree) {
      built.vantages.emplace(apart, count, measure);
    } else if (asked == search_strategy::automatic && count >= 128) {
      constexpr std::size_t samples = 512;
      const auto on_sample = [&](const auto& which) {
        return [&](std::size_t i, std::size_t j) { return measure(which(i), which(j)); };
      };
      built.vantages = tree_that_pays<metric_tree>(
          apart, count, measure, on_sample, measure,
          {samples, (0.45 + share) * samples, share * static_cast<double>(count)});
    }
    if (built.vantages) built.strategy = search_strategy::metric_tree;
    return built.vantages.has_value();
  }
};

}  // namespace farness::detail::inline FARNESS_FLAGS
