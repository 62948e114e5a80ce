#pragma once

// Prepared sparse points, column by column.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <farness/detail/engine/buffer.hpp>
#include <farness/detail/sparse/planes.hpp>
#include <farness/detail/sparse/prepared_rows.hpp>
#include <span>
#include <utility>
#include <vector>

namespace farness::detail::inline FARNESS_FLAGS {

/// Entries in order of their points belong to columns in no order, each of which would be waited
/// for.
inline constexpr std::size_t lookups_ahead = 16;

/// Numbers the columns that are in use, from 1, in memory that follows their count.
class column_numbers {
 public:
  /// Writes the number of each of the columns.
  column_numbers(std::span<const std::size_t> columns, std::uint32_t* numbers) {
    for (std::size_t k = 0; k < columns.size(); ++k) {
      if (k + lookups_ahead < columns.size()) {
        prefetch<false>(&slots_[home_of(columns[k + lookups_ahead])], 0, 1);
      }
      slot& found = slots_[slot_of(columns[k])];
      if (found.number == 0) found = {columns[k], size_++};
      numbers[k] = found.number;
      if (2 * size() > slots_.size()) grow();
    }
  }

  /// 0 for a column that has no number.
  [[nodiscard]] std::size_t find(std::size_t column) const {
    return slots_[slot_of(column)].number;
  }
  /// One more than the highest number.
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  struct slot {
    std::size_t column;
    std::uint32_t number;
  };

  [[nodiscard]] std::size_t home_of(std::size_t column) const {
    constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    return column * golden_ratio >> (64 - std::countr_zero(slots_.size()));
  }
  [[nodiscard]] std::size_t slot_of(std::size_t column) const {
    std::size_t at = home_of(column);
    while (slots_[at].number != 0 && slots_[at].column != column) {
      at = (at + 1) & (slots_.size() - 1);
    }
    return at;
  }
  void grow() {
    for (const slot& old : std::exchange(slots_, std::vector<slot>(2 * slots_.size()))) {
      if (old.number != 0) slots_[slot_of(old.column)] = old;
    }
  }

  std::vector<slot> slots_ = std::vector<slot>(64);
  std::uint32_t size_ = 1;
};

/// The point that a posting belongs to.
using point_number = std::uint32_t;

inline constexpr point_number no_point = UINT32_MAX;

/// What is left of a column's postings. A common column has none, and is *spread out* instead: it
/// has a number for every point, zeros too, and each point has a bit for it.
struct posting_range {
  std::size_t at = 0;
  std::size_t end = 0;
  /// Where the numbers of a column that is spread out begin; 0 for any other.
  std::size_t spread_out = 0;
  std::uint32_t bit = 0;
  /// That of the posting `at`, which saves fetching it for a stretch of points that has none.
  point_number next = no_point;
};

/// For each column in use, the points that have a non-zero there, and their prepared numbers.
class postings {
 public:
  explicit postings(const prepared_rows& rows)
      : postings(rows, buffer<std::uint32_t>(rows.columns.size()).data()) {}

  [[nodiscard]] posting_range find(std::size_t column) const {
    return ranges_.data()[ids_.find(column)];
  }

  /// The point of each posting, ascending in a column. Each column lies between two `no_point`s.
  [[nodiscard]] const point_number* holders() const { return holders_.data(); }
  [[nodiscard]] planes_view numbers() const { return numbers_.view(); }

  /// Moves the range past the points before `first`.
  FARNESS_INLINE void seek(posting_range& range, std::size_t first) const {
    if (range.next >= first) return;
    range.at = static_cast<std::size_t>(
        std::lower_bound(holders() + range.at, holders() + range.end, first) - holders());
    range.next = holders()[range.at];
  }

  /// How many of the columns each of the points [first, last) has. The ranges may have been moved
  /// on as far as `last`.
  void count_held(std::span<const posting_range> columns, std::size_t first, std::size_t last,
                  double* counts) const {
    std::fill_n(counts, last - first, 0.0);
    std::vector<std::size_t> mask(words_);
    for (posting_range range : columns) {
      if (range.spread_out != 0) {
        set_bit(mask.data(), range.bit);
      } else {
        seek(range, last);
        for (const point_number* before = holders() + range.at - 1;
             *before >= first && *before != no_point; --before) {
          ++counts[*before - first];
        }
      }
    }
    for (std::size_t point = first; point < last && words_ != 0; ++point) {
      int held = 0;
      for (std::size_t w = 0; w < words_; ++w) {
        held += std::popcount(mask[w] & bits_[point * words_ + w]);
      }
      counts[point - first] += held;
    }
  }

 private:
  postings(const prepared_rows& rows, std::uint32_t* ids) : ids_(rows.columns, ids) {
    lay_out(rows, ids);
    const planes_view from = rows.numbers.view();
    const planes_view to = numbers_.view();
    for (std::size_t point = rows.size(); point-- > 0;) {
      for (std::size_t k = rows.starts[point + 1]; k-- > rows.starts[point];) {
        if (k >= 2 * lookups_ahead) {
          prefetch<true>(ranges_.data(), ids[k - 2 * lookups_ahead], 1);
          const auto coming =
              static_cast<std::ptrdiff_t>(ranges_.data()[ids[k - lookups_ahead]].at) - 1;
          prefetch<true>(holders(), coming, 1);
          prefetch<true>(to[0], coming, 1);
        }
        const std::size_t at = enter(ranges_.data()[ids[k]], point);
        for (std::size_t i = 0; i < numbers_.parts(); ++i) to[i][at] = from[i][k];
      }
    }
  }

  /// A column that one point in this many has is faster in whole registers than point by point.
  static constexpr std::size_t spread_from = 4;
  static constexpr std::size_t bits_in_word = 8 * sizeof(std::size_t);

  static void set_bit(std::size_t* words, std::size_t bit) {
    words[bit / bits_in_word] |= std::size_t{1} << bit % bits_in_word;
  }

  /// Leaves each range empty, at its end.
  void lay_out(const prepared_rows& rows, const std::uint32_t* ids) {
    std::vector<std::size_t> counts(ids_.size());
    for (std::size_t k = 0; k < rows.columns.size(); ++k) ++counts[ids[k]];
    const auto is_common = [&](std::size_t id) { return counts[id] * spread_from > rows.size(); };

    ranges_ = buffer<posting_range>(counts.size());
    std::size_t used = 1;
    for (std::size_t id = 0; id < counts.size(); ++id) {
      if (is_common(id)) continue;
      used += counts[id];
      ranges_.data()[id] = {used, used};
      ++used;
    }
    holders_ = buffer<point_number>(used);
    std::fill_n(holders_.data(), used, no_point);

    std::uint32_t bits = 0;
    for (std::size_t id = 0; id < counts.size(); ++id) {
      if (!is_common(id)) continue;
      used = round_up(used, planes::line);
      ranges_.data()[id] = {.spread_out = used, .bit = bits++};
      used += rows.size();
    }
    words_ = divide_up(bits, bits_in_word);
    bits_.resize(rows.size() * words_);
    numbers_ = planes(rows.numbers.parts(), used);
    for (std::size_t i = 0; i < numbers_.parts(); ++i) {
      if (*rows.zero[i] != 0) std::fill_n(numbers_[i], used, *rows.zero[i]);
    }
  }

  /// Puts the point before those that the column has, and returns the place for its numbers.
  std::size_t enter(posting_range& range, std::size_t point) {
    if (range.spread_out != 0) {
      set_bit(&bits_[point * words_], range.bit);
      return range.spread_out + point;
    }
    holders_.data()[--range.at] = range.next = static_cast<point_number>(point);
    return range.at;
  }

  column_numbers ids_;
  buffer<posting_range> ranges_;
  buffer<point_number> holders_;
  planes numbers_;
  std::size_t words_ = 0;
  std::vector<std::size_t> bits_;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
