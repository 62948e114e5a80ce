#pragma once

// Lays two sets of prepared points out for the tile kernel. The left points stay one to a row. The
// right ones are transposed into panels, so that each lane of a register holds another point.

#include <algorithm>
#include <array>
#include <cstddef>
#include <farness/detail/engine/buffer.hpp>
#include <farness/detail/engine/function_ref.hpp>
#include <farness/detail/engine/threads.hpp>
#include <farness/detail/engine/transpose.hpp>
#include <farness/detail/error.hpp>
#include <vector>

namespace farness::detail::inline FARNESS_FLAGS {

/// The most points that any tier puts in a panel, and a multiple of every other such count.
inline constexpr std::size_t widest_panel = 64;

/// A prepared point is `planes` runs of `width` numbers, and has `summary` numbers beside it.
struct point_layout {
  std::size_t width;
  std::size_t planes;
  std::size_t summary;

  [[nodiscard]] std::size_t size() const { return width * planes; }
};

template <class T>
struct point_source {
  std::size_t count;
  /// `prepare(i, room, summary)` returns the prepared point, which is in `room` unless the user's
  /// memory serves as it is.
  function_ref<const T*(std::size_t, T*, T*)> prepare;
};

template <class T>
class packed_points {
 public:
  packed_points(const point_source<T>& left, const point_source<T>& right, point_layout layout,
                std::size_t panel_points, unsigned threads)
      : layout_(layout),
        panel_points_(panel_points),
        right_count_(right.count),
        rows_(left.count),
        left_(checked_size<T>("farness", left.count, layout.size())),
        left_summaries_(left.count * layout.summary),
        panels_(checked_size<T>("farness", right.count, layout.size()) + widest_panel),
        right_summaries_(right.count * layout.summary + widest_panel) {
    // The last panel is only as wide as its points, so the kernel's spare lanes read on past it.
    std::fill_n(panels_.data() + right.count * layout.size(), widest_panel, 0);
    std::fill_n(right_summaries_.data() + right.count * layout.summary, widest_panel, 0);

    const std::size_t point_size = larger(layout.size(), 1);
    const std::size_t task_points = round_up(divide_up(task_size, point_size), widest_panel);
    const std::size_t left_tasks = divide_up(left.count, task_points);
    const bool little = (left.count + right.count) * point_size < 4 * task_size;
    crew workers(left_tasks + divide_up(right.count, task_points), little ? 1 : threads);
    workers.run([&](std::size_t task, std::size_t /*worker*/) {
      if (task < left_tasks) {
        pack_left(left, task * task_points, smaller((task + 1) * task_points, left.count));
      } else {
        const std::size_t first = (task - left_tasks) * task_points;
        pack_right(right, first, smaller(first + task_points, right.count));
      }
    });
  }

  [[nodiscard]] std::size_t width() const { return layout_.width; }

  [[nodiscard]] const T* row(std::size_t i) const { return rows_.data()[i]; }
  [[nodiscard]] const T* left_summary(std::size_t i) const {
    return left_summaries_.data() + i * layout_.summary;
  }

  /// The panel that starts at point j, and the number of points in it, which is also its stride.
  [[nodiscard]] T* panel(std::size_t j) const { return panels_.data() + j * layout_.size(); }
  [[nodiscard]] std::size_t panel_size(std::size_t j) const {
    return smaller(panel_points_, right_count_ - j);
  }
  /// Number `s` of the summaries of the points from j on.
  [[nodiscard]] T* right_summaries(std::size_t s, std::size_t j) const {
    return right_summaries_.data() + s * right_count_ + j;
  }

 private:
  /// Numbers to pack in one task, and to stage for transposing: they fit the level 2 cache.
  static constexpr std::size_t task_size = 32768;

  void pack_left(const point_source<T>& points, std::size_t first, std::size_t last) {
    for (std::size_t i = first; i < last; ++i) {
      rows_.data()[i] = points.prepare(i, left_.data() + i * layout_.size(),
                                       left_summaries_.data() + i * layout_.summary);
    }
  }

  void pack_right(const point_source<T>& points, std::size_t first, std::size_t last) {
    const std::size_t size = layout_.size();
    const std::size_t batch = size <= task_size ? transposed_rows : 1;
    const buffer<T> stage(batch * size + layout_.summary);
    T* const summary = stage.data() + batch * size;
    std::array<const T*, transposed_rows> staged{};

    for (std::size_t j = first; j < last; j += panel_points_) {
      const std::size_t stride = panel_size(j);
      for (std::size_t done = 0; done < stride; done += batch) {
        const std::size_t count = smaller(batch, stride - done);
        for (std::size_t r = 0; r < count; ++r) {
          staged[r] = points.prepare(j + done + r, stage.data() + r * size, summary);
          for (std::size_t s = 0; s < layout_.summary; ++s) {
            *right_summaries(s, j + done + r) = summary[s];
          }
        }
        transpose_rows(staged.data(), count, size, panel(j) + done,
                       static_cast<std::ptrdiff_t>(stride));
      }
    }
  }

  point_layout layout_;
  std::size_t panel_points_;
  std::size_t right_count_;
  buffer<const T*> rows_;
  buffer<T> left_;
  buffer<T> left_summaries_;
  buffer<T> panels_;
  buffer<T> right_summaries_;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
