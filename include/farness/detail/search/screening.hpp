#pragma once

// Runs the tile kernel with a screen, on those queries of a batch that still want a stretch of
// points.

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <farness/detail/engine/packing.hpp>
#include <farness/detail/engine/tile.hpp>
#include <farness/detail/search/collector.hpp>
#include <farness/detail/search/opening.hpp>
#include <span>
#include <vector>

namespace farness::detail::inline FARNESS_FLAGS {

/// Queries that make reading a stretch of panels from memory a small part of the work.
inline constexpr std::size_t screened_queries = 360;

/// The most points in a stretch, however short they are.
inline constexpr std::size_t longest_stretch = 4096;

template <class T, class Result>
using tile_kernel = function_ref<void(const tile_task<T, Result>&)>;

template <class Fold, class T, class Result>
void run_tiles(const Fold& fold, const tile_task<T, Result>& task) {
  if (task.out.rows() > 2) {
    simd::dispatch<block_job<Fold, T, Result>>(&fold, &task);
  } else {
    simd::dispatch<block_job<Fold, T, Result, true>>(&fold, &task);
  }
}

/// A *judge* reads the kernel's values for the queries of a batch, which it numbers:
///
///   limit_of(q)                 the highest value that a wanted point can have
///   point_at(column)            the point's index
///   bounded(q, column, value)   the candidate
///   values_follow_limit         whether `limit_of` changes what the kernel computes
template <class T, class Result>
class screening {
 public:
  screening(tile_kernel<T, Result> kernel, std::size_t queries, std::size_t points)
      : kernel_(kernel), opening_columns_(larger(points / 16, 512)) {
    members_.reserve(queries);
    rows_.reserve(queries);
    limits_.reserve(queries);
  }

  /// Enters query q for the next run, which it needs up to column `end`.
  void enter(std::size_t q, collector& one, const left_point<T>& row, std::size_t end) {
    members_.push_back({q, &one, end});
    rows_.push_back(row);
  }

  [[nodiscard]] bool empty() const { return members_.empty(); }

  /// Offers each query what passes from column `first` on.
  template <class Judge>
  void run(const packed_panels<T>& panels, std::size_t first, Judge& judge) {
    if (empty()) return;
    std::size_t end = 0;
    for (const member& each : members_) end = larger(end, each.end);
    const std::span<const std::size_t> doubted = panels.doubted(first, end);
    for (const member& each : members_) {
      // The tiles say nothing of a doubted point.
      for (const std::size_t column : doubted) {
        if (column < each.end) each.one->offer(unknown(judge.point_at(column)));
      }
      limits_.push_back(judge.limit_of(each.q));
    }
    const auto report = [&](std::size_t row, std::size_t column, const Result* values,
                            std::uint64_t passed) {
      const member& each = members_[row];
      std::array<candidate, largest_offer> found;
      std::size_t count = 0;
      for (; passed != 0; passed &= passed - 1) {
        const auto c = static_cast<std::size_t>(std::countr_zero(passed));
        if (column + c >= each.end || (!doubted.empty() && panels.doubt(column + c) > 0)) continue;
        found[count++] = judge.bounded(each.q, column + c, values[c]);
      }
      each.one->offer_all({found.data(), count});
      limits_[row] = judge.limit_of(each.q);
    };
    const screen<Result> screened{limits_.data(), report};
    if (doubted.empty()) first += open(panels, first, end, judge, screened);
    const block area{0, members_.size(), first, end, region::whole};
    kernel_({rows_.data(), &panels, {area, nullptr, 0}, &screened});
    members_.clear();
    rows_.clear();
    limits_.clear();
  }

 private:
  struct member {
    std::size_t q;
    collector* one;
    std::size_t end;
  };

  /// Gives the queries that have no limit yet a preview of the first columns. Returns how many
  /// columns it then also screened.
  template <class Judge>
  std::size_t open(const packed_panels<T>& panels, std::size_t first, std::size_t end, Judge& judge,
                   [[maybe_unused]] const screen<Result>& screened) {
    constexpr std::size_t rows_at_once = 30;  // a multiple of most tiles'
    const std::size_t count =
        smaller(end - first, opening_columns_) / opening_groups * opening_groups;
    const auto helped = [](const member& each) { return each.one->preview_size() != 0; };
    if (count < 2 * opening_groups || std::ranges::none_of(members_, helped)) return 0;
    const buffer<Result> memory(smaller(rows_at_once, members_.size()) * count);
    for (std::size_t top = 0; top < members_.size(); top += rows_at_once) {
      const block area{top, smaller(top + rows_at_once, members_.size()), first, first + count,
                       region::whole};
      const block_values<Result> values{area, memory.data(), static_cast<std::ptrdiff_t>(count)};
      kernel_({rows_.data(), &panels, values});
      for (std::size_t row = top; row < area.row_end; ++row) {
        const member& each = members_[row];
        if (helped(each)) preview(each, first, {values.at(row, first), count}, judge);
        limits_[row] = judge.limit_of(each.q);
        if constexpr (!Judge::values_follow_limit) screen_row(values, row, screened);
      }
    }
    return Judge::values_follow_limit ? 0 : count;
  }

  static void screen_row(const block_values<Result>& values, std::size_t row,
                         const screen<Result>& screened) {
    for (std::size_t j = values.column; j < values.column_end; j += opening_groups) {
      const std::uint64_t passed =
          simd::dispatch<passing_values_job<Result>>(values.at(row, j), screened.limits[row]);
      if (passed != 0) screened.report(row, j, values.at(row, j), passed);
    }
  }

  template <class Judge>
  static void preview(const member& each, std::size_t first, std::span<const Result> values,
                      Judge& judge) {
    std::array<std::size_t, opening_groups> columns;
    std::array<candidate, opening_groups> found;
    const std::size_t count = simd::dispatch<smallest_values_job<Result>>(
        values.data(), values.size(), each.one->preview_size(), columns.data());
    for (std::size_t i = 0; i < count; ++i) {
      found[i] = judge.bounded(each.q, first + columns[i], values[columns[i]]);
    }
    each.one->preview({found.data(), count});
  }

  tile_kernel<T, Result> kernel_;
  std::size_t opening_columns_;
  std::vector<member> members_;
  std::vector<left_point<T>> rows_;
  std::vector<Result> limits_;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
