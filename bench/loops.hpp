#pragma once

// The plain triple loops that a user might write, built with -O3 -march=native -ffast-math.

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace bench {

/// out[i × m + j] = distance(x[i], y[j]), for rows of d elements.
template <class T, class Result = T>
struct loop_task {
  const T* x;
  std::size_t n;
  const T* y;
  std::size_t m;
  std::size_t d;
  Result* out;
};

template <class Points, class Out>
auto task_of(const Points& x, const Points& y, Out& out) {
  return loop_task<typename Points::Scalar, typename Out::Scalar>{
      x.data(),
      static_cast<std::size_t>(x.rows()),
      y.data(),
      static_cast<std::size_t>(y.rows()),
      static_cast<std::size_t>(x.cols()),
      out.data()};
}

template <class T>
struct loops {
  static void euclidean(const loop_task<T>& task);
  static void manhattan(const loop_task<T>& task);
  static void chebyshev(const loop_task<T>& task);
  static void minkowski(const loop_task<T>& task, T p);
  static void cosine(const loop_task<T>& task);
  static void canberra(const loop_task<T>& task);
  static void kl_divergence(const loop_task<T>& task);
  static void bhattacharyya(const loop_task<T>& task);
};

/// Rows of latitude and longitude, in degrees.
void haversine_loop(const loop_task<double>& task);

void hamming_loop(const loop_task<std::uint64_t, std::uint32_t>& task);
void jaccard_loop(const loop_task<std::uint64_t, double>& task);
void dice_loop(const loop_task<std::uint64_t, double>& task);

/// The loop for any other metric on vectors, by its name in the benchmark. In those that skip
/// missing values, `missing_cell` stands for NaN, which -ffast-math cannot see. Column k has the
/// weight 1 + k % 3.
template <class T>
void named_loop(std::string_view name, const loop_task<T>& task);
inline constexpr int missing_cell = -1;

/// Column k is categorical if k is odd.
void gower_loop(const loop_task<double>& task, const double* ranges);
void equirectangular_loop(const loop_task<double>& task);
void named_bit_loop(std::string_view name, const loop_task<std::uint64_t, double>& task);
/// The textbook table, one row at a time.
void levenshtein_loop(const loop_task<char, std::uint32_t>& task);

}  // namespace bench
