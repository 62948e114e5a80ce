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
#include <span>
#include <vector>

namespace farness::detail::inline FARNESS_FLAGS {

/// The most points that any tier puts in a panel, and a multiple of every other such count.
inline constexpr std::size_t widest_panel = 64;

/// The number of right points whose panels stay in the level 2 cache while rows pass by.
template <class T>
std::size_t cached_columns(std::size_t width, std::size_t most) {
  constexpr std::size_t panel_bytes = std::size_t{256} << 10;
  constexpr std::size_t numbers = panel_bytes / sizeof(T);
  const std::size_t fit = width <= numbers && width * most <= numbers ? most : numbers / width;
  return round_up(larger(fit, 1), widest_panel);
}

/// A prepared point is `planes` runs of `width` numbers, and has `summary` numbers beside it.
struct point_layout {
  std::size_t width;
  std::size_t planes;
  std::size_t summary;
  std::size_t panel_points;

  [[nodiscard]] std::size_t size() const { return width * planes; }
};

template <class T>
struct prepared_point {
  const T* numbers;
  /// Below this, a distance computed from the numbers is not to be trusted.
  double doubt = 0;
};

template <class T>
struct point_source {
  std::size_t count;
  /// `prepare(i, room, summary)` returns the prepared point, which is in `room` unless the user's
  /// memory serves as it is.
  function_ref<prepared_point<T>(std::size_t, T*, T*)> prepare;
  bool may_doubt = false;
};

/// Numbers to pack in one task, and to stage for transposing: they fit the level 2 cache.
inline constexpr std::size_t packing_task_size = 32768;

[[gnu::noinline]] inline void pack_on_threads(std::size_t count, std::size_t point_size,
                                              unsigned threads,
                                              function_ref<void(std::size_t, std::size_t)> pack) {
  const std::size_t run =
      round_up(divide_up(packing_task_size, larger(point_size, 1)), widest_panel);
  const std::size_t tasks = divide_up(count, run);
  crew(tasks, tasks < 4 ? 1 : threads).run([&](std::size_t task, std::size_t /*worker*/) {
    pack(task * run, smaller((task + 1) * run, count));
  });
}

/// Shares `pack(first, last)` among threads, in runs of whole panels.
template <class Pack>
FARNESS_INLINE void pack_in_runs(std::size_t count, std::size_t point_size, unsigned threads,
                                 const Pack& pack) {
  if (threads == 1) {
    pack(0, count);
  } else {
    pack_on_threads(count, point_size, threads, pack);
  }
}

template <class T>
struct left_point {
  const T* numbers;
  T* summary;
  double doubt;
};

template <class T>
class packed_rows {
 public:
  packed_rows(const point_source<T>& points, const point_layout& layout, unsigned threads = 1)
      : rows_(points.count),
        memory_(checked_size<T>("farness", points.count, layout.size() + layout.summary)) {
    T* const summaries = memory_.data() + points.count * layout.size();
    pack_in_runs(points.count, layout.size(), threads, [&](std::size_t first, std::size_t last) {
      for (std::size_t i = first; i < last; ++i) {
        T* const summary = summaries + i * layout.summary;
        const auto point = points.prepare(i, memory_.data() + i * layout.size(), summary);
        rows_.data()[i] = {point.numbers, summary, point.doubt};
      }
    });
  }

  [[nodiscard]] const left_point<T>* data() const { return rows_.data(); }

 private:
  local_buffer<left_point<T>> rows_;
  local_buffer<T> memory_;
};

template <class T>
class packed_panels {
 public:
  /// A `room` must outlive it.
  packed_panels(const point_source<T>& points, const point_layout& layout, unsigned threads = 1,
                local_room<T>* room = nullptr)
      : layout_(layout),
        count_(points.count),
        memory_(summary_stride() * layout.summary +
                    checked_size<T>("farness", count_, layout.size()) + widest_panel,
                room),
        panels_(memory_.data() + summary_stride() * layout.summary),
        doubts_(points.may_doubt ? count_ : 0) {
    // The last panel is only as wide as its points, so the kernel's spare lanes read on past it.
    std::fill_n(panels_ + count_ * layout.size(), layout.panel_points, 0);
    for (std::size_t s = 0; s < layout.summary; ++s) {
      std::fill(summaries(s, count_), summaries(s + 1, 0), 0);
    }
    pack_in_runs(count_, layout.size(), threads,
                 [&](std::size_t first, std::size_t last) { pack(points, first, last); });
    for (std::size_t j = 0; j < doubts_.size(); ++j) {
      if (doubts_[j] > 0) doubted_.push_back(j);
    }
  }

  [[nodiscard]] const point_layout& layout() const { return layout_; }
  [[nodiscard]] std::size_t width() const { return layout_.width; }
  [[nodiscard]] std::size_t count() const { return count_; }

  /// The panel that starts at point j, and the number of points in it, which is also its stride.
  [[nodiscard]] T* panel(std::size_t j) const { return panels_ + j * layout_.size(); }
  [[nodiscard]] std::size_t panel_size(std::size_t j) const {
    return smaller(layout_.panel_points, count_ - j);
  }
  /// Number `s` of the summaries of the points from j on.
  [[nodiscard]] T* summaries(std::size_t s, std::size_t j) const {
    return memory_.data() + s * summary_stride() + j;
  }

  [[nodiscard]] double doubt(std::size_t j) const { return doubted_.empty() ? 0 : doubts_[j]; }
  /// The points within [first, last) that have any doubt.
  [[nodiscard]] std::span<const std::size_t> doubted(std::size_t first, std::size_t last) const {
    return {std::lower_bound(doubted_.begin(), doubted_.end(), first),
            std::lower_bound(doubted_.begin(), doubted_.end(), last)};
  }

 private:
  [[nodiscard]] std::size_t summary_stride() const { return round_up(count_, widest_panel); }

  void pack(const point_source<T>& points, std::size_t first, std::size_t last) {
    const std::size_t size = layout_.size();
    const std::size_t batch = size <= packing_task_size ? smaller(transposed_rows, count_) : 1;
    const local_buffer<T> stage(batch * size + layout_.summary);
    T* const summary = stage.data() + batch * size;
    std::array<const T*, transposed_rows> staged;

    for (std::size_t j = first; j < last; j += layout_.panel_points) {
      const std::size_t stride = panel_size(j);
      for (std::size_t done = 0; done < stride; done += batch) {
        const std::size_t count = smaller(batch, stride - done);
        for (std::size_t r = 0; r < count; ++r) {
          const std::size_t i = j + done + r;
          const auto point = points.prepare(i, stage.data() + r * size, summary);
          staged[r] = point.numbers;
          if (points.may_doubt) doubts_[i] = point.doubt;
          for (std::size_t s = 0; s < layout_.summary; ++s) *summaries(s, i) = summary[s];
        }
        transpose_rows(staged.data(), count, size, panel(j) + done,
                       static_cast<std::ptrdiff_t>(stride), count == stride && j + count == count_);
      }
    }
  }

  point_layout layout_;
  std::size_t count_;
  buffer<T> memory_;  ///< the summaries, and then the panels
  T* panels_;
  std::vector<double> doubts_;
  std::vector<std::size_t> doubted_;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
