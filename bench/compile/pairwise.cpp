#include <farness/farness.hpp>

auto distances(const Eigen::MatrixXf& x, const Eigen::MatrixXf& y) {
  return farness::pairwise(farness::rows(x), farness::rows(y), farness::euclidean{});
}
