#pragma once

// Finds the table in a file: its separator, its header and its rows.

#include <cstddef>
#include <iosfwd>
#include <string>
#include <vector>

#include "failure.hpp"
#include "input/records.hpp"
#include "request.hpp"

namespace csv {

struct table {
  /// What messages call the file.
  std::string source;
  char separator = ',';
  std::size_t width = 0;
  /// Rows above the table.
  std::size_t titles = 0;
  /// It has no fields if there is none.
  record header;
  /// At least one.
  std::vector<record> rows;

  [[nodiscard]] bool has_header() const { return header.size() != 0; }
  /// Its name, or else its number.
  [[nodiscard]] std::string title_of(std::size_t column) const;
  /// "column 3", and then its name if it has one.
  [[nodiscard]] std::string describe(std::size_t column) const;

  template <class... Parts>
  [[nodiscard]] failure fault_at(const record& row, std::size_t column,
                                 const Parts&... cause) const {
    return failure{joined(source, ", line ", row.line, ", ", describe(column), ": ", cause...)};
  }
  template <class... Parts>
  [[noreturn]] void fail_at(const record& row, std::size_t column, const Parts&... cause) const {
    throw fault_at(row, column, cause...);
  }
};

/// A row that holds one of the `chosen` names is the header. Throws `failure`.
table read_table(std::istream& in, std::string source, const file_format& format,
                 const column_choice& chosen);

}  // namespace csv
