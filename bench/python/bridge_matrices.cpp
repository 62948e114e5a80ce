// farness behind C functions, for matrices.py. Each call allocates its result, as the peers do,
// and the result lasts until the next call of the same type.

#include <cstddef>
#include <farness/hausdorff.hpp>
#include <farness/lat_lon.hpp>
#include <farness/metrics/euclidean.hpp>
#include <farness/metrics/haversine.hpp>
#include <farness/metrics/skip_missing.hpp>
#include <farness/pairwise.hpp>
#include <ranges>

namespace {

namespace fn = farness;

template <class T>
const T* keep(fn::distance_matrix<T> distances) {
  static fn::distance_matrix<T> kept;
  kept = std::move(distances);
  return kept.data();
}

}  // namespace

extern "C" {

const float* euclidean_float32(const float* x, std::size_t n, const float* y, std::size_t m,
                               std::size_t d) {
  return keep(fn::pairwise(fn::rows(x, n, d), fn::rows(y, m, d), fn::euclidean{}));
}

const double* euclidean_float64(const double* x, std::size_t n, const double* y, std::size_t m,
                                std::size_t d) {
  return keep(fn::pairwise(fn::rows(x, n, d), fn::rows(y, m, d), fn::euclidean{}));
}

const double* nan_euclidean_float64(const double* x, std::size_t n, const double* y, std::size_t m,
                                    std::size_t d) {
  return keep(
      fn::pairwise(fn::rows(x, n, d), fn::rows(y, m, d), fn::skip_missing(fn::euclidean{})));
}

double directed_hausdorff(const double* x, std::size_t n, const double* y, std::size_t m,
                          std::size_t d) {
  return fn::directed_hausdorff{}(fn::rows(x, n, d), fn::rows(y, m, d));
}

const double* haversine_float64(const double* x, std::size_t n, const double* y, std::size_t m,
                                std::size_t d) {
  const auto as_places = std::views::transform(fn::as_lat_lon);
  return keep(
      fn::pairwise(fn::rows(x, n, d) | as_places, fn::rows(y, m, d) | as_places, fn::haversine{1}));
}
}
