#include "metrics/catalogue.hpp"
#include "metrics/space_under.hpp"

namespace csv {
namespace {

template <class Metric>
named_metric on_distributions() {
  return {Metric::name, input_kind::amounts, plain<Metric>, "--pseudocount"};
}

}  // namespace

std::vector<named_metric> histogram_metrics() {
  return {{"canberra", input_kind::numbers, plain<fn::canberra>},
          {"bray_curtis", input_kind::numbers, plain<fn::bray_curtis>},
          {"weighted_jaccard", input_kind::amounts, plain<fn::weighted_jaccard>},
          on_distributions<fn::kl_divergence>(),
          on_distributions<fn::bhattacharyya>(),
          on_distributions<fn::jensen_shannon>(),
          on_distributions<fn::hellinger>(),
          on_distributions<fn::total_variation>(),
          on_distributions<fn::wasserstein>()};
}

}  // namespace csv
