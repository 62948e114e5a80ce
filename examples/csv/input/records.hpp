#pragma once

// Splits text into rows of fields, with libcsv.

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace csv {

inline constexpr std::size_t longest_field = 65'536;
inline constexpr std::size_t longest_row = 4'194'304;

struct record {
  /// Where it starts, from 1.
  std::size_t line = 0;
  std::string text;
  std::vector<std::uint32_t> ends;

  [[nodiscard]] std::size_t size() const { return ends.size(); }

  /// Empty past the last field.
  [[nodiscard]] std::string_view operator[](std::size_t column) const {
    if (column >= size()) return {};
    const std::size_t first = column == 0 ? 0 : ends[column - 1];
    return std::string_view(text).substr(first, ends[column] - first);
  }
};

/// Enough of the stream to tell its separator, without a byte-order mark.
std::string read_head(std::istream& in);

/// The rows that are not empty, up to the first fault.
std::vector<record> try_records(std::string_view head, char separator);

/// The rows that are not empty, of the head and then the rest of the stream. It stops reading at
/// the first fault, and throws `failure`.
std::vector<record> read_records(std::string_view head, std::istream& in, char separator,
                                 std::string_view source);

}  // namespace csv
