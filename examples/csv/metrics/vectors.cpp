#include "metrics/catalogue.hpp"
#include "metrics/fitting.hpp"
#include "metrics/space_under.hpp"

namespace csv {
namespace {

auto sample_of(const dataset& input) { return as_vectors{input.data}({0, input.data.size()}); }

auto minkowski(const dataset& input, const metric_parameters& given) {
  if (!given.p) fail("minkowski needs --p");
  return under(input, fn::minkowski(*given.p));
}

auto standardized_euclidean(const dataset& input, const metric_parameters& /*none*/) {
  refuse_constant_columns(input, "--ignore it, or use euclidean with --standardize");
  return under(input, fn::standardized_euclidean::fit(sample_of(input)));
}

auto mahalanobis(const dataset& input, const metric_parameters& given) {
  const double shrinkage = given.shrinkage.value_or(0);
  if (shrinkage == 0) refuse_constant_columns(input, "--ignore it, or say --shrinkage 0.1");
  return under(input, fn::mahalanobis::fit(sample_of(input), shrinkage));
}

auto nan_euclidean(const dataset& input, const metric_parameters& /*none*/) {
  return under(input, fn::skip_missing(fn::euclidean{}));
}

auto gower(const dataset& input, const metric_parameters& /*none*/) {
  refuse_constant_columns(input, "--ignore it");
  std::vector<fn::column_kind> kinds;
  kinds.reserve(input.columns.size());
  for (const column_info& column : input.columns) {
    kinds.push_back(column.categorical ? fn::column_kind::categorical : fn::column_kind::numeric);
  }
  return under(input, fn::gower::fit(sample_of(input), kinds));
}

}  // namespace

std::vector<named_metric> vector_metrics() {
  using enum input_kind;
  return {{"euclidean", numbers, plain<fn::euclidean>},
          {"squared_euclidean", numbers, plain<fn::squared_euclidean>},
          {"manhattan", numbers, plain<fn::manhattan>},
          {"chebyshev", numbers, plain<fn::chebyshev>},
          {"minkowski", numbers, minkowski, "--p"},
          {"cosine", numbers, plain<fn::cosine>},
          {"angular", numbers, plain<fn::angular>},
          {"correlation", numbers, plain<fn::correlation>},
          {"negative_dot", numbers, plain<fn::negative_dot>},
          {"standardized_euclidean", numbers, standardized_euclidean},
          {"mahalanobis", numbers, mahalanobis, "--shrinkage"},
          {"nan_euclidean", numbers_and_gaps, nan_euclidean},
          {"gower", mixed, gower}};
}

}  // namespace csv
