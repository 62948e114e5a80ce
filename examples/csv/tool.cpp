#include "tool.hpp"

#include <cmath>
#include <new>
#include <optional>
#include <ostream>

#include "arguments.hpp"
#include "commands.hpp"
#include "metrics/catalogue.hpp"
#include "output/plot_file.hpp"

namespace csv {
namespace {

void add_pseudocount(dataset& input, double pseudocount) {
  if (!(pseudocount >= 0) || std::isinf(pseudocount)) {
    fail("--pseudocount must be finite, and 0 or more");
  }
  for (double& x : input.data.numbers) x += pseudocount;
  if (!input.queries) return;
  for (double& x : input.queries->numbers) x += pseudocount;
}

/// The tables' text is let go once their points are read.
std::pair<named_metric, dataset> read_input(const request& asked, const console& io) {
  if (asked.file == "-" && asked.queries == "-") fail("only one table can be standard input");
  if (asked.metric) find_metric(*asked.metric, asked.parameters);  // a slip costs no waiting
  const table data = open_table(asked.file, io.in, asked);
  const bool places = !asked.metric && !asked.standardize && names_places(data, asked.columns);
  const named_metric metric =
      find_metric(asked.metric.value_or(places ? "haversine" : "euclidean"), asked.parameters);
  if (!asked.metric) io.err << "metric: " << metric.name << '\n';
  dataset input = make_dataset(data, metric.reads, asked, io.in, io.err);
  if (asked.parameters.pseudocount) add_pseudocount(input, *asked.parameters.pseudocount);
  return {metric, std::move(input)};
}

void carry_out(const request& asked, const console& io) {
  std::optional<plot_file> plot;
  if (asked.plot) plot.emplace(*asked.plot, asked);
  const auto [metric, input] = read_input(asked, io);
  const std::unique_ptr<space> measured = metric.make(input, asked.parameters);
  if (asked.similarity && !measured->has_similarity()) fail(metric.name, " has no similarity");
  if (plot && asked.what == command::dbscan && metric.reads == input_kind::text) {
    fail("text has no coordinates to --plot");
  }

  progress_bar progress(io.err_is_terminal ? &io.err : nullptr, io.out_is_terminal);
  const job work{asked, input, metric.name, *measured, io.out, progress};
  std::string picture;
  if (asked.what == command::matrix) {
    picture = write_matrix(work);
  } else if (asked.what == command::dbscan) {
    picture = write_clusters(work);
  } else {
    write_neighbours(work);
  }
  if (!io.out.flush()) fail("the output cannot be written");
  if (plot) plot->write(picture);
}

}  // namespace

int run(const std::vector<std::string>& arguments, const console& io) try {
  const auto parsed = parse_arguments(arguments, io.out, io.err);
  if (const int* const status = std::get_if<int>(&parsed)) return *status;
  carry_out(std::get<request>(parsed), io);
  return 0;
} catch (const std::bad_alloc&) {
  io.err << "error: there is not enough memory\n";
  return 1;
} catch (const std::exception& error) {
  io.err << "error: " << error.what() << '\n';
  return 1;
}

}  // namespace csv
