#include "input/table.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <tuple>
#include <utility>

#include "input/cells.hpp"
#include "input/header.hpp"
#include "input/text.hpp"

namespace csv {
namespace {

/// The commonest number of fields; the larger, if two are as common.
std::size_t usual_width(std::span<const record> rows) {
  std::map<std::size_t, std::size_t> counts;
  std::pair<std::size_t, std::size_t> best;
  for (const record& row : rows) best = std::max(best, {++counts[row.size()], row.size()});
  return best.second;
}

/// The one that lays bare the most numbers, and then that splits the most rows evenly. A comma
/// comes last, since it may be a decimal mark.
char find_separator(std::string_view head) {
  char best = ',';
  std::tuple<std::size_t, std::size_t, std::size_t> best_score;
  for (const char separator : {'\t', ';', '|', ','}) {
    const std::vector<record> rows = try_records(head, separator);
    const std::size_t width = usual_width(rows);
    std::size_t numbers = 0;
    std::size_t even_rows = 0;
    for (const record& row : rows) {
      if (row.size() > 1 && row.size() == width) ++even_rows;
      for (std::size_t c = 0; c < row.size(); ++c) {
        if (content_of(row[c]) == content::number) ++numbers;
      }
    }
    // One column fits any separator, and is taken for comma-separated.
    if (const std::tuple score(numbers, even_rows, rows.size());
        score > best_score || (score == best_score && width == 1)) {
      best = separator;
      best_score = score;
    }
  }
  return best;
}

void check_rows(const table& found) {
  // Some programs end a row, or only the header, with a separator.
  std::size_t needed = found.width;
  const auto unused = [&](std::size_t column) {
    return found.header[column].empty() &&
           std::ranges::all_of(found.rows, [&](const record& row) { return row[column].empty(); });
  };
  if (unused(needed - 1)) --needed;

  for (const record& row : found.rows) {
    const bool too_long = row.size() > found.width && row.ends[found.width - 1] != row.text.size();
    if (too_long || row.size() < needed) {
      found.fail_at(row, std::min(row.size(), found.width), "the row has ", row.size(),
                    row.size() == 1 ? " field" : " fields", ", but the table has ", needed);
    }
  }
  // R's write.table leaves out the first name, and a slip leaves out any.
  if (found.has_header() && found.header.size() < needed) {
    found.fail_at(found.header, found.header.size(), "the header names ", found.header.size(),
                  " of the ", needed, " columns; add what is missing");
  }
  const record& last = found.rows.back();
  constexpr std::array<std::string_view, 5> totals{"total", "totals", "grand total", "sum",
                                                   "average"};
  if (std::ranges::count(totals, key_of(last[0])) != 0) {
    found.fail_at(last, 0, "this looks like a row of totals; remove it, or rename it");
  }
}

/// A space is not tried as a separator, since it may be part of a name, or group a number's digits.
void check_not_spaced(const table& found) {
  const record& last = found.rows.back();
  const std::string_view cell = last[0];
  const std::size_t space = cell.rfind(' ');
  if (found.width != 1 || space == std::string_view::npos) return;
  if (number_in(cell.substr(space + 1), '.') && number_in(cell.substr(0, cell.find(' ')), '.')) {
    found.fail_at(
        last, 0,
        "spaces may separate these numbers; say --separator ' ' if they do, or --separator tab");
  }
}

/// One name over rows such as 1,5 is a title over two columns, or a header over decimal commas.
void check_not_one_column(const table& found, const record& above) {
  const auto two_runs_of_digits = [](const record& row) {
    return row.text.find_first_not_of("0123456789", 1) == std::string::npos;
  };
  if (found.separator == ',' && found.width == 2 && above.size() == 1 &&
      std::ranges::all_of(std::span(found.rows).last(found.rows.size() - found.titles),
                          two_runs_of_digits)) {
    found.fail_at(
        found.rows[found.titles], 0,
        "the comma may be a decimal mark; say --separator ';' if it is, or --separator ,");
  }
}

}  // namespace

std::string table::title_of(std::size_t column) const {
  return header[column].empty() ? joined("column ", column + 1) : excerpt(header[column], 40);
}

std::string table::describe(std::size_t column) const {
  if (header[column].empty()) return title_of(column);
  return joined("column ", column + 1, " (", title_of(column), ")");
}

table read_table(std::istream& in, std::string source, const file_format& format,
                 const column_choice& chosen) {
  table found;
  found.source = std::move(source);
  const std::string head = read_head(in);
  found.separator = format.separator ? *format.separator : find_separator(head);
  found.rows = read_records(head, in, found.separator, found.source);
  if (found.rows.empty()) fail(found.source, ": it is empty");
  std::erase_if(found.rows, [&](const record& row) { return row.line < format.first_line; });
  if (found.rows.empty()) fail(found.source, ": it ends before --first-line");
  found.width = usual_width(found.rows);
  if (!format.separator) check_not_spaced(found);

  const table_start start = find_start(found, format, chosen);
  found.titles = start.titles;
  if (start.has_header) {
    found.header = found.rows[start.titles];
  } else if (start.titles > 0 && !format.separator) {
    check_not_one_column(found, found.rows[start.titles - 1]);
  }
  found.rows.erase(found.rows.begin(),
                   found.rows.begin() + static_cast<std::ptrdiff_t>(start.first_row()));
  if (found.rows.empty()) fail(found.source, ": there are no rows under the header");
  // Rows that all lack a field would otherwise be read under the wrong names.
  while (found.width < found.header.size() &&
         found.header.ends[found.width - 1] != found.header.text.size()) {
    ++found.width;
  }
  // Ragged rows come first, since no answer about the header would mend them.
  check_rows(found);
  if (start.doubt) throw failure(*start.doubt);
  return found;
}

}  // namespace csv
