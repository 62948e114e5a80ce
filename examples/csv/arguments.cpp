#include "arguments.hpp"

#include <CLI/CLI.hpp>

#include "metrics/catalogue.hpp"

namespace csv {
namespace {

CLI::Validator from(long least, long most = 1'000'000'000) {
  return CLI::Range(least, most).description("");
}

void add_input_options(CLI::App& app, request& asked) {
  app.add_option("file", asked.file, "The table; standard input if it is - or left out");
  app.option_defaults()->group("Input");
  const auto add_list = [&](const char* name, std::vector<std::string>& list, const char* help) {
    app.add_option(name, list, help)->delimiter(',')->allow_extra_args(false);
  };
  add_list("-c,--columns", asked.columns.features, "The columns to measure: names, or 1,3,5-9");
  add_list("--ignore", asked.columns.ignored, "Columns not to measure");
  add_list("--categorical", asked.columns.categorical, "For gower: numbers that are only codes");
  app.add_option("-l,--label", asked.columns.label, "The column that names the rows");
  app.add_flag("--drop-incomplete", asked.drop_incomplete, "Leave out rows with a missing value");
  app.add_flag("-s,--standardize,--standardise", asked.standardize,
               "Give each column a mean of 0 and a deviation of 1");

  const auto add_mark = [&](const char* name, std::optional<char>& mark,
                            const std::vector<std::string>& choices, const char* help) {
    const auto set = [&mark](const std::string& text) { mark = text == "tab" ? '\t' : text[0]; };
    app.add_option_function<std::string>(name, set, help)->check(CLI::IsMember(choices));
  };
  add_mark("--separator", asked.format.separator, {",", ";", "|", " ", "tab"}, "Between fields");
  add_mark("--decimal", asked.format.decimal, {".", ","}, "The decimal mark");
  app.add_option("--first-line", asked.format.first_line, "Where the first table starts")
      ->check(from(1));
  app.add_flag_callback("--header", [&] { asked.format.header = true; }, "There is a header");
  app.add_flag_callback(
         "--no-header", [&] { asked.format.header = false; }, "There is none")
      ->excludes("--header");
}

void add_metric_options(CLI::App& app, request& asked) {
  metric_parameters& given = asked.parameters;
  app.option_defaults()->group("Metric");
  app.add_option("-m,--metric", asked.metric,
                 "haversine if there is a latitude and a longitude, and otherwise euclidean");
  app.add_option("-p,--p", given.p, "For minkowski");
  app.add_option("--alpha", given.alpha, "For tversky");
  app.add_option("--beta", given.beta, "For tversky");
  app.add_option("--shrinkage", given.shrinkage, "For mahalanobis: from 0 to 1");
  app.add_option("--sphere", given.sphere, "For places: the radius; 6371 gives km, 3958.8 miles");
  app.add_option("--pseudocount", given.pseudocount, "For distributions: added to every cell");
  app.add_option("-t,--threads", asked.threads, "1 unless given; 0 is every core")
      ->check(from(0, 1024));
  app.footer("Metrics:\n" + metric_names());
}

CLI::App& add_command(CLI::App& app, request& asked, command what, const char* name,
                      const char* help) {
  CLI::App& sub = *app.add_subcommand(name, help);
  sub.callback([&asked, what] { asked.what = what; });
  add_input_options(sub, asked);
  add_metric_options(sub, asked);
  sub.option_defaults()->group("Output");
  sub.add_flag("--raw-labels", asked.raw_labels, "Do not protect labels from spreadsheets");
  if (what != command::dbscan) {
    sub.add_option("-q,--queries", asked.queries, "A second table, to measure against the first");
    sub.add_flag("--similarity", asked.similarity, "Write similarities in place of distances");
    sub.add_option("--digits", asked.digits, "Significant digits; all unless given")
        ->check(from(1, 17));
  }
  if (what == command::matrix || what == command::dbscan) {
    sub.add_option("--plot", asked.plot, "Also draw the result in this SVG file");
  }
  sub.option_defaults()->group("Options");
  return sub;
}

}  // namespace

std::variant<request, int> parse_arguments(const std::vector<std::string>& arguments,
                                           std::ostream& out, std::ostream& err) {
  request asked;
  CLI::App app("Distances between the rows of a table, as CSV on standard output", "farness-csv");
  app.require_subcommand(1);
  add_command(app, asked, command::matrix, "matrix", "Every row against every row");
  add_command(app, asked, command::nearest, "nearest", "Each row's nearest neighbours")
      .add_option("-k,--k", asked.k, "How many; 5 unless given")
      ->check(from(1));
  add_command(app, asked, command::within, "within", "Each row's neighbours within a radius")
      .add_option("-r,--radius", asked.radius, "The largest distance")
      ->required();
  CLI::App& dbscan = add_command(app, asked, command::dbscan, "dbscan", "Clusters, by density");
  dbscan.add_option("--eps", asked.radius, "The radius of a neighbourhood")->required();
  dbscan.add_option("--min-samples", asked.min_samples, "The rows in a dense one; 5 unless given")
      ->check(from(1));

  try {
    app.parse(std::vector(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::ParseError& stop) {
    return app.exit(stop, out, err) == 0 ? 0 : 2;
  }
  return asked;
}

}  // namespace csv
