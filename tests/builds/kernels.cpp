// Code for kernels.cmake to read. It is compiled and never run.

#include <array>
#include <cstdint>
#include <farness/bits.hpp>
#include <farness/metrics/canberra.hpp>
#include <farness/metrics/euclidean.hpp>
#include <farness/metrics/hamming.hpp>
#include <farness/metrics/haversine.hpp>
#include <farness/metrics/manhattan.hpp>
#include <farness/pairwise.hpp>
#include <span>

namespace fn = farness;

// NOLINTBEGIN(misc-use-internal-linkage): nothing calls them, so they would be dropped
namespace kernels {

struct own_fold : fn::fold<own_fold> {
  FARNESS_INLINE static auto term(const auto& a, const auto& b) { return sqrt(abs(a - b)); }
};

void matrices(fn::distance_matrix<float>& out, fn::points_view<float> x) {
  fn::pairwise_into(out, x, fn::euclidean{});
  fn::pairwise_into(out, x, fn::canberra{});
  fn::pairwise_into(out, x, own_fold{});
}

auto of_columns(fn::points_view<float, false> x) { return fn::paired(x, x, fn::euclidean{}); }
auto of_places(std::span<const fn::lat_lon> x) { return fn::paired(x, x, fn::haversine{}); }
auto of_bytes(fn::points_view<std::uint8_t> x) { return fn::pairwise(x, fn::euclidean{}); }
auto of_bits(fn::bit_rows_view<std::uint64_t> x) { return fn::pairwise(x, fn::hamming{}); }

auto of_bfloats(std::span<const Eigen::bfloat16> a, std::span<const Eigen::bfloat16> b) {
  return fn::manhattan{}(a, b);
}
auto of_shorts(std::span<const std::int16_t> a, std::span<const std::int16_t> b) {
  return fn::manhattan{}(a, b);
}

float fixed_size(const std::array<float, 3>& a, const std::array<float, 3>& b) {
  return fn::manhattan{}(a, b);
}

}  // namespace kernels
// NOLINTEND(misc-use-internal-linkage)
