#include "input/columns.hpp"

#include <algorithm>
#include <charconv>
#include <numeric>
#include <ostream>
#include <span>
#include <string>
#include <string_view>

#include "input/column_kinds.hpp"
#include "input/names.hpp"
#include "input/text.hpp"

namespace csv {
namespace {

using column_list = std::vector<std::size_t>;

column_list columns_where(const table& data, const auto& holds) {
  column_list found;
  for (std::size_t c = 0; c < data.width; ++c) {
    if (holds(c)) found.push_back(c);
  }
  return found;
}

bool has(const column_list& list, std::size_t column) {
  return std::ranges::count(list, column) != 0;
}

/// Their names, with long runs of neighbours shortened.
std::string listed(const table& data, const column_list& list) {
  constexpr std::size_t longest_run = 12;
  std::string text;
  for (std::size_t i = 0, end = 0; i < list.size(); i = end) {
    for (end = i + 1; end < list.size() && list[end] == list[end - 1] + 1;) ++end;
    if (!text.empty()) text += ", ";
    if (!data.has_header() && end - i > 1) {
      text += joined("columns ", list[i] + 1, '-', list[end - 1] + 1);
    } else if (end - i > longest_run) {
      text += data.title_of(list[i]) + " to " + data.title_of(list[end - 1]);
    } else {
      text += data.title_of(list[i]);
      end = i + 1;
    }
  }
  return text;
}

std::optional<std::size_t> column_named(const table& data, std::string_view name) {
  column_list found = columns_where(data, [&](std::size_t c) { return data.header[c] == name; });
  if (found.empty()) {
    found = columns_where(data, [&](std::size_t c) { return same_name(data.header[c], name); });
  }
  if (found.empty() || !data.has_header()) return {};
  if (found.size() > 1) {
    data.fail_at(data.header, found[1], "column ", found[0] + 1,
                 " has this name too; give a number");
  }
  return found[0];
}

/// A name, a number or a range.
column_list resolve(const table& data, std::string_view entry) {
  entry = trimmed(entry);
  std::size_t first = 0;
  const char* const end = entry.data() + entry.size();
  const char* rest = std::from_chars(entry.data(), entry.data() + entry.size(), first).ptr;
  std::size_t last = first;
  if (rest != end && *rest == '-' && rest + 1 != end) {
    rest = std::from_chars(rest + 1, end, last).ptr;
  }
  const bool by_number = rest == end && first >= 1 && first <= last && last <= data.width;

  if (const auto named = column_named(data, entry)) {
    if (by_number && *named != first - 1) {
      data.fail_at(data.header, *named, shown(entry),
                   " is this column's name, but the number of another; give the range ", *named + 1,
                   "-", *named + 1, " for this one");
    }
    return {*named};
  }
  if (!by_number) {
    fail(data.source, ": there is no column ", shown(entry), "; it has ",
         listed(data, columns_where(data, [](std::size_t) { return true; })));
  }
  column_list range(last - first + 1);
  std::iota(range.begin(), range.end(), first - 1);
  return range;
}

column_list resolve_all(const table& data, std::span<const std::string> entries) {
  column_list all;
  for (const std::string& entry : entries) {
    for (const std::size_t column : resolve(data, entry)) {
      if (has(all, column)) fail(data.source, ": ", data.describe(column), " is listed twice");
      all.push_back(column);
    }
  }
  return all;
}

std::size_t resolve_label(const table& data, std::string_view entry) {
  const column_list found = resolve(data, entry);
  if (found.size() != 1) fail("--label takes one column, but ", shown(entry), " is several");
  return found[0];
}

column_list with_role(const table& data, column_list list, role wanted) {
  std::erase_if(list, [&](std::size_t c) { return role_of(data.header, c) != wanted; });
  return list;
}

/// The latitude and the longitude. Without names to go by, they are taken in that order.
column_list place_columns(const table& data, const column_list& candidates, bool in_given_order) {
  const column_list lat = with_role(data, candidates, role::latitude);
  const column_list lon = with_role(data, candidates, role::longitude);
  if (lat.size() == 1 && lon.size() == 1) return {lat[0], lon[0]};
  if (candidates.size() != 2 || lat.size() > 1 || lon.size() > 1 || !in_given_order) {
    fail(data.source, ": which columns are the latitude and the longitude? Say --columns LAT,LON",
         candidates.empty() ? "" : ", from ", listed(data, candidates));
  }
  if (has(lat, candidates[1]) || has(lon, candidates[0])) return {candidates[1], candidates[0]};
  return candidates;
}

/// The user's columns, or else those that suit the metric and are neither ids nor labels.
column_list candidates_for(const table& data, const std::vector<column_kind>& kinds,
                           const column_choice& chosen, input_kind kind,
                           std::optional<std::size_t> label) {
  column_list list = resolve_all(data, chosen.features);
  if (list.empty() && kind == input_kind::text && (label || data.width == 1)) {
    return {label.value_or(0)};
  }
  if (list.empty()) {
    const bool takes_words = kind == input_kind::categories || kind == input_kind::mixed;
    list = columns_where(data, [&](std::size_t c) {
      if (c == label || kinds[c].empty || kinds[c].names_rows()) return false;
      const bool of_place =
          kinds[c].purpose == role::latitude || kinds[c].purpose == role::longitude;
      if (kind == input_kind::places && of_place) return true;
      return kinds[c].numeric ? kinds[c].purpose != role::category : takes_words;
    });
  }
  const column_list ignored = resolve_all(data, chosen.ignored);
  std::erase_if(list, [&](std::size_t c) { return has(ignored, c); });
  return list;
}

std::optional<std::size_t> label_of(const table& data, const std::vector<column_kind>& kinds,
                                    const column_choice& chosen) {
  return chosen.label ? resolve_label(data, *chosen.label) : likely_label(data, kinds);
}

column_list columns_of(const selection& used) {
  column_list list(used.features.size());
  std::ranges::transform(used.features, list.begin(), &feature::column);
  return list;
}

}  // namespace

bool names_places(const table& data, const column_choice& chosen) {
  column_list list = resolve_all(data, chosen.features);
  if (list.empty()) list = columns_where(data, [](std::size_t) { return true; });
  const column_list ignored = resolve_all(data, chosen.ignored);
  std::erase_if(list, [&](std::size_t c) { return has(ignored, c); });
  return !with_role(data, list, role::latitude).empty() &&
         !with_role(data, list, role::longitude).empty() &&
         (chosen.features.empty() || list.size() == 2);
}

selection select_columns(const table& data, const column_choice& chosen, input_kind kind) {
  const std::vector<column_kind> kinds = kinds_of_columns(data);
  selection used{{}, label_of(data, kinds, chosen)};
  column_list list = candidates_for(data, kinds, chosen, kind, used.label);
  if (kind == input_kind::places) {
    list = place_columns(data, list, !chosen.features.empty() || !data.has_header());
  }
  if (list.empty()) {
    fail(data.source,
         ": no column suits this metric, other than ids and labels; choose with --columns from ",
         listed(data, columns_where(data, [](std::size_t) { return true; })));
  }
  if (kind == input_kind::text && list.size() > 1) {
    fail(data.source, ": this metric reads one column of text; choose it with --columns");
  }
  const column_list codes = resolve_all(data, chosen.categorical);
  for (const std::size_t c : list) {
    const bool coded = kind == input_kind::mixed && (!kinds[c].numeric || has(codes, c));
    used.features.push_back({c, coded || kind == input_kind::categories});
  }
  return used;
}

selection match_columns(const table& queries, const table& data, const selection& used,
                        const column_choice& chosen, input_kind kind) {
  const bool by_name = queries.has_header() && data.has_header();
  const bool own_places = kind == input_kind::places && names_places(queries, {});
  if (!by_name && !own_places && queries.width == data.width) return used;

  selection matched = used;
  matched.label = likely_label(queries, kinds_of_columns(queries));
  if (by_name && chosen.label && used.label) {
    if (const auto same = column_named(queries, data.header[*used.label])) matched.label = same;
  }
  column_list list;
  for (const feature& each : used.features) {
    if (const auto same = column_named(queries, data.header[each.column]); by_name && same) {
      list.push_back(*same);
    } else if (by_name && kind != input_kind::places && kind != input_kind::text) {
      fail(queries.source, ": there is no column ", shown(data.header[each.column]), ", which ",
           data.source, " has; add it, or --ignore it");
    }
  }
  if (list.size() != used.features.size()) list = columns_of(select_columns(queries, {}, kind));
  if (list.size() != used.features.size()) {
    fail(queries.source, ": it has ", list.size(), " columns to measure, but ", data.source,
         " has ", used.features.size(), "; give both a header, or the same columns");
  }
  for (std::size_t k = 0; k < list.size(); ++k) matched.features[k].column = list[k];
  return matched;
}

void report(std::ostream& err, const table& data, const selection& used) {
  const column_list measured = columns_of(used);
  std::vector<bool> is_used(data.width);
  for (const std::size_t c : measured) is_used[c] = true;
  const column_list left_out =
      columns_where(data, [&](std::size_t c) { return !is_used[c] && c != used.label; });

  err << data.source << ": " << data.rows.size() << " rows from line " << data.rows[0].line
      << (data.has_header() ? ", under a header" : ", with no header");
  if (data.titles > 0) err << "; " << data.titles << " above them taken for a title";
  err << "\n  measured: " << listed(data, measured)
      << "\n  label:    " << (used.label ? data.title_of(*used.label) : "the row's number") << '\n';
  if (!left_out.empty()) err << "  left out: " << listed(data, left_out) << '\n';
}

}  // namespace csv
