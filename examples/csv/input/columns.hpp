#pragma once

// Chooses the columns to measure, and the one that names the rows.

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <optional>
#include <vector>

#include "input/table.hpp"
#include "request.hpp"

namespace csv {

/// What a metric reads.
enum class input_kind : std::uint8_t {
  numbers,
  numbers_and_gaps,
  amounts,  ///< numbers that are not negative
  flags,
  places,
  categories,  ///< anything, compared for equality
  mixed,       ///< numbers, categories and gaps
  text
};

struct feature {
  std::size_t column;
  bool categorical = false;
};

struct selection {
  /// For places, the latitude and then the longitude.
  std::vector<feature> features;
  std::optional<std::size_t> label;
};

/// Whether the columns to measure include a latitude and a longitude, by their names.
bool names_places(const table& data, const column_choice& chosen);

/// Throws `failure` if the choice is wrong, or cannot be made.
selection select_columns(const table& data, const column_choice& chosen, input_kind kind);

/// The same columns in the table of queries: by name if both have a header, or else by position.
selection match_columns(const table& queries, const table& data, const selection& used,
                        const column_choice& chosen, input_kind kind);

/// Says which columns are used, and which are not.
void report(std::ostream& err, const table& data, const selection& used);

}  // namespace csv
