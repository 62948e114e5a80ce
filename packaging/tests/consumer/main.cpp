// A user's program. It fails unless the matrix is right, and says what it was built with.

#include <farness/farness.hpp>
#include <iostream>

// NOLINTNEXTLINE(bugprone-exception-escape): that would fail the test, as it should
int main() {
  const Eigen::MatrixXd points{{0, 0}, {3, 4}, {6, 8}};
  const auto distances =
      farness::pairwise(farness::rows(points), farness::euclidean{}, {.threads = 2});
  std::cout << distances << "\nfarness " << FARNESS_VERSION_MAJOR << '.' << FARNESS_VERSION_MINOR
            << '.' << FARNESS_VERSION_PATCH << " on " << farness::active_isa() << ", with Eigen "
            << (EIGEN_VERSION_AT_LEAST(5, 0, 0) ? 5 : 3) << '\n';
  return distances(0, 1) == 5 && distances(2, 0) == 10 ? 0 : 1;
}
