#pragma once

// Levenshtein distance by Myers' bit-parallel method. Neighbouring cells of the textbook table
// differ by −1, 0 or 1, so 64 rows of a column fit in two words, and the next column follows in a
// few steps.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <farness/detail/points/elements.hpp>
#include <farness/detail/points/symbols.hpp>
#include <farness/detail/simd/tiers.hpp>
#include <span>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

/// Which rows of a strip hold a given symbol. It compares them one by one.
template <class S, class T>
class row_matcher {
 public:
  explicit row_matcher(std::span<const T> /*text*/) {}
  void set(std::span<const S> strip) { strip_ = strip; }
  void unset() {}

  std::uint64_t operator()(const T& symbol) const {
    std::uint64_t rows = 0;
    for (std::size_t r = 0; r < strip_.size(); ++r) {
      rows |= static_cast<std::uint64_t>(same_symbol(strip_[r], symbol)) << r;
    }
    return rows;
  }

 private:
  std::span<const S> strip_;
};

/// Integers are equal if all their bytes are, so one table for each byte serves any alphabet.
template <class T>
  requires std::is_integral_v<T>
class row_matcher<T, T> {
 public:
  /// Only the entries that will be read are ever cleared.
  explicit row_matcher(std::span<const T> text) { clear(text); }

  void set(std::span<const T> strip) {
    strip_ = strip;
    clear(strip);
    std::uint64_t row = 1;
#pragma GCC unroll 4
    for (const T symbol : strip) {
#pragma GCC unroll 8
      for (std::size_t b = 0; b < sizeof(T); ++b) rows_[b][byte_of(symbol, b)] |= row;
      row <<= 1;
    }
  }
  void unset() { clear(strip_); }

  std::uint64_t operator()(T symbol) const {
    std::uint64_t rows = ~std::uint64_t{0};
#pragma GCC unroll 8
    for (std::size_t b = 0; b < sizeof(T); ++b) rows &= rows_[b][byte_of(symbol, b)];
    return rows;
  }

 private:
  static std::size_t byte_of(T symbol, std::size_t b) {
    return static_cast<std::uint64_t>(symbol) >> 8 * b &
           0xff;  // NOLINT(bugprone-signed-char-misuse)
  }

  void clear(std::span<const T> symbols) {
#pragma GCC unroll 4
    for (const T symbol : symbols) {
#pragma GCC unroll 8
      for (std::size_t b = 0; b < sizeof(T); ++b) rows_[b][byte_of(symbol, b)] = 0;
    }
  }

  std::array<std::array<std::uint64_t, 256>, sizeof(T)> rows_;
  std::span<const T> strip_;
};

/// One column of a strip of rows. Bit r says how a cell differs from the one above it.
struct edit_column {
  std::uint64_t rises = ~std::uint64_t{0};
  std::uint64_t does_not_fall = ~std::uint64_t{0};

  /// How a cell differs from the one to its left: bit 0 unless it rises, and bit 1 if it falls.
  using across = unsigned char;
  static constexpr across rising = 0;

  /// Moves on a column, given that for the row above the strip. Returns it for the last row.
  FARNESS_INLINE across advance(std::uint64_t matches, across above) {
    const std::uint64_t costs = ~matches & does_not_fall;
    matches |= above >> 1U;
    const std::uint64_t carried = (matches & rises) + rises;
    const std::uint64_t no_rise_across = (carried | (rises | matches)) & does_not_fall;
    const std::uint64_t falls_across = (~carried | matches) & rises;
    const std::uint64_t no_rise_above = no_rise_across << 1 | (above & 1U);
    rises = (falls_across << 1 | above >> 1U) | (costs & no_rise_above);
    does_not_fall = costs | no_rise_above;
    return static_cast<across>(no_rise_across >> 63 | falls_across >> 63 << 1);
  }

  /// The last of the first `rows` cells less the one above the first, modulo 2^64.
  [[nodiscard]] std::uint64_t descent(std::size_t rows) const {
    const std::uint64_t used = ~std::uint64_t{0} >> (64 - rows);
    return simd::scalar::count_bits(rises & used) - simd::scalar::count_bits(~does_not_fall & used);
  }
};

/// The rows are the pattern's symbols, and the columns the text's.
template <class S, class T>
std::uint64_t edits_by_strips(std::span<const S> pattern, std::span<const T> text) {
  constexpr std::size_t strip_rows = 64;
  if (pattern.empty() || text.empty()) return pattern.size() + text.size();
  row_matcher<S, T> matches(text);
  if (pattern.size() <= strip_rows) {
    matches.set(pattern);
    edit_column column;
    for (const T& symbol : text) column.advance(matches(symbol), edit_column::rising);
    return text.size() + column.descent(pattern.size());
  }

  copied_elements<edit_column::across> boundary(text.size());
  edit_column::across* const above = boundary.data();
  std::fill_n(above, text.size(), edit_column::rising);
  std::uint64_t distance = text.size();
  while (!pattern.empty()) {
    const std::size_t rows = pattern.size() < strip_rows ? pattern.size() : strip_rows;
    matches.set(pattern.first(rows));
    edit_column column;
    for (std::size_t j = 0; j < text.size(); ++j) {
      above[j] = column.advance(matches(text[j]), above[j]);
    }
    distance += column.descent(rows);
    matches.unset();
    pattern = pattern.subspan(rows);
  }
  return distance;
}

template <class S, class T>
std::uint64_t edit_distance(std::span<const S> a, std::span<const T> b) {
  // A common beginning and a common end cost nothing.
  while (!a.empty() && !b.empty() && same_symbol(a.front(), b.front())) {
    a = a.subspan(1);
    b = b.subspan(1);
  }
  while (!a.empty() && !b.empty() && same_symbol(a.back(), b.back())) {
    a = a.first(a.size() - 1);
    b = b.first(b.size() - 1);
  }
  const auto steps = [](std::size_t rows, std::size_t columns) {
    return (rows + 63) / 64 * columns;
  };
  return steps(a.size(), b.size()) <= steps(b.size(), a.size()) ? edits_by_strips(a, b)
                                                                : edits_by_strips(b, a);
}

}  // namespace farness::detail::inline FARNESS_FLAGS
