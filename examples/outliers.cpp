// Finds the parcel that is odd although neither its volume nor its weight is. The data is made up.

#include <Eigen/Core>
#include <cstdio>
#include <farness/metrics/mahalanobis.hpp>
#include <farness/points.hpp>
#include <print>

namespace fn = farness;

int main() try {
  // Litres and kilograms.
  const Eigen::MatrixXd parcels{{2, 1.1},  {4, 1.9},  {6, 3.2},  {8, 3.9},  {10, 5.1}, {12, 5.8},
                                {14, 7.2}, {16, 7.9}, {18, 9.1}, {20, 9.8}, {5, 8.5},  {9, 4.4}};

  const auto mahalanobis = fn::mahalanobis::fit(fn::rows(parcels));
  for (Eigen::Index i = 0; i < parcels.rows(); ++i) {
    const double deviations = mahalanobis(parcels.row(i), mahalanobis.mean());
    if (deviations > 2.5) {
      std::println("parcel {}, of {:g} l and {:g} kg, is {:.2f} deviations out", i, parcels(i, 0),
                   parcels(i, 1), deviations);
    }
  }
} catch (const std::exception& error) {
  std::println(stderr, "{}", error.what());
  return 1;
}
