#pragma once

// Tells titles, a header and the first row apart.

#include <cstddef>
#include <optional>

#include "input/table.hpp"
#include "request.hpp"

namespace csv {

struct table_start {
  std::size_t titles;
  bool has_header;
  /// Why it may not be a header after all, as a message.
  std::optional<failure> doubt;

  [[nodiscard]] std::size_t first_row() const { return titles + (has_header ? 1 : 0); }
};

/// For a table whose `rows` are still all that the file has. Throws `failure` if it cannot tell
/// where the titles end.
table_start find_start(const table& file, const file_format& format, const column_choice& chosen);

}  // namespace csv
