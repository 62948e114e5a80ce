#include "input/header.hpp"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "input/cells.hpp"
#include "input/names.hpp"
#include "input/text.hpp"

namespace csv {
namespace {

constexpr std::size_t sampled_rows = 200;

std::size_t filled(const record& row) {
  std::size_t count = 0;
  for (std::size_t c = 0; c < row.size(); ++c) count += row[c].empty() ? 0U : 1U;
  return count;
}

/// The columns whose lower half is mostly numbers.
std::vector<std::size_t> numeric_columns(std::span<const record> rows, std::size_t width) {
  std::vector<std::size_t> columns;
  for (std::size_t c = 0; c < width; ++c) {
    int balance = 0;
    for (const record& row : rows.subspan(rows.size() / 2)) {
      const content held = content_of(row[c]);
      if (held != content::missing) balance += held == content::number ? 2 : -1;
    }
    if (balance > 0) columns.push_back(c);
  }
  return columns;
}

/// What a row has in the numeric columns.
struct row_makeup {
  std::size_t numbers = 0;
  std::size_t words = 0;
  std::size_t first_word = 0;

  row_makeup(const record& row, std::span<const std::size_t> numeric) {
    for (const std::size_t c : numeric) {
      if (same_name(row[c], "no")) continue;  // a flag, or the name of a column of ids
      const content held = content_of(row[c]);
      if (held == content::number) ++numbers;
      if (held == content::text && words++ == 0) first_word = c;
    }
  }
};

bool names_columns(const record& row, const column_choice& chosen) {
  for (std::size_t c = 0; c < row.size(); ++c) {
    if (content_of(row[c]) != content::text) continue;
    const auto is_here = [&](const std::string& name) { return same_name(name, row[c]); };
    if (std::ranges::any_of(chosen.features, is_here) ||
        std::ranges::any_of(chosen.ignored, is_here) || (chosen.label && is_here(*chosen.label))) {
      return true;
    }
    for (const char* usual : {"id", "name", "label", "title", "word", "text"}) {
      if (is_here(usual)) return true;
    }
  }
  return false;
}

/// Years, or the 0, 1, 2 that pandas writes, are names that look like numbers.
bool counts_columns(std::span<const record> rows, std::span<const std::size_t> numeric) {
  std::vector<double> numbers;
  for (const std::size_t c : numeric) {
    if (!rows[0][c].empty()) numbers.push_back(number_in(rows[0][c], '.').value_or(-1));
  }
  const auto skips = [](double a, double b) { return b != a + 1; };
  if (numbers.size() < 2 || std::ranges::adjacent_find(numbers, skips) != numbers.end()) {
    return false;
  }
  const bool fractions_follow =
      rows.size() > 1 && rows[1].text.contains('.') && !rows[0].text.contains('.');
  return (numbers[0] >= 1800 && numbers[0] <= 2100) ||
         (numbers[0] == 0 && (rows[0][0].empty() || (fractions_follow && numbers.size() > 2)));
}

bool holds_data(const record& row, std::size_t width, std::span<const std::size_t> numeric) {
  const bool full = row.size() >= width && 2 * filled(row) > width;
  if (numeric.empty()) return full;
  const std::size_t numbers = row_makeup(row, numeric).numbers;
  return numbers > 0 && (full || numbers == filled(row) || 2 * numbers > numeric.size());
}

bool could_be_header(const record& row, std::size_t width) {
  const bool lone_phrase = width > 1 && filled(row) == 1 && !row[0].empty();
  return row.size() + 1 >= width && 2 * filled(row) >= width && !lone_phrase;
}

/// How much a row looks like a header: its words, and then those that are known names.
std::pair<std::size_t, std::size_t> header_score(const record& row, const column_choice& chosen) {
  std::size_t words = 0;
  std::size_t known = names_columns(row, chosen) ? 1 : 0;
  for (std::size_t c = 0; c < row.size(); ++c) {
    if (is_missing(row[c])) continue;
    ++words;
    if (role_of(row, c) != role::unknown) ++known;
  }
  return {words, known};
}

/// The likeliest header among the rows above the data, if any could be one.
std::optional<std::size_t> best_header(const table& file, std::span<const record> above,
                                       const column_choice& chosen) {
  std::optional<std::size_t> best;
  const record* rival = nullptr;
  for (std::size_t r = 0; r < above.size(); ++r) {
    if (!could_be_header(above[r], file.width)) continue;
    const auto score = header_score(above[r], chosen);
    if (!best || score > header_score(above[*best], chosen)) {
      best = r;
      rival = nullptr;
    } else if (score == header_score(above[*best], chosen)) {
      rival = &above[r];
    }
  }
  if (rival != nullptr) {
    file.fail_at(*rival, 0, "the header may be this line or line ", above[*best].line,
                 "; say which with --first-line");
  }
  return best;
}

/// The table starts at its header, or else at the data.
std::size_t count_titles(const table& file, std::span<const record> rows,
                         std::span<const std::size_t> numeric, const column_choice& chosen) {
  const auto data = std::ranges::find_if(
      rows, [&](const record& row) { return holds_data(row, file.width, numeric); });
  const std::span<const record> above(rows.begin(), data);
  if (above.empty() || data == rows.end()) return 0;
  if (numeric.empty()) return above.size();
  if (const auto header = best_header(file, above, chosen)) return *header;
  if (row_makeup(above.back(), numeric).numbers > 0 && row_makeup(*data, numeric).words == 0) {
    file.fail_at(above.back(), 0, "this may be a title, or a row that is cut short; mend it, or ",
                 "say --first-line ", data->line);
  }
  return above.size();
}

}  // namespace

table_start find_start(const table& file, const file_format& format, const column_choice& chosen) {
  const auto sample = std::span(file.rows).first(std::min(file.rows.size(), sampled_rows));
  const std::vector<std::size_t> numeric = numeric_columns(sample, file.width);
  const std::size_t titles = format.first_line ? 0 : count_titles(file, sample, numeric, chosen);
  if (format.header) return {titles, *format.header, {}};

  const record& top = sample[titles];
  const row_makeup makeup(top, numeric);
  if (names_columns(top, chosen) || (makeup.words > 0 && makeup.numbers == 0)) {
    return {titles, true, {}};
  }
  const auto in_doubt = [&](std::size_t column, const auto&... cause) {
    return table_start{
        titles, true,
        file.fault_at(top, column, cause...,
                      ", so this row may be a header or not; say --header or --no-header")};
  };
  if (makeup.words > 0) {
    return in_doubt(makeup.first_word, shown(top[makeup.first_word]),
                    " is not a number, but others are");
  }
  if (numeric.empty()) return in_doubt(0, "no column has numbers");
  if (counts_columns(sample.subspan(titles), numeric)) {
    return in_doubt(numeric[0], "these numbers count up");
  }
  return {titles, false, {}};
}

}  // namespace csv
