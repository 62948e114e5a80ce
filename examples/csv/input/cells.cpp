#include "input/cells.hpp"

#include <algorithm>
#include <charconv>
#include <initializer_list>
#include <limits>
#include <string>

#include "input/text.hpp"

namespace csv {
namespace {

using word_list = std::initializer_list<std::string_view>;

bool is_one_of(std::string_view cell, word_list choices) {
  constexpr std::size_t longest_choice = 5;
  return cell.size() <= longest_choice && std::ranges::count(choices, lower_case(cell)) != 0;
}

bool remove_start(std::string_view& text, word_list choices) {
  return std::ranges::any_of(choices, [&](std::string_view start) {
    if (!text.starts_with(start)) return false;
    text.remove_prefix(start.size());
    return true;
  });
}

std::string_view remove_digits(std::string_view& text) {
  const auto* const end = std::ranges::find_if(text, [](char c) { return c < '0' || c > '9'; });
  const std::string_view digits(text.begin(), end);
  text.remove_prefix(digits.size());
  return digits;
}

std::optional<double> plain_number(std::string_view text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (end != text.data() + text.size() || error == std::errc::invalid_argument) return {};
  return error == std::errc{} ? number : std::numeric_limits<double>::infinity();
}

std::string_view without_symbols(std::string_view cell) {
  for (const std::string_view symbol :
       {"-", "(", ")", "$", "€", "£", "¥", "₹", "%", "°", "'", "-"}) {
    if (cell.starts_with(symbol)) cell.remove_prefix(symbol.size());
    if (cell.ends_with(symbol)) cell.remove_suffix(symbol.size());
    cell = trimmed(cell);
  }
  return cell;
}

}  // namespace

std::optional<double> number_in(std::string_view cell, char decimal) {
  if (decimal == '.') {
    if (const auto number = plain_number(cell)) return number;
  }
  if (is_one_of(cell, {"true", "yes"})) return 1;
  if (is_one_of(cell, {"false", "no"})) return 0;

  std::string plain = remove_start(cell, {"-", "\u2212"}) ? "-" : "";
  if (plain.empty()) remove_start(cell, {"+"});
  const std::string_view lead = remove_digits(cell);
  plain += lead;
  const bool may_group = !lead.empty() && lead.size() <= 3 && lead[0] != '0';
  while (may_group &&
         remove_start(cell, {decimal == '.' ? "," : ".", " ", "'", "\u2019", "\u00a0", "\u202f"})) {
    const std::string_view group = remove_digits(cell);
    const bool lakhs = group.size() == 2 && decimal == '.' && cell.starts_with(',');  // 1,25,000
    if (group.size() != 3 && !lakhs) return {};
    plain += group;
  }
  if (remove_start(cell, {{&decimal, 1}})) {
    plain += '.';
  } else if (lead.empty() || cell.starts_with('.')) {
    return {};
  }
  return plain_number(plain += cell);
}

bool is_missing(std::string_view cell) {
  return is_one_of(cell, {"", "na", "n/a", "#n/a", "nan", "null", "\\n", "?", "-"});
}

std::string_view unit_of(std::string_view cell) {
  const std::size_t end = cell.find_last_of("0123456789") + 1;
  if (content_of(cell.substr(0, end)) != content::number) return {};
  return trimmed(cell.substr(end));
}

content content_of(std::string_view cell) {
  if (!cell.empty() && cell[0] >= '0' && cell[0] <= '9' && plain_number(cell)) {
    return content::number;
  }
  if (is_missing(cell)) return content::missing;
  const std::string_view bare = without_symbols(cell);
  return number_in(bare, '.') || number_in(bare, ',') ? content::number : content::text;
}

}  // namespace csv
