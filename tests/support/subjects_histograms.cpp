// The metrics of docs/histograms.md, in float and double.

#include <farness/farness.hpp>

#include "make_subject.hpp"

namespace test {

namespace fn = farness;

template <class T>
std::vector<subject<T>> histogram_subjects() {
  using enum domain;
  using enum promise;
  std::vector<subject<T>> list;
  const auto add = [&](auto metric, domain takes, promise accuracy, const twin::formula& formula) {
    const facts known{std::string(metric.name), takes, accuracy, formula};
    list.push_back(make_subject<T, T>(known, at_any_length(metric)));
  };

  add(fn::lorentzian{}, vectors, relative, twin::lorentzian);
  add(fn::extended_jaccard{}, vectors, relative_above_a_floor, twin::extended_jaccard);
  add(fn::extended_dice{}, vectors, relative_above_a_floor, twin::extended_dice);
  add(fn::kulczynski{}, histograms, relative, twin::kulczynski);
  add(fn::wave_hedges{}, histograms, relative, twin::wave_hedges);
  add(fn::clark{}, histograms, relative, twin::clark);
  add(fn::chi_squared{}, histograms, near_zero_by_root, twin::chi_squared);
  add(fn::pearson_chi_squared{}, histograms, near_zero_by_root, twin::pearson_chi_squared);
  add(fn::additive_chi_squared{}, histograms, near_zero_by_root, twin::additive_chi_squared);
  add(fn::kumar_johnson{}, histograms, near_zero_by_root, twin::kumar_johnson);
  add(fn::jeffreys{}, histograms, near_zero_by_root, twin::jeffreys);
  add(fn::k_divergence{}, histograms, near_zero_by_root, twin::k_divergence);
  add(fn::taneja{}, histograms, near_zero_by_root, twin::taneja);
  return list;
}

template std::vector<subject<float>> histogram_subjects();
template std::vector<subject<double>> histogram_subjects();

}  // namespace test
