#include "metrics/catalogue.hpp"
#include "metrics/space_under.hpp"

namespace csv {
namespace {

template <class Metric>
auto on_sphere(const dataset& input, const metric_parameters& given) {
  return under<as_places>(input, Metric(given.sphere.value_or(Metric::earth_radius_km)));
}

auto tversky(const dataset& input, const metric_parameters& given) {
  if (!given.alpha || !given.beta) fail("tversky needs --alpha and --beta");
  return under<as_bits>(input, fn::tversky(*given.alpha, *given.beta));
}

}  // namespace

std::vector<named_metric> other_metrics() {
  using enum input_kind;
  return {{"haversine", places, on_sphere<fn::haversine>, "--sphere"},
          {"equirectangular", places, on_sphere<fn::equirectangular>, "--sphere"},
          {"jaccard", flags, plain<fn::jaccard, as_bits>},
          {"dice", flags, plain<fn::dice, as_bits>},
          {"overlap", flags, plain<fn::overlap, as_bits>},
          {"tversky", flags, tversky, "--alpha --beta"},
          {"sokal_sneath", flags, plain<fn::sokal_sneath, as_bits>},
          {"rogers_tanimoto", flags, plain<fn::rogers_tanimoto, as_bits>},
          {"russell_rao", flags, plain<fn::russell_rao, as_bits>},
          {"yule", flags, plain<fn::yule, as_bits>},
          {"hamming", categories, plain<fn::hamming>},
          {"hamming_fraction", categories, plain<fn::hamming_fraction>},
          {"levenshtein", text, plain<fn::levenshtein, as_texts>}};
}

}  // namespace csv
