#pragma once

// An inverted index of sparse points, which estimates their distances from other points. Its work
// follows the columns that the two share.

#include <cstddef>
#include <farness/detail/engine/buffer.hpp>
#include <farness/detail/families/vectors.hpp>
#include <farness/detail/sparse/postings.hpp>
#include <farness/detail/sparse/sum_kernel.hpp>
#include <farness/detail/sparse/table.hpp>
#include <farness/detail/tolerance.hpp>
#include <limits>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

namespace farness::detail::inline FARNESS_FLAGS {

/// Half of the error that a Precision is allowed, since the fold's terms have their own. In double,
/// the assumed roundings leave room for a total that has cancelled to a fifteenth.
template <class Result, class Precision = Result>
inline constexpr estimate_limits limits_for{tolerance<Precision> / 2,
                                            (std::numeric_limits<Result>::max)() / 2,
                                            std::is_same_v<Precision, float> ? 65536 : 240};

class shared_columns {
 public:
  /// Points and columns are numbered in 32 bits.
  template <class T>
  static bool can_hold(const sparse_table<T>& points) {
    return points.size() + points.entries().values.size() < no_point;
  }

  /// The table must outlive it.
  template <class T>
  shared_columns(std::shared_ptr<const sum_kernel> kernel, const sparse_table<T>& points)
      : kernel_(std::move(kernel)), points_(prepared(points, false)), columns_(points_) {
    points_.numbers = {};
  }

  [[nodiscard]] const sum_kernel& kernel() const { return *kernel_; }
  [[nodiscard]] const prepared_rows& points() const { return points_; }
  [[nodiscard]] const postings& columns() const { return columns_; }

  /// The rows, ready for a `sweep`. The table must outlive them.
  template <class T>
  [[nodiscard]] prepared_rows prepared(const sparse_table<T>& table, bool left = true) const {
    const auto entries = table.entries();
    const auto write = [&](double* values) {
      for (const T x : entries.values) {
        // An integer that a double would round leaves its point to be measured.
        *values++ = exceeds_double(x) ? prepared_rows::untrusted : static_cast<double>(x);
      }
    };
    return kernel_->prepare({table.starts(), entries.indices, entries.dimension}, write, left);
  }

 private:
  std::shared_ptr<const sum_kernel> kernel_;
  prepared_rows points_;
  postings columns_;
};

/// Takes a few rows through the points of an index, in ascending stretches.
class sweep {
 public:
  /// Its totals fit the level 1 cache.
  static constexpr std::size_t longest_stretch = 2048;

  /// `row_of(n)` names the n-th of the `count` rows.
  template <class RowOf>
  sweep(const shared_columns& index, const prepared_rows& rows, const estimate_limits& limits,
        std::size_t count, const RowOf& row_of)
      : index_(&index),
        rows_(&rows),
        limits_(limits),
        totals_(rows.alone.parts(), longest_stretch),
        counts_(1, longest_stretch),
        members_(count) {
    std::size_t entries = 0;
    for (std::size_t n = 0; n < count; ++n) {
      members_.data()[n] = {row_of(n), entries};
      entries += rows.count_in(row_of(n));
    }
    ranges_ = buffer<posting_range>(entries);
    posting_range* next = ranges_.data();
    for (std::size_t n = 0; n < count; ++n) {
      for (std::size_t k = rows.starts[row_of(n)]; k < rows.starts[row_of(n) + 1]; ++k) {
        *next++ = index.columns().find(rows.columns[k]);
      }
    }
  }

  /// How many postings the n-th row has yet to meet, at most.
  [[nodiscard]] std::size_t postings_ahead(std::size_t n) const {
    std::size_t count = 0;
    for (const posting_range& range : ranges_of(n)) {
      count += range.spread_out != 0 ? index_->points().size() : range.end - range.at;
    }
    return count;
  }

  /// How many columns the n-th row shares with each of the points [first, last), before or after
  /// their `estimates`.
  const double* shared_counts(std::size_t n, std::size_t first, std::size_t last) {
    index_->columns().count_held(ranges_of(n), first, last, counts_[0]);
    return counts_[0];
  }

  /// The distances from the n-th row to the points [first, last), or `in_doubt`.
  std::span<const double> estimates(std::size_t n, std::size_t first, std::size_t last) {
    const std::size_t row = members_.data()[n].row;
    const bool is_long = rows_->count_in(row) > limits_.assumed_shared;
    index_->kernel().estimate({*rows_, row, ranges_of(n).data(), index_->points(),
                               index_->columns(), first, last, limits_,
                               is_long ? shared_counts(n, first, last) : nullptr, totals_.view()});
    return {totals_[0], last - first};
  }

 private:
  struct member {
    std::size_t row;
    std::size_t first_range;
  };

  [[nodiscard]] std::span<posting_range> ranges_of(std::size_t n) const {
    const auto [row, first_range] = members_.data()[n];
    return {ranges_.data() + first_range, rows_->count_in(row)};
  }

  const shared_columns* index_;
  const prepared_rows* rows_;
  estimate_limits limits_;
  planes totals_;
  planes counts_;
  buffer<member> members_;
  buffer<posting_range> ranges_;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
