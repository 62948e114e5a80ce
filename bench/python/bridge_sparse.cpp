// farness behind C functions, for sparse.py. An index lasts until the next of the same kind, and a
// matrix until the next of the same type.

#include <cstddef>
#include <farness/metrics/cosine.hpp>
#include <farness/metrics/euclidean.hpp>
#include <farness/metrics/jaccard.hpp>
#include <farness/metrics/manhattan.hpp>
#include <farness/pairwise.hpp>
#include <farness/search.hpp>
#include <farness/sparse.hpp>
#include <optional>

namespace {

namespace fn = farness;
using std::size_t;

/// A SciPy matrix, as sparse.py lays it out.
template <class T>
struct csr {
  const int* offsets;
  const int* indices;
  const T* values;
  size_t count;
  size_t dimension;

  auto rows() const { return fn::sparse_rows(offsets, indices, values, count, dimension); }
};

template <class Metric>
std::optional<fn::search_index<fn::sparse_point<float>, Metric>> sparse_index;

template <class Metric>
void nearest(const csr<float>& queries, size_t k, float* out) {
  if (!sparse_index<Metric>) return;
  for (const auto& list : sparse_index<Metric>->nearest_each(queries.rows(), k)) {
    for (const auto [index, distance] : list) *out++ = distance;
  }
}

template <class Result>
fn::distance_matrix<Result> kept_matrix;

template <class T, class Metric>
const auto* matrix(const csr<T>& x, const csr<T>& y, Metric metric) {
  using Result = fn::distance_t<Metric, fn::sparse_point<T>>;
  kept_matrix<Result> = fn::pairwise(x.rows(), y.rows(), metric);
  return kept_matrix<Result>.data();
}

}  // namespace

extern "C" {

void sparse_cosine_index(const csr<float>* x) {
  sparse_index<fn::cosine>.emplace(x->rows(), fn::cosine{});
}

void sparse_manhattan_index(const csr<float>* x) {
  sparse_index<fn::manhattan>.emplace(x->rows(), fn::manhattan{});
}

void sparse_cosine_nearest(const csr<float>* q, size_t k, float* out) {
  nearest<fn::cosine>(*q, k, out);
}

void sparse_manhattan_nearest(const csr<float>* q, size_t k, float* out) {
  nearest<fn::manhattan>(*q, k, out);
}

const float* sparse_cosine_float32(const csr<float>* x, const csr<float>* y) {
  return matrix(*x, *y, fn::cosine{});
}

const double* sparse_cosine_float64(const csr<double>* x, const csr<double>* y) {
  return matrix(*x, *y, fn::cosine{});
}

const double* sparse_euclidean_float64(const csr<double>* x, const csr<double>* y) {
  return matrix(*x, *y, fn::euclidean{});
}

const double* sparse_manhattan_float64(const csr<double>* x, const csr<double>* y) {
  return matrix(*x, *y, fn::manhattan{});
}

const double* sparse_jaccard_float64(const csr<double>* x, const csr<double>* y) {
  return matrix(*x, *y, fn::jaccard{});
}
}
