#include "sweep/sparse_formulas.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "sweep/formula_shapes.hpp"

namespace bench {
namespace {

/// Calls `visit(x, y)` for each column that either row has.
template <class T, class Visit>
void merge(const T* a, const T* b, std::size_t d, const Visit& visit) {
  const std::size_t count = d / 2;
  std::size_t i = 0;
  std::size_t j = 0;
  while (i < count && j < count) {
    if (a[i] < b[j]) {
      visit(a[count + i++], T{0});
    } else if (b[j] < a[i]) {
      visit(T{0}, b[count + j++]);
    } else {
      visit(a[count + i++], b[count + j++]);
    }
  }
  for (; i < count; ++i) visit(a[count + i], T{0});
  for (; j < count; ++j) visit(T{0}, b[count + j]);
}

template <class T, class Terms, class Finish>
formula<T> of_merged_sums(Terms /*stateless*/, Finish /*stateless*/) {
  return formula_of<T>([](const T* a, const T* b, std::size_t d) {
    std::array<T, 3> totals{};
    merge(a, b, d, [&](T x, T y) {
      const auto each = Terms{}(x, y);
      for (std::size_t n = 0; n < each.size(); ++n) totals[n] += each[n];
    });
    return Finish{}(totals[0], totals[1], totals[2]);
  });
}

template <class T>
T chebyshev(const T* a, const T* b, std::size_t d) {
  T largest = 0;
  merge(a, b, d, [&](T x, T y) { largest = std::max(largest, std::abs(x - y)); });
  return largest;
}

}  // namespace

template <class T>
formula<T> sparse_formula(std::string_view name) {
  using std::abs, std::array, std::sqrt;
  const std::map<std::string_view, formula<T>> all{
      {"euclidean", of_merged_sums<T>(squared_gap, root_of_sum)},
      {"manhattan", of_merged_sums<T>([](T a, T b) { return array{abs(a - b)}; }, plain_sum)},
      {"chebyshev", formula_of<T>([](auto... pair) { return chebyshev(pair...); })},
      {"cosine",
       of_merged_sums<T>(products, [](T ab, T aa, T bb) { return 1 - ab / sqrt(aa * bb); })},
      {"canberra", of_merged_sums<T>([](T a, T b) { return array{abs(a - b) / (abs(a) + abs(b))}; },
                                     plain_sum)},
      {"hellinger",
       of_merged_sums<T>([](T a, T b) { return array{sqrt(a * b), a, b}; },
                         [](T roots, T a, T b) { return sqrt(abs(1 - roots / sqrt(a * b))); })},
      {"jaccard",
       of_merged_sums<T>([](T a, T b) { return array{abs(a - b), T{1}}; }, ratio_of_sums)}};
  return all.at(name);
}

template formula<float> sparse_formula(std::string_view);
template formula<double> sparse_formula(std::string_view);

}  // namespace bench
