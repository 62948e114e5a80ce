#include "output/fields.hpp"

#include <csv.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "input/text.hpp"

namespace csv {
namespace {

/// Such as the gene SEPT2, or "March 1".
bool is_month_and_number(std::string_view word) {
  constexpr std::array<std::string_view, 12> months{
      "january", "february", "march",     "april",   "may",      "june",
      "july",    "august",   "september", "october", "november", "december"};
  const std::string_view start = word.substr(0, word.find_last_not_of("0123456789 -/") + 1);
  return start.size() >= 3 && start.size() < word.size() &&
         std::ranges::any_of(
             months, [&](std::string_view month) { return month.starts_with(start); });
}

bool spreadsheet_would_change(std::string_view label) {
  const auto only = [&](std::string_view letters) {
    return label.find_first_not_of(letters) == std::string_view::npos;
  };
  if (label.empty()) return false;
  if (std::string_view("=+-@\t\r\n").contains(label[0])) return true;
  const std::string word = lower_case(label);
  if (word == "true" || word == "false" || is_month_and_number(word)) return true;
  if (only("0123456789")) return label.size() > 11 || (label[0] == '0' && label.size() > 1);
  return only("0123456789.,:/-+%eE ") && label.find_first_of("0123456789") < 2 && label[0] < 'A';
}

}  // namespace

std::string label_field(std::string_view label, bool raw) {
  std::string text(label);
  if (!raw && spreadsheet_would_change(label)) text.insert(0, 1, '\'');
  // A spreadsheet in another country splits at semicolons or tabs.
  if (text.find_first_of(",\"\r\n;\t") == std::string::npos) return text;
  std::string field(2 * text.size() + 2, '\0');
  field.resize(csv_write(field.data(), field.size(), text.data(), text.size()));
  return field;
}

void append_number(std::string& line, double number, std::optional<int> digits) {
  std::array<char, 32> text;
  char* const first = text.data();
  char* const last = first + text.size();
  if (std::isnan(number)) {
    line += "NaN";
  } else if (digits) {
    line.append(first, std::to_chars(first, last, number, std::chars_format::general, *digits).ptr);
  } else {
    line.append(first, std::to_chars(first, last, number).ptr);
  }
}

}  // namespace csv
