// Any file is either refused with a message, or gives points that a metric accepts, and labels that
// stay text in the CSV and in both plots. The last two bytes choose the options.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <sstream>

#include "input/dataset.hpp"
#include "output/cluster_map.hpp"
#include "output/fields.hpp"
#include "output/heat_map.hpp"

namespace {

void require(bool holds, std::string_view promise) {
  if (holds) return;
  std::cerr << "broken: " << promise << '\n';
  std::abort();
}

/// A first line such as "!lat" is taken off the text, as the argument of --columns.
csv::request request_for(unsigned choices, std::string& text) {
  csv::request asked;
  asked.drop_incomplete = (choices & 1U) != 0;
  asked.standardize = (choices & 14U) == 14;
  if ((choices & 16U) != 0) asked.format.header = (choices & 32U) != 0;
  if ((choices & 64U) != 0) asked.format.decimal = ',';
  if ((choices & 128U) != 0) asked.format.first_line = 2;
  if (const std::size_t end = text.find('\n'); text.starts_with('!') && end != std::string::npos) {
    asked.columns.features = {text.substr(1, end - 1)};
    text.erase(0, end + 1);
  }
  return asked;
}

void check_points(const csv::points& all, csv::input_kind kind) {
  using enum csv::input_kind;
  require(all.size() > 0 && all.labels.size() == all.size(), "each point has a label");
  require(kind != text || all.texts.size() == all.size(), "each point has a text");
  require(kind == text || all.numbers.size() == all.size() * all.width, "each point is whole");
  for (const double x : all.numbers) {
    require(!std::isnan(x) || kind == mixed || kind == numbers_and_gaps, "there are no gaps");
    require(kind != flags || x == 0 || x == 1, "flags are 0 or 1");
    require(kind != amounts || x >= 0, "amounts are not negative");
  }
}

void check_field(const std::string& label) {
  if (label.empty()) return;
  for (const char separator : {',', ';', '\t'}) {
    const auto rows = csv::try_records(csv::label_field(label, false), separator);
    require(rows.size() == 1 && rows[0].size() == 1, "a label is one field");
    const std::string_view field = rows[0][0];
    require(field == label || field == '\'' + label, "a label reads back");
    require(field.find_first_of("=+-@") != 0, "a label is no formula");
  }
}

/// Text that had become markup would unbalance the brackets, or open a tag that is not ours.
void check_svg(std::string_view svg) {
  constexpr std::array<std::string_view, 7> tags{"svg",  "style",  "rect", "path",
                                                 "text", "circle", "title"};
  require(std::ranges::count(svg, '<') == std::ranges::count(svg, '>'), "brackets balance");
  for (std::size_t i = 0; i < svg.size(); ++i) {
    require(svg[i] == '\n' || static_cast<unsigned char>(svg[i]) >= ' ', "no control character");
    require(svg[i] != '&' || svg.substr(i).starts_with("&#"), "each & starts a reference");
    if (svg[i] != '<') continue;
    const std::string_view tag = svg.substr(i + (svg[i + 1] == '/' ? 2 : 1));
    require(std::ranges::any_of(tags, [&](auto name) { return tag.starts_with(name); }),
            "each tag is ours");
  }
}

void check_plots(const csv::dataset& input) {
  const csv::points& all = input.data;
  std::vector<int> clusters(all.size());
  const std::vector columns{input.label_title};
  csv::heat_map picture(all.labels, columns);
  for (std::size_t i = 0; i < all.size(); ++i) {
    clusters[i] = static_cast<int>(i % 13) - 1;
    if (!all.numbers.empty()) picture.add_row(i, all[i].first(1));
  }
  check_svg(picture.draw(input.label_title, all.labels[0]));
  if (input.kind == csv::input_kind::text) return;
  check_svg(draw_clusters(project(input), clusters, all.labels, input.label_title, ""));
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) try {
  if (size < 2) return 0;
  std::string text(bytes, bytes + size - 2);
  const auto kind = static_cast<csv::input_kind>(bytes[size - 2] % 8);
  csv::request asked = request_for(bytes[size - 1], text);

  // What follows a form feed is the table of queries.
  const std::size_t cut = text.find('\f');
  if (cut != std::string::npos) asked.queries = "-";
  std::istringstream file(text.substr(0, cut));
  std::istringstream queries(text.substr(cut + 1));
  std::ostringstream err;
  const csv::dataset input = make_dataset(open_table("-", file, asked), kind, asked, queries, err);

  check_points(input.data, kind);
  check_points(input.subjects(), kind);
  for (const std::string& label : input.subjects().labels) check_field(label);
  check_plots(input);
  return 0;
} catch (const csv::failure&) {
  return 0;
}
