#include <farness/metrics/kl_divergence.hpp>
#include <vector>

float distance(const std::vector<float>& a, const std::vector<float>& b) {
  return farness::kl_divergence{}(a, b);
}
