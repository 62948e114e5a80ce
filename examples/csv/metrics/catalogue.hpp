#pragma once

// The metrics, by name.

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "input/dataset.hpp"
#include "metrics/space.hpp"
#include "request.hpp"

namespace csv {

struct named_metric {
  std::string_view name;
  input_kind reads;
  /// The space refers to the dataset.
  std::unique_ptr<space> (*make)(const dataset&, const metric_parameters&);
  /// The options that it takes.
  std::string_view options = {};  // NOLINT(readability-redundant-member-init): may be left out
};

// In three files, which compile side by side.
std::vector<named_metric> vector_metrics();
std::vector<named_metric> histogram_metrics();
std::vector<named_metric> other_metrics();

/// Throws `failure` if there is none, or it does not take one of the parameters.
named_metric find_metric(std::string_view name, const metric_parameters& given);

/// As lines of help.
std::string metric_names();

}  // namespace csv
