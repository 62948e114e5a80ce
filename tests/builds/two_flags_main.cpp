#include "two_flags.hpp"

int main() {
  const farness::cosine metric;
  const std::vector<farness::lat_lon> poles{{90, 0}, {-90, 0}};
  if (__builtin_cpu_supports("avx2") && !avx2_part(metric, poles)) return 1;
  return plain_part(metric, poles) ? 0 : 1;
}
