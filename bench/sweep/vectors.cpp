#include "duel.hpp"
#include "sweep/calls.hpp"

namespace bench {
namespace {

const registration swept_vectors([] {
  sweep_plain_rows<fn::euclidean, fn::squared_euclidean, fn::manhattan, fn::chebyshev, fn::cosine,
                   fn::angular, fn::correlation, fn::negative_dot>();
  const auto minkowski = [](double p) { return [p](Eigen::Index) { return fn::minkowski(p); }; };
  sweep_rows("minkowski_3", minkowski(3));
  sweep_rows("minkowski_2.3", minkowski(2.3));
});

}  // namespace
}  // namespace bench
