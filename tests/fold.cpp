// A user's own fold, through each hook of the public contract.

#include <algorithm>
#include <array>
#include <cmath>
#include <farness/fold.hpp>
#include <farness/isa.hpp>
#include <farness/pairwise.hpp>
#include <limits>

#include "support/catch.hpp"
#include "support/samples.hpp"

namespace test {
namespace {

using row = Eigen::ArrayXd;

/// Reports the width of the lanes that its steps run on.
struct lanes_seen : fn::fold<lanes_seen> {
  template <class V>
  FARNESS_INLINE static V term(const V& /*a*/, const V& /*b*/) {
    return V::size;
  }
  FARNESS_INLINE static auto combine(const auto& x, const auto& y) { return maximum(x, y); }
};

/// Its term is not 0 between zeros, so padding a point would show.
struct smooth_distance : fn::fold<smooth_distance> {
  double softness = 1;
  FARNESS_INLINE auto term(const auto& a, const auto& b) const {
    return sqrt(square(a - b) + softness);
  }
};

struct closest_coordinate : fn::fold<closest_coordinate> {
  template <class V>
  FARNESS_INLINE static V start(const V& /*zero*/) {
    return std::numeric_limits<double>::infinity();
  }
  FARNESS_INLINE static auto term(const auto& a, const auto& b) { return abs(a - b); }
  FARNESS_INLINE static auto combine(const auto& x, const auto& y) { return minimum(x, y); }
};

struct ratio_of_sums : fn::fold<ratio_of_sums> {
  FARNESS_INLINE static auto term(const auto& a, const auto& b) {
    return std::array{abs(a - b), maximum(abs(a), abs(b))};
  }
  FARNESS_INLINE static auto finish(const auto& sums) { return sums[0] / sums[1]; }
};

/// The mean gap between the exponentials of two points, each less its mean, plus the means' gap.
struct centred : fn::fold<centred> {
  FARNESS_INLINE static auto summarize(const auto& point) {
    return point.sum([](const auto& x) FARNESS_LAMBDA { return x; }) / point.length;
  }
  FARNESS_INLINE static auto prepare(const auto& x, const auto& mean) { return exp(x - mean); }
  FARNESS_INLINE static auto term(const auto& a, const auto& b) { return abs(a - b); }
  FARNESS_INLINE static auto finish(const auto& sum, const auto& pair) {
    return sum / pair.length + (pair.left - pair.right);
  }
};

/// Manhattan, but for the farther half of the pairs, minus the sum of products.
struct two_forms : fn::fold<two_forms> {
  FARNESS_INLINE static auto term(const auto& a, const auto& b) { return abs(a - b); }
  FARNESS_INLINE static auto suspect(const auto& sum, const auto& pair) {
    return sum > 4 * pair.length / 3;
  }
  FARNESS_INLINE static auto careful(const auto& /*sum*/, const auto& pair) {
    return -pair.sum([](const auto& a, const auto& b) FARNESS_LAMBDA { return a * b; });
  }
};

template <class Fold>
void check_fold(const Fold& fold, double (*formula)(const row&, const row&)) {
  dice_cup cup(60);
  for (const Eigen::Index length : {1, 5, 11, 67, 1100}) {
    CAPTURE(length);
    const table x = table::NullaryExpr(37, length, [&] { return cup.between(-2, 2); });
    const table expected =
        table::NullaryExpr(37, 37, [&](auto i, auto j) { return formula(x.row(i), x.row(j)); });
    const table pairs =
        table::NullaryExpr(37, 37, [&](auto i, auto j) { return fold(x.row(i), x.row(j)); });
    CHECK((pairs - expected).cwiseAbs().maxCoeff() < 1e-10);
    CHECK((fn::pairwise(fn::rows(x), fold) - expected).cwiseAbs().maxCoeff() < 1e-10);
  }
}

TEST_CASE("a user's fold runs on the widest lanes") {
  double expected = 2;
  if (fn::active_isa() == "avx2") expected = 4;
  if (fn::active_isa() == "avx512") expected = 8;
#if defined(FARNESS_PORTABLE) || !(defined(__x86_64__) || defined(__aarch64__))
  expected = 1;
#endif
  const table x = table::Zero(3, 40);
  CHECK(lanes_seen{}(x.row(0), x.row(1)) == expected);
  CHECK(fn::pairwise(fn::rows(x), lanes_seen{})(0, 1) == expected);
  CHECK(fn::pairwise(fn::rows(x), fn::declare(lanes_seen{}, fn::semimetric))(0, 1) == expected);
}

TEST_CASE("a fold may have parameters, and sees no padding") {
  smooth_distance metric;
  metric.softness = 4;
  check_fold(metric,
             [](const row& a, const row& b) { return ((a - b).square() + 4).sqrt().sum(); });
}

TEST_CASE("a fold may start and combine in its own way") {
  check_fold(closest_coordinate{},
             [](const row& a, const row& b) { return (a - b).abs().minCoeff(); });
}

TEST_CASE("a fold may keep several totals") {
  check_fold(ratio_of_sums{}, [](const row& a, const row& b) {
    return (a - b).abs().sum() / a.abs().max(b.abs()).sum();
  });
}

TEST_CASE("a fold may summarize and prepare each point") {
  check_fold(centred{}, [](const row& a, const row& b) {
    return ((a - a.mean()).exp() - (b - b.mean()).exp()).abs().mean() + a.mean() - b.mean();
  });
}

TEST_CASE("only suspect pairs take the careful form") {
  check_fold(two_forms{}, [](const row& a, const row& b) {
    const double sum = (a - b).abs().sum();
    const Eigen::Index threshold = 4 * a.size() / 3;
    return sum > static_cast<double>(threshold) ? -(a * b).sum() : sum;
  });
}

}  // namespace
}  // namespace test
