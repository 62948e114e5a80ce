#include <farness/metrics/minkowski.hpp>
#include <vector>

// NOLINTNEXTLINE(misc-use-internal-linkage): nothing calls it, so it would be dropped
float distance(const std::vector<float>& a, const std::vector<float>& b, double p) {
  return farness::minkowski{p}(a, b);
}
