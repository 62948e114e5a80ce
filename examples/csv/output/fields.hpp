#pragma once

// The fields of the CSV that the tool writes.

#include <optional>
#include <string>
#include <string_view>

namespace csv {

/// Quoted if need be. Unless it is `raw`, a label that a spreadsheet would run as a formula, or
/// rewrite as a number or a date, gets an apostrophe in front.
std::string label_field(std::string_view label, bool raw);

/// Without `digits`, the shortest text that reads back as the same number.
void append_number(std::string& line, double number, std::optional<int> digits);

}  // namespace csv
