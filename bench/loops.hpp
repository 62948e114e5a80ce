#pragma once

// The plain triple loops that a user might write, built with -O3 -march=native -ffast-math.

#include <cstddef>
#include <cstdint>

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

}  // namespace bench
