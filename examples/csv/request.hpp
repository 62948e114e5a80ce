#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace csv {

enum class command : std::uint8_t { matrix, nearest, within, dbscan };

/// What the user says about the files. The rest is found by looking.
struct file_format {
  std::optional<char> separator;
  std::optional<char> decimal;
  std::optional<bool> header;
  /// Where the header is, or else the first row.
  std::optional<std::size_t> first_line;
};

/// Each entry is a name, a number from 1, or a range such as 3-7.
struct column_choice {
  std::vector<std::string> features;
  std::vector<std::string> ignored;
  std::vector<std::string> categorical;
  std::optional<std::string> label;
};

struct metric_parameters {
  std::optional<double> p;
  std::optional<double> alpha;
  std::optional<double> beta;
  std::optional<double> shrinkage;
  std::optional<double> sphere;
  std::optional<double> pseudocount;
};

struct request {
  command what = command::matrix;
  std::string file = "-";
  std::optional<std::string> queries;
  file_format format;
  column_choice columns;
  bool drop_incomplete = false;
  bool standardize = false;

  std::optional<std::string> metric;
  metric_parameters parameters;
  unsigned threads = 1;
  std::size_t k = 5;
  double radius = 0;
  std::size_t min_samples = 5;

  bool similarity = false;
  bool raw_labels = false;
  std::optional<int> digits;
  std::optional<std::string> plot;
};

}  // namespace csv
