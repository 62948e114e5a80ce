// The metrics that are tried on float and double alone. They read other types as the first list
// does.

#include <farness/farness.hpp>
#include <map>

#include "make_subject.hpp"

namespace test {
namespace {

namespace fn = farness;

std::vector<double> each_column(std::size_t length, double (*number)(std::size_t)) {
  std::vector<double> numbers(length);
  for (std::size_t k = 0; k < length; ++k) numbers[k] = number(k);
  return numbers;
}

/// Makes the metric for a length once, and not for each pair.
template <class Make>
auto remembered(Make make) {
  return [make](std::size_t length) {
    static std::map<std::size_t, decltype(make(length))> made;
    if (!made.contains(length)) made.emplace(length, make(length));
    return made.at(length);
  };
}

auto with_weights(auto metric) {
  return remembered([metric](std::size_t length) {
    return fn::weighted(metric, each_column(length, twin::weight));
  });
}

fn::standardized_euclidean standardized_for(std::size_t length) {
  return fn::standardized_euclidean::from_variances(
      each_column(length, [](std::size_t k) { return twin::covariance(k, k); }));
}

fn::gower gower_for(std::size_t length) {
  const std::vector<std::vector<double>> ends{
      std::vector<double>(length),
      each_column(length, [](std::size_t k) { return static_cast<double>(4 + k); })};
  std::vector<fn::column_kind> kinds(length);
  for (std::size_t k = 0; k < length; ++k) kinds[k] = static_cast<fn::column_kind>(k % 3);
  return fn::gower::fit(ends, kinds, each_column(length, twin::weight));
}

}  // namespace

template <class T>
std::vector<subject<T>> further_subjects() {
  using enum domain;
  using enum promise;
  constexpr std::size_t moderate = 10'000;
  std::vector<subject<T>> list;
  const auto add_for_length = [&](const facts& known, auto metric_for) {
    list.push_back(make_subject<T, T>(known, metric_for));
    list.back().skips_missing = known.name.contains("missing") || known.takes == cells;
  };
  const auto add = [&](auto metric, domain takes, promise accuracy, const twin::formula& formula) {
    add_for_length({std::string(metric.name), takes, accuracy, formula}, at_any_length(metric));
  };
  const auto power = [](double p) {
    return [p](const auto& a, const auto& b) { return twin::minkowski(a, b, p); };
  };

  add(fn::squared_euclidean{}, vectors, relative, twin::squared_euclidean);
  add(fn::correlation{}, vectors, near_zero_by_root, twin::correlation);
  add(fn::angular{}, vectors, at_least_a_tenth, twin::angular);
  add(fn::bray_curtis{}, vectors, relative, twin::bray_curtis);
  add(fn::weighted_jaccard{}, histograms, relative, twin::weighted_jaccard);
  add(fn::negative_dot{}, vectors, of_its_size, twin::negative_dot);
  list.back().size = twin::size_of_products;
  add_for_length(
      {"standardized_euclidean", vectors, at_least_one, twin::standardized_euclidean, moderate},
      remembered([](std::size_t length) { return standardized_for(length); }));

  add(fn::jensen_shannon{}, histograms, at_least_a_tenth, twin::jensen_shannon);
  add(fn::hellinger{}, histograms, at_least_a_tenth, twin::hellinger);
  add(fn::total_variation{}, histograms, at_least_a_tenth, twin::total_variation);
  add(fn::wasserstein{}, histograms, of_its_size, twin::wasserstein);
  list.back().size = [](const auto& a, const auto&) { return a.size(); };
  add_for_length({"smoothed hellinger", histograms, at_least_a_tenth,
                  twin::smoothed(twin::hellinger, 0.5), moderate},
                 at_any_length(fn::smoothed(fn::hellinger{}, 0.5)));

  add_for_length({"missing euclidean", vectors, relative, twin::skipping(power(2), 0.5), moderate},
                 at_any_length(fn::skip_missing(fn::euclidean{})));

  // These compute in double or in bits, whatever they are given.
  if constexpr (std::is_same_v<T, double>) {
    add_for_length({"weighted euclidean", vectors, relative, twin::weighted(power(2)), moderate},
                   with_weights(fn::euclidean{}));
    add_for_length({"weighted correlation", vectors, near_zero_by_root,
                    twin::weighted(twin::correlation), moderate},
                   with_weights(fn::correlation{}));
    add_for_length({"weighted missing chebyshev", vectors, relative,
                    twin::weighted(twin::skipping(twin::chebyshev, 0)), moderate},
                   with_weights(fn::skip_missing(fn::chebyshev{})));
    add_for_length(
        {"missing cosine", vectors, near_zero_by_root, twin::skipping(twin::cosine, 0), moderate},
        at_any_length(fn::skip_missing(fn::cosine{})));
    add_for_length({"gower", cells, relative, twin::gower, moderate},
                   remembered([](std::size_t length) { return gower_for(length); }));

    add(fn::overlap{}, flags, exact, twin::overlap);
    add(fn::tversky{0.25, 2}, flags, exact,
        [](const auto& a, const auto& b) { return twin::tversky(a, b, 0.25, 2); });
    add(fn::rogers_tanimoto{}, flags, exact, twin::rogers_tanimoto);
    add(fn::russell_rao{}, flags, exact, twin::russell_rao);
    add(fn::sokal_sneath{}, flags, exact, twin::sokal_sneath);
    add(fn::yule{}, flags, exact, twin::yule);
    list.push_back(
        make_subject<T, T>({"equirectangular", places, on_a_chart, twin::equirectangular},
                           at_any_length(fn::equirectangular{}), fn::as_lat_lon));
  }
  return list;
}

template std::vector<subject<float>> further_subjects();
template std::vector<subject<double>> further_subjects();

}  // namespace test
