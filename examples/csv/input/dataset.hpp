#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "input/points.hpp"

namespace csv {

struct column_info {
  std::string title;
  /// For messages.
  std::string description;
  bool categorical;
};

/// All that is kept of the files.
struct dataset {
  std::string source;
  input_kind kind;
  /// One for each number of a point.
  std::vector<column_info> columns;
  std::string label_title;
  points data;
  std::optional<points> queries;

  /// The rows that get a result.
  [[nodiscard]] const points& subjects() const { return queries ? *queries : data; }
};

/// Reads a file, or `in` for "-". Throws `failure`.
table open_table(const std::string& path, std::istream& in, const request& asked);

/// Also reads the queries, and says on `err` what it made of each file. Throws `failure`.
dataset make_dataset(const table& data, input_kind kind, const request& asked, std::istream& in,
                     std::ostream& err);

}  // namespace csv
