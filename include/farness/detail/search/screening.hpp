#pragma once

// Runs the tile kernel with a screen, on those queries of a batch that still want a stretch of points.

#include <bit>
#include <cstddef>
#include <cstdint>
#include <farness/detail/engine/packing.hpp>
#include <farness/detail/engine/tile.hpp>
#include <farness/detail/search/collector.hpp>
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

template <class T, class Result>
class screening {
 public:
  screening(tile_kernel<T, Result> kernel, std::size_t queries) : kernel_(kernel) {
    members_.reserve(queries);
    rows_.reserve(queries);
    limits_.reserve(queries);
  }

  /// Enters query q of the batch for the next run, which it needs up to column `end`.
  void enter(std::size_t q, const left_point<T>& row, Result limit, std::size_t end) {
    members_.push_back(q);
    rows_.push_back(row);
    limits_.push_back(limit);
    end_ = larger(end_, end);
  }

  [[nodiscard]] bool empty() const { return members_.empty(); }

  /// Calls `take(q, column, value)` for what passes from column `first` on, then `limit_of(q)`.
  template <class Take, class LimitOf>
  void run(const packed_panels<T>& panels, std::size_t first, const Take& take,
           const LimitOf& limit_of) {
    if (empty()) return;
    const auto report = [&](std::size_t row, std::size_t column, const Result* values,
                            std::uint64_t passed) {
      for (; passed != 0; passed &= passed - 1) {
        const auto c = static_cast<std::size_t>(std::countr_zero(passed));
        take(members_[row], column + c, values[c]);
      }
      limits_[row] = limit_of(members_[row]);
    };
    const screen<Result> screened{limits_.data(), report};
    const block area{0, members_.size(), first, end_, region::whole};
    kernel_({rows_.data(), &panels, {area, nullptr, 0}, &screened});
    members_.clear();
    rows_.clear();
    limits_.clear();
    end_ = 0;
  }

 private:
  tile_kernel<T, Result> kernel_;
  std::vector<std::size_t> members_;
  std::vector<left_point<T>> rows_;
  std::vector<Result> limits_;
  std::size_t end_ = 0;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
