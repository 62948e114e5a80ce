#pragma once

// What each column of a table seems to be for.

#include <cstddef>
#include <optional>
#include <vector>

#include "input/names.hpp"
#include "input/table.hpp"

namespace csv {

struct column_kind {
  bool empty;
  /// At least half of what it holds is numbers. The rest are then mistakes.
  bool numeric;
  /// By its name; a first column that counts the rows is also an id.
  role purpose;

  [[nodiscard]] bool names_rows() const { return purpose == role::id || purpose == role::name; }
};

std::vector<column_kind> kinds_of_columns(const table& data);

/// The column that best tells the rows apart, if any does.
std::optional<std::size_t> likely_label(const table& data, const std::vector<column_kind>& kinds);

}  // namespace csv
