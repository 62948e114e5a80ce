// The adaptors on the metrics that the accuracy tests do not wrap, and the errors of every
// parameter.

#include <cmath>
#include <farness/farness.hpp>
#include <limits>
#include <vector>

#include "support/catch.hpp"

namespace test {
namespace {

using cells = std::vector<double>;
constexpr double gap = std::numeric_limits<double>::quiet_NaN();

TEST_CASE("a whole weight is as good as repeating its column") {
  const cells weights{2, 0, 1, 3};
  const auto check = [&](const auto& metric, const cells& a, const cells& b) {
    CAPTURE(metric.name);
    const auto repeated = [](const cells& x) { return cells{x[0], x[0], x[2], x[3], x[3], x[3]}; };
    CHECK_NEAR(fn::weighted(metric, weights)(a, b), metric(repeated(a), repeated(b)), 1e-13);
  };
  const cells a{1, 9, 0.5, 3};
  const cells b{2, gap, 4, 3};
  check(fn::minkowski{2.5}, a, b);
  check(fn::canberra{}, a, b);
  check(fn::bray_curtis{}, a, b);
  check(fn::negative_dot{}, a, b);
  check(fn::kl_divergence{}, a, b);
  check(fn::hamming_fraction{}, a, b);
  check(fn::yule{}, {1, 1, 0, 1}, {0, 1, 1, 1});
  check(fn::jaccard{}, {1, 1, 0, 1}, {0, 1, 1, 1});
}

TEST_CASE("weights hold at the ends of their range") {
  const fn::weighted metric(fn::euclidean{}, {1e30, 1e-30});
  CHECK_NEAR(metric(std::vector{3e30F, 0.0F}, std::vector{3e30F, 2e-10F}), 2e-25, 1e-30);
  CHECK_NEAR(metric(cells{1e200, 0}, cells{0, 0}), 1e215, 1e203);
  CHECK_NEAR(metric(cells{0, 1e-200}, cells{0, 0}), 1e-215, 1e-227);
}

TEST_CASE("a weight or a scale may bring floats back into range") {
  const auto check = [](const auto& metric, float a, float b, double expected) {
    CHECK_NEAR(metric(std::vector{a, 0.0F}, std::vector{b, 0.0F}), expected, 1e-6 * expected);
  };
  check(fn::weighted(fn::manhattan{}, {0x1p-20, 1.0}), 3e38F, -3e38F, 6e38 * 0x1p-20);
  check(fn::weighted(fn::squared_euclidean{}, {0x1p30, 1.0}), 1e-23F, 0, 1e-46 * 0x1p30);
  check(fn::standardized_euclidean::from_variances({1e12, 1.0}), 3e38F, -3e38F, 6e32);
  check(fn::standardized_euclidean::from_variances({1e-80, 1.0}), 1e-30F, 0, 1e10);
}

TEST_CASE("missing values are skipped, and sums scaled up to the full length") {
  const cells a{3, gap, gap, 6};
  const cells b{1, gap, 4, 5};
  // The example in the documentation of scikit-learn's nan_euclidean_distances.
  CHECK_NEAR(fn::skip_missing(fn::euclidean{})(a, b), std::sqrt(10.0), 1e-15);
  CHECK_NEAR(fn::skip_missing(fn::canberra{})(a, b), 2 * (0.5 + 1.0 / 11), 1e-15);
  CHECK_NEAR(fn::skip_missing(fn::correlation{})(a, b), 0, 1e-15);
  CHECK_NEAR(fn::skip_missing(fn::total_variation{})(a, b), 1.0 / 6, 1e-15);
  CHECK(fn::skip_missing(fn::hamming_fraction{})(a, cells{3, 1, 1, 7}) == 0.5);
  CHECK(fn::skip_missing(fn::jaccard{})(cells{1, gap, 1}, cells{1, 1, 0}) == 0.5);
  CHECK(std::isnan(fn::skip_missing(fn::euclidean{})(cells{1, gap}, cells{gap, 1})));
  // The weights present are 2 of 10.
  CHECK_NEAR(fn::weighted(fn::skip_missing(fn::euclidean{}), {1, 4, 4, 1})(a, b), 5, 1e-15);
}

TEST_CASE("a pseudocount keeps KL finite, and serves every metric on distributions") {
  const std::vector counts{3, 1};
  const std::vector none{0, 2};
  CHECK(std::isinf(fn::smoothed(fn::kl_divergence{}, 0)(counts, none)));
  CHECK(fn::smoothed(fn::kl_divergence{}, 1)(counts, none) ==
        fn::kl_divergence{}(cells{4, 2}, cells{1, 3}));
  const std::vector both{counts, none};
  CHECK_NEAR(fn::pairwise(both, fn::smoothed(fn::wasserstein{}, 1))(0, 1), 4.0 / 6 - 0.25, 1e-15);
  CHECK_MENTIONS(ERROR_OF(fn::smoothed(fn::kl_divergence{}, 1)(cells{-0.5}, cells{1})),
                 "cannot be negative");
}

TEST_CASE("a bad weight or scale is refused, and its column named") {
  for (const double bad : {-1.0, gap, 1e31, 1e-31, std::numeric_limits<double>::infinity()}) {
    CHECK_MENTIONS(ERROR_OF(fn::weighted(fn::euclidean{}, {1, 1, bad})),
                   "euclidean: the weight of column 2 is");
    CHECK_MENTIONS(ERROR_OF(fn::smoothed(fn::hellinger{}, bad)), "hellinger: the pseudocount is");
    CHECK_MENTIONS(ERROR_OF(fn::tversky(1, bad)), "tversky: beta is");
  }
  CHECK_MENTIONS(ERROR_OF(fn::weighted(fn::euclidean{}, {0, 0})), "no column has a weight above 0");
  CHECK_MENTIONS(ERROR_OF(fn::weighted(fn::euclidean{}, {1, 1})(cells{1}, cells{1})),
                 "the metric is for length 2");
  CHECK_MENTIONS(ERROR_OF(fn::weighted(fn::kl_divergence{}, {1})(cells{-1}, cells{1})),
                 "cannot be negative");
  CHECK_MENTIONS(ERROR_OF(fn::weighted(fn::jaccard{}, {1})(cells{3}, cells{1})),
                 "a flag is 0 or 1");
  CHECK_MENTIONS(ERROR_OF(fn::weighted(fn::jaccard{}, {1})(cells{gap}, cells{1})),
                 "has NaN at position 0");

  using sample = std::vector<cells>;
  using standardized = fn::standardized_euclidean;
  CHECK_MENTIONS(ERROR_OF(standardized::fit(sample{{1, 0.1}, {2, 0.1}, {4, 0.1}})),
                 "column 1 is constant");
  CHECK_MENTIONS(ERROR_OF(standardized::fit(sample{{1, 2}, {gap, 3}})),
                 "point 1 has nan in column 0");
  CHECK_MENTIONS(ERROR_OF(standardized::fit(sample{{1, 2}, {3}})), "point 1 has length 1");
  CHECK_MENTIONS(ERROR_OF(standardized::from_variances({1, -2})), "column 1 has a variance of -2");
}

TEST_CASE("standardizing is blind to units and offsets") {
  const std::vector<cells> sample{{1e15 + 1, 1e-200}, {1e15 + 2, 3e-200}, {1e15 + 3, 5e-200}};
  CHECK_NEAR(fn::standardized_euclidean::fit(sample)(sample[0], sample[2]), std::sqrt(8.0), 1e-14);
}

}  // namespace
}  // namespace test
