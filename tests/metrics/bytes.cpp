// The integer kernels for 8-bit points, at the ends of their range.

#include <cstdint>
#include <farness/farness.hpp>
#include <limits>
#include <random>

#include "support/catch.hpp"

namespace {

TEMPLATE_TEST_CASE("sums over bytes are exact, up to and past the longest that fits 32 bits", "",
                   std::uint8_t, std::int8_t) {
  using limits = std::numeric_limits<TestType>;
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  for (const Eigen::Index length : {1, 31, 32, 33, 63, 64, 71, 200, 32767, 32768, 32769, 70001}) {
    CAPTURE(length);
    fn::distance_matrix<TestType> x(5, length);
    x.row(0).setConstant(limits::lowest());
    x.row(1).setConstant(limits::max());
    for (const Eigen::Index i : {2, 3}) {
      for (TestType& byte : x.row(i)) byte = static_cast<TestType>(random());
    }
    x.row(4) = x.row(1);
    --x(4, length - 1);
    const Eigen::MatrixX<long double> wide = x.template cast<long double>();

    const auto check = [&](const auto& metric, long double tolerance, const auto& formula) {
      CAPTURE(metric.name);
      const auto matrix = fn::pairwise(fn::rows(x), fn::rows(x), metric);
      for (Eigen::Index n = 0; n < matrix.size(); ++n) {
        const long double expected = formula(wide.row(n / 5), wide.row(n % 5));
        if (std::isnan(expected)) continue;
        const long double allowed = tolerance * (std::sqrt(std::abs(expected)) + 1e-6L);
        CHECK_NEAR(matrix(n), expected, allowed);
        CHECK_NEAR(metric(x.row(n / 5), x.row(n % 5)), expected, allowed);
      }
    };
    check(fn::squared_euclidean{}, 0, [](auto a, auto b) { return (a - b).squaredNorm(); });
    check(fn::manhattan{}, 0, [](auto a, auto b) { return (a - b).cwiseAbs().sum(); });
    check(fn::chebyshev{}, 0, [](auto a, auto b) { return (a - b).cwiseAbs().maxCoeff(); });
    check(fn::negative_dot{}, 0, [](auto a, auto b) { return -a.dot(b); });
    check(fn::cosine{}, 1e-12L,
          [](auto a, auto b) { return (a / a.norm() - b / b.norm()).squaredNorm() / 2; });
  }
}

}  // namespace
