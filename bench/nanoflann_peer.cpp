#include "nanoflann_peer.hpp"

#include <cstdint>
#include <nanoflann.hpp>
#include <vector>

namespace bench {
namespace {

struct cloud {
  std::span<const double> xyz;

  [[nodiscard]] std::size_t kdtree_get_point_count() const { return xyz.size() / 3; }
  [[nodiscard]] double kdtree_get_pt(std::size_t i, std::size_t k) const { return xyz[3 * i + k]; }
  static bool kdtree_get_bbox(auto& /*box*/) { return false; }
};

}  // namespace

void nanoflann_nearest(std::span<const double> points, std::span<const double> queries,
                       std::size_t k, double* squares) {
  const cloud data{points};
  const nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<double, cloud>, cloud, 3>
      tree(3, data);
  std::vector<std::uint32_t> indices(k);
  for (std::size_t q = 0; q < queries.size() / 3; ++q) {
    tree.knnSearch(&queries[3 * q], k, indices.data(), squares + q * k);
  }
}

}  // namespace bench
