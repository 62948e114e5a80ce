// The metrics that hold a model or another metric.

#include "duel.hpp"
#include "sweep/calls.hpp"

namespace bench {
namespace {

Eigen::ArrayXd weights(Eigen::Index width) {
  return Eigen::ArrayXd::NullaryExpr(width, [](auto k) { return static_cast<double>(1 + k % 3); });
}

fn::mahalanobis mahalanobis_for(Eigen::Index width) {
  const Eigen::MatrixXd whitener = Eigen::MatrixXd::NullaryExpr(width, width, [](auto i, auto k) {
    return whitener_entry(static_cast<std::size_t>(i), static_cast<std::size_t>(k));
  });
  return fn::mahalanobis::from_precision(Eigen::MatrixXd(whitener.transpose() * whitener));
}

fn::gower gower_for(Eigen::Index width) {
  const auto size = static_cast<std::size_t>(width);
  const std::vector ends{std::vector<double>(size, 0), std::vector<double>(size, gower_range)};
  return fn::gower::fit(ends, std::vector(size, fn::column_kind::numeric));
}

const registration swept_models([] {
  sweep_rows("standardized_euclidean", [](Eigen::Index width) {
    return fn::standardized_euclidean::from_variances(1 / weights(width));
  });
  sweep_rows("weighted/euclidean",
             [](Eigen::Index width) { return fn::weighted(fn::euclidean{}, weights(width)); });
  sweep_rows("skip_missing/euclidean",
             [](Eigen::Index) { return fn::skip_missing(fn::euclidean{}); });
  sweep_rows("gower", gower_for);
  subject<float> entry = vector_subject<float>("mahalanobis", "float");
  std::erase_if(entry.widths, [](std::size_t width) { return width > most_whitened; });
  sweep<in_matrix<matrix<float>>, true>(entry, mahalanobis_for);
});

}  // namespace
}  // namespace bench
