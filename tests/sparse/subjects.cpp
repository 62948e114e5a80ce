#include "subjects.hpp"

#include <farness/farness.hpp>
#include <support/catch.hpp>
#include <type_traits>
#include <utility>

namespace test::sparse {
namespace {

template <class T, class Metric>
subject<T> measured(const Metric& metric, subject<T> made) {
  using point = subject<T>::point;
  made.symmetric = metric.properties().symmetric;
  made.pair = [=](point a, point b) -> double { return metric(a, b); };
  made.matrix = [=](rows<T> x, rows<T> y) {
    const auto distances = fn::pairwise(x, y, metric);
    return std::vector<double>(distances.data(), distances.data() + distances.size());
  };
  return made;
}

template <class T, class Metric>
subject<T> searched(const Metric& metric, subject<T> made) {
  made.search = [=](rows<T> points, rows<T> queries, std::size_t k, double radius) {
    const fn::search_index index(points, metric);
    found_lists found = widened(index.nearest_each(queries, k));
    for (const found_list& list : widened(index.within_each(queries, radius))) {
      found.push_back(list);
    }
    return found;
  };
  return measured(metric, std::move(made));
}

twin::formula norm(twin::real p) {
  return [=](const twin::point& a, const twin::point& b) { return twin::minkowski(a, b, p); };
}

/// The inverted index computes in double whatever the type, so most metrics are tried only in that.
/// One of each kind is searched.
template <class T>
std::vector<subject<T>> make_subjects() {
  using enum promise;
  using enum domain;
  if constexpr (std::is_same_v<T, float>) {
    return {searched<T>(fn::euclidean{}, {"euclidean", norm(2), relative, numbers}),
            searched<T>(fn::cosine{}, {"cosine", twin::cosine, by_root, numbers}),
            searched<T>(fn::negative_dot{}, {"dot", twin::negative_dot, by_products, numbers})};
  } else {
    return {
        searched<T>(fn::euclidean{}, {"euclidean", norm(2), relative, numbers}),
        measured<T>(fn::cosine{}, {"cosine", twin::cosine, by_root, numbers}),
        searched<T>(fn::minkowski{1}, {"manhattan", norm(1), relative, numbers}),
        searched<T>(fn::minkowski{1.5}, {"minkowski 1.5", norm(1.5), relative, numbers}),
        searched<T>(fn::minkowski{3}, {"minkowski 3", norm(3), relative, numbers}),
        searched<T>(fn::minkowski{1e30}, {"chebyshev", twin::chebyshev, relative, numbers}),
        measured<T>(fn::canberra{}, {"canberra", twin::canberra, relative, numbers}),
        measured<T>(fn::angular{}, {"angular", twin::angular, to_a_tenth, numbers}),
        measured<T>(fn::bray_curtis{}, {"bray_curtis", twin::bray_curtis, relative, numbers}),
        measured<T>(fn::weighted_jaccard{}, {"ruzicka", twin::weighted_jaccard, relative, amounts}),
        searched<T>(fn::kl_divergence{}, {"kl", twin::kl_divergence, by_root, amounts}),
        measured<T>(fn::bhattacharyya{}, {"bhattacharyya", twin::bhattacharyya, by_root, amounts}),
        measured<T>(fn::jensen_shannon{}, {"js", twin::jensen_shannon, to_a_tenth, amounts}),
        measured<T>(fn::hellinger{}, {"hellinger", twin::hellinger, to_a_tenth, amounts}),
        measured<T>(fn::total_variation{}, {"tv", twin::total_variation, to_a_tenth, amounts}),
        searched<T>(fn::jaccard{}, {"jaccard", twin::jaccard, exact, flags}),
        measured<T>(fn::yule{}, {"yule", twin::yule, exact, flags})};
  }
}

}  // namespace

template <class T>
const std::vector<subject<T>>& subjects() {
  static const std::vector<subject<T>> all = make_subjects<T>();
  return all;
}

template const std::vector<subject<float>>& subjects();
template const std::vector<subject<double>>& subjects();

}  // namespace test::sparse
