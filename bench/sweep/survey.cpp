// The metrics of docs/histograms.md.

#include "duel.hpp"
#include "sweep/calls.hpp"
#include "sweep/survey_formulas.hpp"

namespace bench {
namespace {

/// Floats have the searches too.
template <class Metric, class T>
void sweep_in(const std::string& type) {
  const survey_formula<T> peers = survey_formula_named<T>(Metric::name);
  subject<T> entry{};
  entry.name = std::string(Metric::name) + '/' + type;
  entry.peer = peers.plain;
  entry.preparing_peer = peers.preparing;
  entry.widths = swept_widths();
  entry.points = clustered<T>;
  sweep<in_matrix<matrix<T>>, std::is_same_v<T, float>>(entry, plain<Metric>);
}

template <class... Metrics>
void sweep_each() {
  ((sweep_in<Metrics, float>("float"), sweep_in<Metrics, double>("double")), ...);
}

const registration swept_survey([] {
  sweep_each<fn::lorentzian, fn::extended_jaccard, fn::extended_dice, fn::kulczynski,
             fn::wave_hedges, fn::clark, fn::chi_squared, fn::pearson_chi_squared,
             fn::additive_chi_squared, fn::kumar_johnson, fn::jeffreys, fn::k_divergence,
             fn::taneja>();
});

}  // namespace
}  // namespace bench
