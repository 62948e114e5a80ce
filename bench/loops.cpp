#include "loops.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

#include "loop_shapes.hpp"

namespace bench {

template <class T>
void loops<T>::euclidean(const loop_task<T>& task) {
  sum_each_pair(task, [](T a, T b) { return (a - b) * (a - b); }, [](T s) { return std::sqrt(s); });
}

template <class T>
void loops<T>::manhattan(const loop_task<T>& task) {
  sum_each_pair(task, [](T a, T b) { return std::abs(a - b); }, as_it_is);
}

template <class T>
void loops<T>::chebyshev(const loop_task<T>& task) {
  each_pair(task, [d = task.d](const T* a, const T* b) {
    T largest = 0;
    for (std::size_t k = 0; k < d; ++k) largest = std::max(largest, std::abs(a[k] - b[k]));
    return largest;
  });
}

template <class T>
void loops<T>::minkowski(const loop_task<T>& task, T p) {
  sum_each_pair(
      task, [p](T a, T b) { return std::pow(std::abs(a - b), p); },
      [p](T sum) { return std::pow(sum, 1 / p); });
}

template <class T>
void loops<T>::cosine(const loop_task<T>& task) {
  sum_normalised(
      task,
      [](T* first, T* last) { return std::sqrt(std::inner_product(first, last, first, T{})); },
      [](T a, T b) { return a * b; }, [](T sum) { return 1 - sum; });
}

template <class T>
void loops<T>::canberra(const loop_task<T>& task) {
  const auto term = [](T a, T b) {
    return std::abs(a - b) / std::max(std::abs(a) + std::abs(b), T{1e-37F});
  };
  sum_each_pair(task, term, as_it_is);
}

template <class T>
void loops<T>::kl_divergence(const loop_task<T>& task) {
  sum_normalised(task, total, [](T p, T q) { return p * std::log(p / q); }, as_it_is);
}

template <class T>
void loops<T>::bhattacharyya(const loop_task<T>& task) {
  sum_normalised(
      task, total, [](T p, T q) { return std::sqrt(p * q); }, [](T sum) { return -std::log(sum); });
}

template struct loops<float>;
template struct loops<double>;

void haversine_loop(const loop_task<double>& task) {
  each_pair(task, [](const double* a, const double* b) {
    constexpr double radian = std::numbers::pi / 180;
    const double north = std::sin((a[0] - b[0]) * radian / 2);
    const double east = std::sin((a[1] - b[1]) * radian / 2);
    const double shrink = std::cos(a[0] * radian) * std::cos(b[0] * radian);
    return 2 * 6371 * std::asin(std::sqrt(north * north + shrink * east * east));
  });
}

void hamming_loop(const loop_task<std::uint64_t, std::uint32_t>& task) {
  each_pair(task, [d = task.d](const std::uint64_t* a, const std::uint64_t* b) {
    int count = 0;
    for (std::size_t k = 0; k < d; ++k) count += std::popcount(a[k] ^ b[k]);
    return static_cast<std::uint32_t>(count);
  });
}

void jaccard_loop(const loop_task<std::uint64_t, double>& task) {
  count_each_pair(task, [](double both, double either) { return (either - both) / either; });
}

void dice_loop(const loop_task<std::uint64_t, double>& task) {
  count_each_pair(task,
                  [](double both, double either) { return (either - both) / (either + both); });
}

}  // namespace bench
