// Each metric obeys the axioms that it declares, and breaks those that it does not.

#include <cmath>

#include "support/catch.hpp"
#include "support/routes.hpp"
#include "support/samples.hpp"

namespace test {
namespace {

template <class T>
bool obeys_triangle_inequality(const subject<T>& metric, const table& d) {
  const auto slack = [&](double value) {
    const auto rounding =
        static_cast<double>(allowed_error(metric.accuracy, metric.gives_float, value));
    return 3 * rounding + 1e-15;
  };
  for (Eigen::Index a = 0; a < d.rows(); ++a) {
    for (Eigen::Index c = 0; c < d.rows(); ++c) {
      const double detour = (d.row(a).transpose() + d.col(c)).minCoeff();
      if (d(a, c) > detour + slack(d(a, c))) return false;
    }
  }
  return true;
}

template <class T>
fn::metric_properties observed(const subject<T>& metric, table d) {
  // Properties are promised only where the metric is defined.
  if (metric.skips_missing) d = d.array().isNaN().select(0, d);
  return {.symmetric = d == d.transpose(),
          .triangle_inequality = obeys_triangle_inequality(metric, d),
          .zero_on_equal = d.diagonal().isZero(0),
          .never_negative = d.minCoeff() >= 0};
}

TEMPLATE_TEST_CASE("declared properties are the ones that hold", "", float, double) {
  for (const auto& metric : subjects<TestType>()) {
    CAPTURE(metric.name);
    bool always_triangle = true;
    dice_cup cup(11);
    for (const Eigen::Index length : {2, 3, 5, 19, 70}) {
      CAPTURE(length);
      const matrix<TestType> points = ordinary<TestType>(metric, 40, length, cup);
      const auto x = fn::rows(points);
      const table pairs = table::NullaryExpr(
          40, 40, [&](auto i, auto j) { return metric.pair(x.begin()[i], x.begin()[j]); });
      for (const table& distances : {pairs, metric.pairwise(x, x, {})}) {
        const fn::metric_properties seen = observed(metric, distances);
        CHECK(seen.symmetric == metric.properties.symmetric);
        CHECK(seen.zero_on_equal == metric.properties.zero_on_equal);
        CHECK(seen.never_negative == metric.properties.never_negative);
        always_triangle = always_triangle && seen.triangle_inequality;
      }
    }
    CHECK(always_triangle == metric.properties.triangle_inequality);
  }
}

/// A third of the points need the careful path, which must not touch the rest of their tile.
template <class T>
matrix<T> mixed_crowd(const facts& metric, Eigen::Index count, dice_cup& cup) {
  matrix<T> points = ordinary<T>(metric, count, 37, cup, 0.05);
  for (Eigen::Index i = 3; i < count && metric.takes_any_size(); i += 3) {
    points.row(i) = points.row(cup.below(3)) * static_cast<T>(cup.chance(0.5) ? 1 : 1e-14);
    points(i, 5) *= static_cast<T>(1.001);
  }
  return points;
}

TEMPLATE_TEST_CASE("an entry depends on neither the threads nor the other points", "", float,
                   double) {
  for (const auto& metric : subjects<TestType>()) {
    CAPTURE(metric.name);
    dice_cup cup(12);
    const matrix<TestType> y = mixed_crowd<TestType>(metric, 1100, cup);
    const auto x = y.topRows(130);
    const table whole = metric.pairwise(fn::rows(x), fn::rows(y), {});
    CHECK(identical(metric.pairwise(fn::rows(x), fn::rows(y), {.threads = 3}), whole));
    for (const Eigen::Index size : {2, 5, 23, 70}) {
      const Eigen::Index i = cup.below(60);
      const Eigen::Index j = cup.below(1000);
      CHECK(identical(
          metric.pairwise(fn::rows(x.middleRows(i, size)), fn::rows(y.middleRows(j, size)), {}),
          whole.block(i, j, size, size)));
    }
  }
}

}  // namespace
}  // namespace test
