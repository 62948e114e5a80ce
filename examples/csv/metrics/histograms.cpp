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
          {"lorentzian", input_kind::numbers, plain<fn::lorentzian>},
          {"extended_jaccard", input_kind::numbers, plain<fn::extended_jaccard>},
          {"extended_dice", input_kind::numbers, plain<fn::extended_dice>},
          {"kulczynski", input_kind::amounts, plain<fn::kulczynski>},
          {"wave_hedges", input_kind::amounts, plain<fn::wave_hedges>},
          {"clark", input_kind::amounts, plain<fn::clark>},
          on_distributions<fn::kl_divergence>(),
          on_distributions<fn::bhattacharyya>(),
          on_distributions<fn::jensen_shannon>(),
          on_distributions<fn::hellinger>(),
          on_distributions<fn::total_variation>(),
          on_distributions<fn::wasserstein>(),
          on_distributions<fn::chi_squared>(),
          on_distributions<fn::pearson_chi_squared>(),
          on_distributions<fn::additive_chi_squared>(),
          on_distributions<fn::kumar_johnson>(),
          on_distributions<fn::jeffreys>(),
          on_distributions<fn::k_divergence>(),
          on_distributions<fn::taneja>()};
}

}  // namespace csv
