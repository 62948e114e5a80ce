#pragma once

// The subcommands. Each works through its rows in batches, and writes as it goes.

#include <iosfwd>
#include <string_view>

#include "input/dataset.hpp"
#include "metrics/space.hpp"
#include "output/progress.hpp"
#include "request.hpp"

namespace csv {

struct job {
  const request& asked;
  const dataset& input;
  std::string_view metric_name;
  space& measured;
  std::ostream& out;
  progress_bar& progress;
};

// The first and the last return their plot, if one was asked for.
std::string write_matrix(const job& work);
void write_neighbours(const job& work);
std::string write_clusters(const job& work);

}  // namespace csv
