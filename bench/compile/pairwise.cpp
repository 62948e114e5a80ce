#include <farness/farness.hpp>

// NOLINTNEXTLINE(misc-use-internal-linkage): nothing calls it, so it would be dropped
auto distances(const Eigen::MatrixXf& x, const Eigen::MatrixXf& y) {
  return farness::pairwise(farness::rows(x), farness::rows(y), farness::euclidean{});
}
