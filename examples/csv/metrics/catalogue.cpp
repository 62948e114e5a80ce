#include "metrics/catalogue.hpp"

#include <algorithm>
#include <utility>

#include "input/names.hpp"
#include "input/text.hpp"

namespace csv {
namespace {

std::vector<named_metric> all_metrics() {
  std::vector<named_metric> all;
  for (const auto& family : {vector_metrics(), histogram_metrics(), other_metrics()}) {
    all.insert(all.end(), family.begin(), family.end());
  }
  return all;
}

}  // namespace

named_metric find_metric(std::string_view name, const metric_parameters& given) {
  const std::vector<named_metric> all = all_metrics();
  const auto found =
      std::ranges::find_if(all, [&](const named_metric& one) { return same_name(one.name, name); });
  if (found == all.end()) {
    fail("no metric is named ", shown(name), "; these are:\n", metric_names());
  }

  for (const auto& [option, value] : {std::pair{"--p", given.p},
                                      {"--alpha", given.alpha},
                                      {"--beta", given.beta},
                                      {"--shrinkage", given.shrinkage},
                                      {"--sphere", given.sphere},
                                      {"--pseudocount", given.pseudocount}}) {
    if (value && !joined(found->options, ' ').contains(joined(option, ' '))) {
      fail(found->name, " does not take ", option);
    }
  }
  return *found;
}

std::string metric_names() {
  constexpr std::size_t line_length = 78;
  std::string lines;
  std::string line = " ";
  for (const named_metric& metric : all_metrics()) {
    if (line.size() + metric.name.size() >= line_length) lines += std::exchange(line, " ") + '\n';
    line += joined(' ', metric.name);
  }
  return lines + line;
}

}  // namespace csv
