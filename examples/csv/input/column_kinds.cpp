#include "input/column_kinds.hpp"

#include <algorithm>
#include <string_view>
#include <unordered_set>

#include "input/cells.hpp"

namespace csv {
namespace {

/// Whole numbers that go up, mostly in steps of 1.
bool counts_rows(const table& data) {
  constexpr std::size_t fewest_rows = 5;
  std::size_t steps_of_one = 0;
  double before = -2;
  for (const record& row : data.rows) {
    if (row[0].find_first_not_of("0123456789") != std::string_view::npos) return false;
    const double number = number_in(row[0], '.').value_or(before);
    if (number <= before) return false;
    if (number == before + 1) ++steps_of_one;
    before = number;
  }
  return data.width > 1 && data.rows.size() >= fewest_rows && 2 * steps_of_one > data.rows.size();
}

bool mostly_distinct(const table& data, std::size_t column) {
  std::unordered_set<std::string_view> values;
  for (const record& row : data.rows) values.insert(row[column]);
  return 10 * values.size() >= 9 * data.rows.size();
}

/// An id is a whole number, and seldom comes twice.
bool holds_ids(const table& data, std::size_t column) {
  const auto whole = [&](const record& row) {
    return row[column].find_first_not_of("0123456789") == std::string_view::npos;
  };
  return std::ranges::all_of(data.rows, whole) && mostly_distinct(data, column);
}

role purpose_of(const table& data, std::size_t column) {
  if (!data.has_header()) return column == 0 && counts_rows(data) ? role::id : role::unknown;
  const role named = role_of(data.header, column);
  if (named != role::possible_id) return named;
  return holds_ids(data, column) ? role::id : role::unknown;
}

/// Such as "39.1 mm", all in one unit. Refusing those is better than leaving them out as text.
bool has_one_unit(const table& data, std::size_t column) {
  std::string_view unit;
  for (const record& row : data.rows) {
    if (is_missing(row[column])) continue;
    const std::string_view own = unit_of(row[column]);
    if (own.empty() || (!unit.empty() && own != unit)) return false;
    unit = own;
  }
  return !unit.empty();
}

}  // namespace

std::vector<column_kind> kinds_of_columns(const table& data) {
  std::vector<std::size_t> numbers(data.width);
  std::vector<std::size_t> words(data.width);
  for (const record& row : data.rows) {
    for (std::size_t c = 0; c < data.width; ++c) {
      const content held = content_of(row[c]);
      if (held != content::missing) ++(held == content::number ? numbers : words)[c];
    }
  }
  std::vector<column_kind> kinds(data.width);
  for (std::size_t c = 0; c < data.width; ++c) {
    kinds[c] = {.empty = numbers[c] + words[c] == 0,
                .numeric = (numbers[c] > 0 && numbers[c] >= words[c]) || has_one_unit(data, c),
                .purpose = purpose_of(data, c)};
  }
  return kinds;
}

std::optional<std::size_t> likely_label(const table& data, const std::vector<column_kind>& kinds) {
  std::optional<std::size_t> found;
  const auto look_for = [&](const auto& suits) {
    for (std::size_t c = 0; c < kinds.size() && !found; ++c) {
      if (!kinds[c].empty && suits(c)) found = c;
    }
  };
  look_for([&](std::size_t c) { return kinds[c].purpose == role::name; });
  look_for([&](std::size_t c) { return !kinds[c].numeric && mostly_distinct(data, c); });
  look_for([&](std::size_t c) { return kinds[c].purpose == role::id; });
  look_for([&](std::size_t c) { return same_name(data.header[c], "label"); });
  return found;
}

}  // namespace csv
