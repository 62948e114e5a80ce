#include "sweep/survey_formulas.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "sweep/formula_shapes.hpp"

namespace bench {
namespace {

template <class T>
T squared(T x) {
  return x * x;
}

template <class T, class Terms, class Finish>
survey_formula<T> on_amounts(Terms terms, Finish finish) {
  return {of_sums<T>(terms, finish)};
}

template <class T, class Term>
survey_formula<T> on_proportions(Term term) {
  return {of_proportions<T>(term, plain_sum),
          [](const loop_task<T>& task) { sum_normalised(task, total, Term{}, as_it_is); }};
}

}  // namespace

template <class T>
survey_formula<T> survey_formula_named(std::string_view name) {
  using std::abs, std::array, std::log, std::sqrt;
  const std::map<std::string_view, survey_formula<T>> all{
      {"lorentzian",
       on_amounts<T>([](T a, T b) { return array{std::log1p(abs(a - b))}; }, plain_sum)},
      {"extended_jaccard", on_amounts<T>([](T a, T b) { return array{squared(a - b), a * b}; },
                                         [](T gap, T dot, T) { return gap / (gap + dot); })},
      {"extended_dice",
       on_amounts<T>([](T a, T b) { return array{squared(a - b), a * a + b * b}; }, ratio_of_sums)},
      {"kulczynski",
       on_amounts<T>([](T a, T b) { return array{abs(a - b), std::min(a, b)}; }, ratio_of_sums)},
      {"wave_hedges",
       on_amounts<T>([](T a, T b) { return array{abs(a - b) / std::max(a, b)}; }, plain_sum)},
      {"clark",
       on_amounts<T>([](T a, T b) { return array{squared((a - b) / (a + b))}; }, root_of_sum)},
      {"chi_squared", on_proportions<T>([](T p, T q) { return squared(p - q) / (p + q); })},
      {"pearson_chi_squared", on_proportions<T>([](T p, T q) { return squared(p - q) / q; })},
      {"additive_chi_squared",
       on_proportions<T>([](T p, T q) { return squared(p - q) * (p + q) / (p * q); })},
      {"kumar_johnson", on_proportions<T>([](T p, T q) {
         return squared(p * p - q * q) / (2 * p * q * sqrt(p * q));
       })},
      {"jeffreys", on_proportions<T>([](T p, T q) { return (p - q) * log(p / q); })},
      {"k_divergence", on_proportions<T>([](T p, T q) { return p * log(2 * p / (p + q)); })},
      {"taneja",
       on_proportions<T>([](T p, T q) { return (p + q) / 2 * log((p + q) / (2 * sqrt(p * q))); })}};
  return all.at(name);
}

template survey_formula<float> survey_formula_named(std::string_view);
template survey_formula<double> survey_formula_named(std::string_view);

}  // namespace bench
