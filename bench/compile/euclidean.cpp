#include <farness/metrics/euclidean.hpp>
#include <vector>

float distance(const std::vector<float>& a, const std::vector<float>& b) {
  return farness::euclidean{}(a, b);
}
