#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <numeric>
#include <utility>

#include "loop_shapes.hpp"

namespace bench {
namespace {

template <class T>
T root(T x) {
  return std::sqrt(x);
}

/// `terms(a, b, k)` gives a pair, and `finish` takes their two sums.
template <class T, class Terms, class Finish>
void two_sums_each_pair(const loop_task<T>& task, const Terms& terms, const Finish& finish) {
  each_pair(task, [&, d = task.d](const T* a, const T* b) {
    T first = 0;
    T second = 0;
    for (std::size_t k = 0; k < d; ++k) {
      const auto [x, y] = terms(a[k], b[k], k);
      first += x;
      second += y;
    }
    return finish(first, second);
  });
}

/// Runs a loop on copies of the rows, each changed once by `change(first, last)`.
template <class T, class Change>
void on_changed_rows(loop_task<T> task, const Change& change, void (*loop)(const loop_task<T>&)) {
  std::vector<T> x(task.x, task.x + task.n * task.d);
  std::vector<T> y(task.y, task.y + task.m * task.d);
  for (std::vector<T>* rows : {&x, &y}) {
    for (T* row = rows->data(); row != rows->data() + rows->size(); row += task.d) {
      change(row, row + task.d);
    }
  }
  task.x = x.data();
  task.y = y.data();
  loop(task);
}

template <class T>
std::vector<T> column_weights(std::size_t d) {
  std::vector<T> weights(d);
  for (std::size_t k = 0; k < d; ++k) weights[k] = static_cast<T>(1 + k % 3);
  return weights;
}

template <class T>
void weighted_euclidean(const loop_task<T>& task) {
  two_sums_each_pair(
      task,
      [w = column_weights<T>(task.d)](T a, T b, std::size_t k) {
        return std::pair{w[k] * (a - b) * (a - b), T{0}};
      },
      [](T sum, T) { return root(sum); });
}

template <class T>
void missing_euclidean(const loop_task<T>& task) {
  const auto terms = [](T a, T b, std::size_t) {
    const T present = (a != missing_cell ? T{1} : T{0}) * (b != missing_cell ? T{1} : T{0});
    return std::pair{present * (a - b) * (a - b), present};
  };
  two_sums_each_pair(task, terms,
                     [&](T sum, T count) { return root(sum * static_cast<T>(task.d) / count); });
}

template <class T>
void missing_cosine(const loop_task<T>& task) {
  each_pair(task, [d = task.d](const T* a, const T* b) {
    T ab = 0;
    T aa = 0;
    T bb = 0;
    for (std::size_t k = 0; k < d; ++k) {
      const T present = (a[k] != missing_cell ? T{1} : T{0}) * (b[k] != missing_cell ? T{1} : T{0});
      ab += present * a[k] * b[k];
      aa += present * a[k] * a[k];
      bb += present * b[k] * b[k];
    }
    return 1 - ab / root(aa * bb);
  });
}

template <class T>
const std::map<std::string_view, void (*)(const loop_task<T>&)>& loops_by_name() {
  using task = const loop_task<T>&;
  static constexpr auto ratio = [](T above, T below) { return above / below; };
  static constexpr auto length = [](const T* first, const T* last) {
    return root(std::transform_reduce(first, last, first, T{0}));
  };
  static const std::map<std::string_view, void (*)(task)> table{
      {"squared_euclidean",
       [](task t) { sum_each_pair(t, [](T a, T b) { return (a - b) * (a - b); }, as_it_is); }},
      {"standardized_euclidean", weighted_euclidean<T>},
      {"weighted/euclidean", weighted_euclidean<T>},
      {"skip_missing/euclidean", missing_euclidean<T>},
      {"skip_missing/cosine", missing_cosine<T>},
      {"negative_dot", [](task t) { sum_each_pair(t, std::multiplies{}, std::negate{}); }},
      {"angular",
       [](task t) {
         sum_normalised(t, length, std::multiplies{},
                        [](T c) { return std::acos(c) / std::numbers::pi_v<T>; });
       }},
      {"correlation",
       [](task t) {
         const auto centre = [](T* first, T* last) {
           const T mean = total(first, last) / static_cast<T>(last - first);
           for (; first != last; ++first) *first -= mean;
         };
         on_changed_rows(t, centre, loops<T>::cosine);
       }},
      {"bray_curtis",
       [](task t) {
         two_sums_each_pair(
             t, [](T a, T b, auto) { return std::pair{std::abs(a - b), std::abs(a + b)}; }, ratio);
       }},
      {"weighted_jaccard",
       [](task t) {
         two_sums_each_pair(
             t, [](T a, T b, auto) { return std::pair{std::abs(a - b), std::max(a, b)}; }, ratio);
       }},
      {"total_variation",
       [](task t) {
         sum_normalised(
             t, total, [](T p, T q) { return std::abs(p - q); }, [](T s) { return s / 2; });
       }},
      {"hellinger",
       [](task t) {
         const auto roots = [](T* first, T* last) {
           const T twice = 2 * total(first, last);
           for (; first != last; ++first) *first = root(*first / twice);
         };
         on_changed_rows(t, roots, loops<T>::euclidean);
       }},
      {"jensen_shannon",
       [](task t) {
         const auto term = [](T p, T q) {
           return p * std::log(2 * p / (p + q)) + q * std::log(2 * q / (p + q));
         };
         sum_normalised(t, total, term, [](T sum) { return root(sum / 2); });
       }},
      {"wasserstein",
       [](task t) {
         const auto cumulate = [](T* first, T* last) {
           std::partial_sum(first, last, first);
           for (const T sum = last[-1]; first != last; ++first) *first /= sum;
         };
         on_changed_rows(t, cumulate, loops<T>::manhattan);
       }},
      {"smoothed/kl_divergence", [](task t) {
         on_changed_rows(
             t, [](T* first, T* last) { std::for_each(first, last, [](T& x) { ++x; }); },
             loops<T>::kl_divergence);
       }}};
  return table;
}

}  // namespace

template <class T>
void named_loop(std::string_view name, const loop_task<T>& task) {
  loops_by_name<T>().at(name)(task);
}

template void named_loop(std::string_view, const loop_task<float>&);
template void named_loop(std::string_view, const loop_task<double>&);

void gower_loop(const loop_task<double>& task, const double* ranges) {
  std::vector<double> scales(task.d);
  for (std::size_t k = 0; k < task.d; ++k) scales[k] = k % 2 == 1 ? 1e9 : 1 / ranges[k];
  const auto terms = [&](double a, double b, std::size_t k) {
    const double present = (a != missing_cell ? 1.0 : 0.0) * (b != missing_cell ? 1.0 : 0.0);
    return std::pair{present * std::min(std::abs(a - b) * scales[k], 1.0), present};
  };
  two_sums_each_pair(task, terms, std::divides{});
}

void equirectangular_loop(const loop_task<double>& task) {
  each_pair(task, [](const double* a, const double* b) {
    constexpr double radian = std::numbers::pi / 180;
    const double turn = std::min(std::abs(a[1] - b[1]), 360 - std::abs(a[1] - b[1]));
    const double east = turn * std::cos((a[0] + b[0]) * radian / 2);
    return 6371 * radian * root((a[0] - b[0]) * (a[0] - b[0]) + east * east);
  });
}

void named_bit_loop(std::string_view name, const loop_task<std::uint64_t, double>& task) {
  const auto n = static_cast<double>(64 * task.d);
  // `formula(both, only the left, only the right)`
  const auto run = [&](const auto& formula) {
    each_pair(task, [&, d = task.d](const std::uint64_t* a, const std::uint64_t* b) {
      int both = 0;
      int left = 0;
      int right = 0;
      for (std::size_t k = 0; k < d; ++k) {
        both += std::popcount(a[k] & b[k]);
        left += std::popcount(a[k]);
        right += std::popcount(b[k]);
      }
      return formula(both, left - both, right - both);
    });
  };
  if (name == "overlap") {
    run([](double s, double l, double r) { return 1 - s / (s + std::min(l, r)); });
  }
  if (name == "tversky") {
    run([](double s, double l, double r) { return 1 - s / (s + 0.9 * l + 0.1 * r); });
  }
  if (name == "rogers_tanimoto") {
    run([&](double, double l, double r) { return 2 * (l + r) / (n + l + r); });
  }
  if (name == "russell_rao") run([&](double s, double, double) { return (n - s) / n; });
  if (name == "sokal_sneath") {
    run([](double s, double l, double r) { return 2 * (l + r) / (s + 2 * (l + r)); });
  }
  if (name == "yule") {
    run([&](double s, double l, double r) { return 2 * l * r / (s * (n - s - l - r) + l * r); });
  }
}

void levenshtein_loop(const loop_task<char, std::uint32_t>& task) {
  std::vector<std::uint32_t> cells(task.d + 1);
  each_pair(task, [row = cells.data(), d = task.d](const char* a, const char* b) {
    std::iota(row, row + d + 1, 0);
    for (std::size_t i = 0; i < d; ++i) {
      std::uint32_t diagonal = row[0]++;
      for (std::size_t j = 1; j <= d; ++j) {
        const std::uint32_t best =
            std::min({diagonal + (a[i] == b[j - 1] ? 0U : 1U), row[j] + 1, row[j - 1] + 1});
        diagonal = std::exchange(row[j], best);
      }
    }
    return row[d];
  });
}

}  // namespace bench
