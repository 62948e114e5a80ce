#include <cstdint>
#include <farness/farness.hpp>

#include "two_flags.hpp"

namespace fn = farness;

bool PART(const fn::cosine& metric, const std::vector<fn::lat_lon>& places) {
  static const float axes[2][40]{{1}, {0, 1}};
  static const std::uint64_t hashes[]{0, 7};
  const auto x = fn::rows(&axes[0][0], 2, 40);
  return metric(x[0], x[1]) == 1 && fn::pairwise(x, metric, {.threads = 2}).data()[1] == 1 &&
         fn::condensed(places, fn::haversine{1})(0, 1) > 3.14 &&
         fn::search_index(hashes, fn::jaccard{}).nearest_others(1)[0][0].index == 1 &&
         fn::paired(hashes, hashes, fn::jaccard{}).data()[1] == 0 &&
         fn::hamming{}(fn::bits(hashes), fn::bits(hashes)) == 0 && !fn::active_isa().empty();
}
