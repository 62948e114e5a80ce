#include "input/dataset.hpp"

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

namespace csv {
namespace {

points read_and_report(point_reader& reader, const table& data, const selection& used,
                       std::ostream& err) {
  report(err, data, used);
  points all = reader.read(data, used);
  if (const std::size_t dropped = data.rows.size() - all.size(); dropped > 0) {
    err << "  dropped:  " << dropped << " with a missing value\n";
  }
  return all;
}

}  // namespace

table open_table(const std::string& path, std::istream& in, const request& asked) {
  if (path == "-") return read_table(in, "standard input", asked.format, asked.columns);
  std::ifstream file(path, std::ios::binary);
  if (!file) fail(path, ": ", std::generic_category().message(errno));
  if (std::filesystem::is_directory(path)) fail(path, ": it is a folder");
  return read_table(file, path, asked.format, asked.columns);
}

dataset make_dataset(const table& data, input_kind kind, const request& asked, std::istream& in,
                     std::ostream& err) {
  if (asked.standardize && kind != input_kind::numbers && kind != input_kind::numbers_and_gaps) {
    fail("--standardize is for metrics on plain numbers, such as euclidean");
  }
  if (!asked.columns.categorical.empty() && kind != input_kind::mixed) {
    fail("--categorical is for gower");
  }

  const selection used = select_columns(data, asked.columns, kind);
  point_reader reader(asked, kind);
  dataset all{data.source, kind, {}, "label", read_and_report(reader, data, used, err), {}};
  if (!data.has_header() && used.features.size() > 1 && asked.columns.features.empty() &&
      !asked.columns.label) {
    err << "  If a measured column is an id or a class, say --label or --ignore.\n";
  }
  if (used.label && !data.header[*used.label].empty()) all.label_title = data.header[*used.label];
  for (const auto [column, categorical] : used.features) {
    all.columns.push_back({data.title_of(column), data.describe(column), categorical});
  }

  if (asked.queries) {
    request for_queries = asked;
    for_queries.format.first_line.reset();
    const table queries = open_table(*asked.queries, in, for_queries);
    all.queries = read_and_report(reader, queries,
                                  match_columns(queries, data, used, asked.columns, kind), err);
  }
  if (asked.standardize) standardize(all.data, all.queries ? &*all.queries : nullptr);
  return all;
}

}  // namespace csv
