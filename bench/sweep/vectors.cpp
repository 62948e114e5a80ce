#include "duel.hpp"
#include "sweep/calls.hpp"

namespace bench {
namespace {

Eigen::ArrayXd weights(Eigen::Index width) {
  return Eigen::ArrayXd::NullaryExpr(width, [](auto k) { return static_cast<double>(1 + k % 3); });
}

const registration swept_vectors([] {
  sweep_plain_rows<fn::euclidean, fn::squared_euclidean, fn::manhattan, fn::chebyshev, fn::cosine,
                   fn::angular, fn::correlation, fn::negative_dot>();
  const auto minkowski = [](double p) { return [p](Eigen::Index) { return fn::minkowski(p); }; };
  sweep_rows("minkowski_3", minkowski(3));
  sweep_rows("minkowski_2.3", minkowski(2.3));
  sweep_rows("standardized_euclidean", [](Eigen::Index width) {
    return fn::standardized_euclidean::from_variances(1 / weights(width));
  });
  sweep_rows("weighted/euclidean",
             [](Eigen::Index width) { return fn::weighted(fn::euclidean{}, weights(width)); });
});

}  // namespace
}  // namespace bench
