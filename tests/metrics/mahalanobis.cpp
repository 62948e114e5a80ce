#include <Eigen/LU>
#include <array>
#include <cmath>
#include <cstdint>
#include <farness/metrics/mahalanobis.hpp>
#include <farness/pairwise.hpp>
#include <limits>
#include <vector>

#include "support/catch.hpp"
#include "support/samples.hpp"

namespace test {
namespace {

using wide = Eigen::MatrixX<long double>;

/// Correlated columns whose units differ by many orders of magnitude.
table sample(Eigen::Index count, Eigen::Index length) {
  dice_cup cup(30);
  table points = table::NullaryExpr(count, length, [&] { return cup.between(-1, 1); });
  for (Eigen::Index k = 1; k < length; ++k) points.col(k) += 0.5 * points.col(k - 1);
  for (Eigen::Index k = 0; k < length; ++k) points.col(k) *= std::pow(1e3, k % 7 - 3);
  return points;
}

wide covariance_of(const table& points) {
  const wide centred =
      points.cast<long double>().rowwise() - points.cast<long double>().colwise().mean();
  return centred.transpose().lazyProduct(centred) / static_cast<long double>(points.rows() - 1);
}

/// Inverts the correlation matrix, on which pivoting is safe.
wide inverse_of(const wide& covariance) {
  const wide scale = covariance.diagonal().cwiseSqrt().cwiseInverse();
  const wide scales = scale.lazyProduct(scale.transpose());
  return wide(covariance.cwiseProduct(scales)).inverse().cwiseProduct(scales);
}

void check_against(const fn::mahalanobis& metric, const table& points, const wide& covariance) {
  const wide precision = inverse_of(covariance);
  const auto distances = fn::pairwise(fn::rows(points.topRows(9)), metric);
  for (Eigen::Index i = 1; i < 9; ++i) {
    const wide gap = points.row(i).cast<long double>() - points.row(0).cast<long double>();
    const long double expected = std::sqrt(gap.lazyProduct(precision).cwiseProduct(gap).sum());
    const long double allowed = 1e-12L * std::max(expected, 1.0L);
    CHECK_NEAR(metric(points.row(i), points.row(0)), expected, allowed);
    CHECK_NEAR(distances(i, 0), expected, allowed);
  }
}

TEST_CASE("fit, from_covariance and from_precision agree with the inverse") {
  for (const Eigen::Index length : {1, 5, 40}) {
    const table points = sample(200, length);
    const wide covariance = covariance_of(points);
    check_against(fn::mahalanobis::fit(fn::rows(points)), points, covariance);
    check_against(fn::mahalanobis::from_covariance(covariance), points, covariance);
    check_against(fn::mahalanobis::from_precision(inverse_of(covariance)), points, covariance);
  }
}

TEST_CASE("fit divides by n - 1 and keeps the mean") {
  const auto metric = fn::mahalanobis::fit(std::vector{1.0, 3.0, 5.0});
  CHECK(metric.dimension() == 1);
  CHECK(metric.mean()(0) == 3);
  CHECK_NEAR(metric(9.0, metric.mean()), 3, 1e-15);
}

TEST_CASE("fit tells 64-bit integers apart that a double cannot") {
  constexpr std::int64_t large = std::int64_t{1} << 60;
  const std::vector times{large + 1, large + 2, large + 3};
  const auto metric = fn::mahalanobis::fit(times);
  CHECK_NEAR(metric(times[0], times[1]), 1, 1e-15);
  CHECK(metric.mean()(0) == 0x1p60);
}

TEST_CASE("the data's offset and size cost no accuracy") {
  table points = sample(100, 1).replicate(1, 3) * 1e9;
  points.col(1).reverseInPlace();
  points.col(2) = points.col(2).cwiseAbs();
  for (const table& moved :
       {table(points.array() + 1e6), table(points * 1e200), table(points * 1e-200)}) {
    check_against(fn::mahalanobis::fit(fn::rows(moved)), moved, covariance_of(moved));
  }
  const table far_out = points.array() + 1e6;
  const wide covariance = covariance_of(far_out);
  check_against(fn::mahalanobis::from_covariance(covariance), far_out, covariance);
  check_against(fn::mahalanobis::from_covariance(covariance, far_out.row(3)), far_out, covariance);
}

TEST_CASE("shrinkage blends in the mean variance, and mends a constant column") {
  table points = sample(50, 4);
  points.col(2).setConstant(0.1);
  CHECK_MENTIONS(ERROR_OF(fn::mahalanobis::fit(fn::rows(points))), "column 2 is constant");
  const wide plain = covariance_of(points);
  for (const double share : {0.1, 1.0}) {
    check_against(fn::mahalanobis::fit(fn::rows(points), share), points,
                  (1 - share) * plain + share * plain.trace() / 4 * wide::Identity(4, 4));
  }
}

TEST_CASE("a matrix that is not a covariance is refused") {
  const auto error_for = [](const Eigen::MatrixXd& matrix) {
    CHECK_THROWS_AS(fn::mahalanobis::from_precision(matrix), std::invalid_argument);
    return ERROR_OF(fn::mahalanobis::from_covariance(matrix));
  };
  using two = Eigen::Matrix2d;
  CHECK_MENTIONS(error_for(two{{2, 2}, {2, 2}}), "the covariance is singular");
  CHECK_MENTIONS(error_for(two{{2e-20, 2}, {2, 2e20}}), "the covariance is singular");
  CHECK_MENTIONS(error_for(two{{1, 0}, {0, 0}}), "singular: column 1");
  CHECK_MENTIONS(error_for(two{{1, 2}, {2, 1}}), "the covariance is indefinite");
  CHECK_MENTIONS(error_for(two{{1, 0.5}, {0.1, 1}}), "not symmetric: entry (1, 0) is 0.1");
  CHECK_MENTIONS(error_for(two{{1, 0}, {0, std::nan("")}}), "NaN or infinite");
  CHECK_MENTIONS(error_for(Eigen::MatrixXd::Ones(2, 3)), "is 2 x 3, but must be square");
  CHECK_MENTIONS(ERROR_OF(fn::mahalanobis::from_covariance(two::Identity(), std::array{1, 2, 3})),
                 "the centre has length 3");
  CHECK_MENTIONS(ERROR_OF(fn::mahalanobis::from_covariance(two::Identity()).mean()), "no mean");
}

TEST_CASE("a sample that gives no covariance is refused") {
  table points = sample(30, 3);
  const auto fit = [](const table& x, double shrinkage = 0) {
    return ERROR_OF(fn::mahalanobis::fit(fn::rows(x), shrinkage));
  };
  CHECK_MENTIONS(fit(points.topRows(1)), "at least 2 points");
  CHECK_MENTIONS(fit(points.topRows(3)), "more points than columns");
  CHECK_MENTIONS(fit(points, 1.5), "the shrinkage is 1.5");
  CHECK_MENTIONS(fit(table::Ones(5, 2), 0.5), "column 0 is constant");
  points.col(2) = 0.3 * points.col(0) - 1e-3 * points.col(1);
  CHECK_MENTIONS(fit(points), "one column is a combination of others");
  points(4, 1) = std::numeric_limits<double>::infinity();
  CHECK_MENTIONS(fit(points), "point 4 has a coordinate that is NaN or infinite");
  CHECK_MENTIONS(ERROR_OF(fn::mahalanobis::fit(std::vector<std::vector<double>>{{1, 2}, {3}})),
                 "point 1 has length 1, but point 0 has length 2");
}

TEST_CASE("a point of another dimension is refused") {
  const auto metric = fn::mahalanobis::from_covariance(Eigen::Matrix2d::Identity());
  CHECK(ERROR_OF(metric(1.0, 2.0)) ==
        "mahalanobis: the first point has length 1, but the metric is for length 2");
}

}  // namespace
}  // namespace test
