#include "duel.hpp"
#include "sweep/calls.hpp"

namespace bench {
namespace {

template <class Metric>
void sweep_places() {
  subject<double> entry{};
  entry.name = std::string(Metric::name) + "/double";
  entry.peer = place_formula(Metric::name);
  entry.widths = {2};
  entry.points = [](Eigen::Index count, std::size_t width, unsigned seed) -> matrix<double> {
    return (clustered<double>(count, width, seed).array() - 3.5) * 30;
  };
  sweep<in_vector<fn::lat_lon>, true>(entry, plain<Metric>);
}

template <class Metric>
void sweep_bits(const Metric& metric) {
  subject<std::uint64_t> entry{};
  entry.name = std::string(Metric::name) + "/words";
  entry.peer = bit_formula(Metric::name);
  entry.widths = {1, 5, 37};
  entry.points = [](Eigen::Index count, std::size_t width, unsigned seed) -> matrix<std::uint64_t> {
    std::mt19937_64 random(seed);
    return matrix<std::uint64_t>::NullaryExpr(count, static_cast<Eigen::Index>(width),
                                              [&] { return random(); });
  };
  sweep<in_bits, true>(entry, [=](Eigen::Index) { return metric; });
}

template <class Metric>
void sweep_text() {
  subject<char> entry{};
  entry.name = std::string(Metric::name) + "/char";
  entry.peer = text_formula(Metric::name);
  entry.widths = {5, 13, 37};
  entry.points = [](Eigen::Index count, std::size_t width, unsigned seed) -> matrix<char> {
    return (clustered<double>(count, width, seed).array() + 'a').cast<char>();
  };
  sweep<in_matrix<matrix<char>>, true>(entry, plain<Metric>);
}

const registration swept_others([] {
  sweep_text<fn::hamming>();
  sweep_text<fn::levenshtein>();
  sweep_places<fn::haversine>();
  sweep_places<fn::equirectangular>();
  std::apply(
      [](const auto&... metric) { (sweep_bits(metric), ...); },
      std::tuple(fn::hamming{}, fn::jaccard{}, fn::dice{}, fn::overlap{}, fn::tversky(0.7, 0.7),
                 fn::sokal_sneath{}, fn::rogers_tanimoto{}, fn::russell_rao{}, fn::yule{}));
});

}  // namespace
}  // namespace bench
