#include "sweep/formulas.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <numbers>
#include <vector>

#include "sweep/formula_shapes.hpp"

namespace bench {
namespace {

/// The formulas that serve integers too.
template <class T, class Real = real_for<T>>
std::map<std::string_view, formula<T>> basic_formulas() {
  return {
      {"euclidean", of_sums<T>(squared_gap, root_of_sum)},
      {"squared_euclidean", of_sums<T>(squared_gap, plain_sum)},
      {"manhattan", of_sums<T>([](T a, T b) { return std::array{std::abs(a - b)}; }, plain_sum)},
      {"negative_dot",
       of_sums<T>([](T a, T b) { return std::array{a * b}; }, [](auto s, auto...) { return -s; })},
      {"cosine",
       of_sums<T>(products, [](Real ab, Real aa, Real bb) { return 1 - ab / std::sqrt(aa * bb); })},
      {"chebyshev", formula_of<T>([](const T* a, const T* b, std::size_t d) {
         decltype(*a - *b) largest = 0;
         for (std::size_t k = 0; k < d; ++k) largest = std::max(largest, std::abs(a[k] - b[k]));
         return largest;
       })}};
}

template <class T>
T correlation(const T* a, const T* b, std::size_t d) {
  const T mean_a = total(a, a + d) / static_cast<T>(d);
  const T mean_b = total(b, b + d) / static_cast<T>(d);
  return sums(
      a, b, d, [=](T x, T y) { return products(x - mean_a, y - mean_b); },
      [](T ab, T aa, T bb) { return 1 - ab / std::sqrt(aa * bb); });
}

template <class T>
T wasserstein(const T* a, const T* b, std::size_t d) {
  const T to_p = 1 / total(a, a + d);
  const T to_q = 1 / total(b, b + d);
  T carried = 0;
  T work = 0;
  for (std::size_t k = 0; k < d; ++k) work += std::abs(carried += a[k] * to_p - b[k] * to_q);
  return work;
}

template <class T>
T weighted_euclidean(const T* a, const T* b, std::size_t d) {
  static constexpr auto weights = [] {
    std::array<T, 4096> all{};
    for (std::size_t k = 0; k < all.size(); ++k) all[k] = static_cast<T>(1 + k % 3);
    return all;
  }();
  T sum = 0;
  for (std::size_t k = 0; k < d; ++k) sum += weights[k] * (a[k] - b[k]) * (a[k] - b[k]);
  return std::sqrt(sum);
}

/// |W (a − b)|, where W is lower triangular with `whitener_entry`.
template <class T>
T mahalanobis(const T* a, const T* b, std::size_t d) {
  static const auto whitener = [] {
    std::vector<T> all(most_whitened * most_whitened);
    for (std::size_t n = 0; n < all.size(); ++n) {
      all[n] = static_cast<T>(whitener_entry(n / most_whitened, n % most_whitened));
    }
    return all;
  }();
  T sum = 0;
  for (std::size_t i = 0; i < d; ++i) {
    T z = 0;
    for (std::size_t k = 0; k <= i; ++k) z += whitener[i * most_whitened + k] * (a[k] - b[k]);
    sum += z * z;
  }
  return std::sqrt(sum);
}

template <class T>
T presence(T a, T b) {
  return (a != missing_cell ? T{1} : T{0}) * (b != missing_cell ? T{1} : T{0});
}

template <class T>
std::map<std::string_view, formula<T>> real_formulas() {
  using std::abs, std::array, std::log, std::sqrt;
  constexpr T p = T{23} / 10;
  const auto weighted = formula_of<T>([](auto... pair) { return weighted_euclidean(pair...); });
  std::map<std::string_view, formula<T>> all{
      {"minkowski_3", of_sums<T>([](T a, T b) { return array{abs(a - b) * (a - b) * (a - b)}; },
                                 [](T s, auto...) { return std::cbrt(s); })},
      {"minkowski_2.3", of_sums<T>([](T a, T b) { return array{std::pow(abs(a - b), T{p})}; },
                                   [](T s, auto...) { return std::pow(s, 1 / p); })},
      {"canberra",
       of_sums<T>([](T a, T b) { return array{abs(a - b) / std::max(abs(a) + abs(b), T{1e-37F})}; },
                  plain_sum)},
      {"angular", of_sums<T>(products,
                             [](T ab, T aa, T bb) {
                               return std::acos(std::min<T>(ab / sqrt(aa * bb), 1)) /
                                      std::numbers::pi_v<T>;
                             })},
      {"correlation", formula_of<T>([](auto... pair) { return correlation(pair...); })},
      {"bray_curtis",
       of_sums<T>([](T a, T b) { return array{abs(a - b), abs(a + b)}; }, ratio_of_sums)},
      {"weighted_jaccard",
       of_sums<T>([](T a, T b) { return array{abs(a - b), std::max(a, b)}; }, ratio_of_sums)},
      {"kl_divergence", of_proportions<T>([](T x, T y) { return x * log(x / y); }, plain_sum)},
      {"bhattacharyya", of_proportions<T>([](T x, T y) { return sqrt(x * y); },
                                          [](T s, auto...) { return -log(s); })},
      {"jensen_shannon",
       of_proportions<T>(
           [](T x, T y) { return (x * log(2 * x / (x + y)) + y * log(2 * y / (x + y))) / 2; },
           [](T s, auto...) { return sqrt(abs(s)); })},
      {"hellinger",
       of_proportions<T>([](T x, T y) { return (sqrt(x) - sqrt(y)) * (sqrt(x) - sqrt(y)) / 2; },
                         root_of_sum)},
      {"total_variation", of_proportions<T>([](T x, T y) { return abs(x - y) / 2; }, plain_sum)},
      {"wasserstein", formula_of<T>([](auto... pair) { return wasserstein(pair...); })},
      {"mahalanobis", formula_of<T>([](auto... pair) { return mahalanobis(pair...); })},
      {"gower", of_sums<T>(
                    [](T a, T b) {
                      return array{presence(a, b) * std::min<T>(abs(a - b) / gower_range, 1),
                                   presence(a, b)};
                    },
                    ratio_of_sums)},
      {"skip_missing/euclidean", formula_of<T>([](const T* x, const T* y, std::size_t d) {
         return sums(
             x, y, d,
             [](T a, T b) { return array{presence(a, b) * (a - b) * (a - b), presence(a, b)}; },
             [d](T sum, T count, T) { return sqrt(sum * static_cast<T>(d) / count); });
       })},
      {"standardized_euclidean", weighted},
      {"weighted/euclidean", weighted}};
  all.merge(basic_formulas<T>());
  return all;
}

/// `Ratio(in both, only in the left, only in the right, the length)`
template <class Ratio>
formula<std::uint64_t> of_counts(Ratio /*stateless*/) {
  return formula_of<std::uint64_t>([](const auto* a, const auto* b, std::size_t d) {
    return sums(
        a, b, d,
        [](auto x, auto y) {
          return std::array{std::popcount(x & y), std::popcount(x), std::popcount(y)};
        },
        [d](int both, int left, int right) {
          return Ratio{}(both, left - both, right - both, 64 * static_cast<double>(d));
        });
  });
}

}  // namespace

template <class T>
formula<T> vector_formula(std::string_view name) {
  return real_formulas<T>().at(name);
}

template <class T>
formula<T> integer_formula(std::string_view name) {
  return basic_formulas<T>().at(name);
}

template formula<float> vector_formula(std::string_view);
template formula<double> vector_formula(std::string_view);
template formula<std::uint8_t> integer_formula(std::string_view);
template formula<std::int8_t> integer_formula(std::string_view);
template formula<std::int32_t> integer_formula(std::string_view);

formula<char> text_formula(std::string_view name) {
  if (name == "hamming") {
    return of_sums<char>([](char a, char b) { return std::array{a != b ? 1 : 0}; }, plain_sum);
  }
  return formula_of<char>([](const char* a, const char* b, std::size_t d) {
    std::uint32_t edits = 0;
    levenshtein_loop({a, 1, b, 1, d, &edits});
    return edits;
  });
}

formula<double> place_formula(std::string_view name) {
  static constexpr double radian = std::numbers::pi / 180;
  if (name == "haversine") {
    return formula_of<double>([](const double* a, const double* b, std::size_t) {
      const double north = std::sin((a[0] - b[0]) * radian / 2);
      const double east = std::sin((a[1] - b[1]) * radian / 2);
      const double shrink = std::cos(a[0] * radian) * std::cos(b[0] * radian);
      return 2 * 6371 * std::asin(std::sqrt(north * north + shrink * east * east));
    });
  }
  return formula_of<double>([](const double* a, const double* b, std::size_t) {
    const double turn = std::min(std::abs(a[1] - b[1]), 360 - std::abs(a[1] - b[1]));
    const double east = turn * std::cos((a[0] + b[0]) * radian / 2);
    return 6371 * radian * std::sqrt((a[0] - b[0]) * (a[0] - b[0]) + east * east);
  });
}

formula<std::uint64_t> bit_formula(std::string_view name) {
  using n = double;
  const std::map<std::string_view, formula<std::uint64_t>> all{
      {"hamming", of_sums<std::uint64_t>(
                      [](auto a, auto b) { return std::array{std::popcount(a ^ b)}; }, plain_sum)},
      {"jaccard", of_counts([](n s, n l, n r, n) { return (l + r) / (s + l + r); })},
      {"dice", of_counts([](n s, n l, n r, n) { return (l + r) / (2 * s + l + r); })},
      {"overlap", of_counts([](n s, n l, n r, n) { return 1 - s / (s + std::min(l, r)); })},
      {"tversky", of_counts([](n s, n l, n r, n) { return 1 - s / (s + 0.7 * l + 0.7 * r); })},
      {"sokal_sneath", of_counts([](n s, n l, n r, n) { return 2 * (l + r) / (s + 2 * (l + r)); })},
      {"rogers_tanimoto", of_counts([](n, n l, n r, n d) { return 2 * (l + r) / (d + l + r); })},
      {"russell_rao", of_counts([](n s, n, n, n d) { return (d - s) / d; })},
      {"yule",
       of_counts([](n s, n l, n r, n d) { return 2 * l * r / (s * (d - s - l - r) + l * r); })}};
  return all.at(name);
}

}  // namespace bench
