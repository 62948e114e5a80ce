// The README's code.

#include <farness/farness.hpp>
#include <iostream>
#include <set>
#include <vector>

namespace fn = farness;

int main() {
  const std::vector a{0.0, 0.0};
  const std::vector b{3.0, 4.0};
  const fn::lat_lon centre{.lat = 12.9755, .lon = 77.6067};
  const fn::lat_lon airport{.lat = 13.1986, .lon = 77.7066};

  std::cout << fn::euclidean{}(a, b) << '\n';                                   // 5
  std::cout << fn::haversine{}(centre, airport) << '\n';                        // 27.0645 (km)
  std::cout << fn::jaccard{}(std::set{1, 2, 3, 4}, std::set{3, 4, 5}) << '\n';  // 0.6
  std::cout << fn::hamming{}("walk", "work") << '\n';                           // 2

  const Eigen::MatrixXf points{{0, 0}, {3, 4}, {6, 8}};
  std::cout << fn::pairwise(fn::rows(points), fn::manhattan{}) << '\n';  // 3 x 3
}
