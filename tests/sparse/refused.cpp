// Calls that must not compile, one for each macro. CMakeLists.txt has the message for each.

#include <Eigen/SparseCore>
#include <farness/metrics/correlation.hpp>
#include <farness/metrics/cosine.hpp>
#include <farness/pairwise.hpp>

namespace fn = farness;  // NOLINT(misc-unused-alias-decls)

int main() {
  [[maybe_unused]] const Eigen::SparseMatrix<double> by_columns(3, 3);
  double distance = 0;
#if defined(SPARSE_IN_WRONG_ORDER)
  distance = fn::pairwise(fn::rows(by_columns), fn::cosine{})(0, 1);
#elif defined(SPARSE_TO_DENSE_METRIC)
  distance = fn::pairwise(fn::cols(by_columns), fn::correlation{})(0, 1);
#elif defined(SPARSE_BARE_MATRIX)
  distance = fn::pairwise(by_columns, fn::cosine{})(0, 1);
#elif defined(SPARSE_TEMPORARY)
  distance = fn::cols(Eigen::SparseMatrix<double>(by_columns))[0].values[0];
#endif
  return static_cast<int>(distance);
}
