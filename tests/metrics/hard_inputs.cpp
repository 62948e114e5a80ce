// Kinds of input on which distance libraries have gone wrong. Each kind is tried on every metric
// and route, at several lengths, and its best known instance against a literal value.

#include <cmath>
#include <cstdint>
#include <limits>

#include "support/catch.hpp"
#include "support/routes.hpp"
#include "support/samples.hpp"

namespace test {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

template <class T>
void check_value(const std::string& name, const matrix<T>& a, const matrix<T>& b, double expected) {
  CAPTURE(name, expected);
  const auto& metric = subject_named<T>(name);
  for (const double found : on_every_route(metric, a, b)) {
    if (std::isinf(expected)) {
      CHECK(found == expected);
    } else {
      CHECK_NEAR(found, expected, allowed_error(metric.accuracy, metric.gives_float, expected));
    }
  }
}

/// Every metric on a and b, as they are and spread among zeros so that they fill registers.
template <class T>
void check_kind(const matrix<T>& a, const matrix<T>& b) {
  for (const auto& metric : subjects<T>()) {
    const bool negative = a.minCoeff() < 0 || b.minCoeff() < 0;
    if (!metric.takes_any_size() || (negative && metric.takes == domain::histograms)) continue;
    for (const Eigen::Index gap : {1, 5, 29}) {
      if (gap > 1 && a.cols() > 100) break;
      matrix<T> both = matrix<T>::Zero(2, a.cols() * gap);
      for (Eigen::Index k = 0; k < a.cols(); ++k) both.col(k * gap + gap - 1) << a(k), b(k);
      check_every_route(metric, both, both);
    }
  }
}

template <class T>
void check_case(const std::string& name, const matrix<T>& a, const matrix<T>& b, double expected) {
  check_value(name, a, b, expected);
  check_kind(a, b);
}

TEST_CASE("close points far from the origin do not cancel") {
  check_case("euclidean", row_of<float>({8192, 1}), row_of<float>({8192, 2}), 1);
}

TEMPLATE_TEST_CASE("a point is at exactly 0 from its copy", "", float, double) {
  using T = TestType;
  for (const auto& metric : subjects<T>()) {
    if (!metric.properties.zero_on_equal) continue;
    CAPTURE(metric.name);
    dice_cup cup(20);
    std::vector<matrix<T>> points{ordinary<T>(metric, 1, 131, cup), ordinary<T>(metric, 1, 8, cup)};
    if (metric.takes_any_size()) {
      points.push_back(row_of({T{101} / 10, T{303} / 10, T{404} / 10}));
      points.push_back(matrix<T>::Constant(1, 9, T{1} / 9));
    }
    for (const matrix<T>& point : points) {
      const twin::point wide(point.data(), point.data() + point.size());
      if (std::isnan(metric.formula(wide, wide))) continue;
      for (const double found : on_every_route(metric, point, point)) {
        CHECK(found == 0);
        CHECK_FALSE(std::signbit(found));
      }
    }
  }
}

TEMPLATE_TEST_CASE("cosine never leaves [0, 2]", "", float, double) {
  using T = TestType;
  const auto& metric = subject_named<T>("cosine");
  check_case<T>("cosine", row_of<T>({1, 1, 1}), row_of<T>({2, 2, 2}), 0);
  check_case<T>("cosine", matrix<T>::Constant(1, 8, T{3} / 10), matrix<T>::Constant(1, 8, -3), 2);
  dice_cup cup(21);
  for (Eigen::Index length = 1; length < 40; ++length) {
    const matrix<T> a = ordinary<T>(metric, 1, length, cup);
    for (const double found : on_every_route<T, T>(metric, a, a * -7)) CHECK(found <= 2);
    for (const double found : on_every_route<T, T>(metric, a, a * 7)) CHECK(found >= 0);
  }
}

TEST_CASE("small terms are not lost after a large one") {
  for (const Eigen::Index ones : {64, 1000, 20000}) {
    matrix<float> a = matrix<float>::Ones(1, ones + 1);
    a(0) = 4096;
    check_case<float>("euclidean", a, matrix<float>::Zero(1, ones + 1),
                      std::sqrt(0x1p24 + static_cast<double>(ones)));
    a(0) = 0x1p24;
    check_case<float>("manhattan", a, matrix<float>::Zero(1, ones + 1),
                      0x1p24 + static_cast<double>(ones));
  }
}

TEST_CASE("nearly equal distributions are neither NaN nor 0 apart") {
  const auto p = row_of({0.25, 0.75});
  const auto q = row_of({0.25 + 0x1p-27, 0.75 - 0x1p-27});
  // To second order, KL is half of chi-squared and Bhattacharyya an eighth.
  constexpr double chi_squared = 0x1p-54 * 16 / 3;
  check_value("kl_divergence", p, q, chi_squared / 2);
  check_value("jensen_shannon", p, q, 6.08337e-9);
  check_case("bhattacharyya", p, q, chi_squared / 8);
}

TEST_CASE("antipodes are half a turn apart") {
  check_value("haversine", row_of<double>({8, 0}), row_of<double>({-8, 180}), 20015.086796020573);
  check_value("haversine", row_of<double>({90, 3}), row_of<double>({-90, 77}), 20015.086796020573);
}

TEST_CASE("one place under two names is at exactly 0") {
  const auto& metric = subject_named<double>("haversine");
  for (const auto& [a, b] : {std::pair{row_of<double>({90, 3}), row_of<double>({90, -120})},
                             {row_of<double>({10, 180}), row_of<double>({10, -180})},
                             {row_of<double>({10, 20}), row_of<double>({10, 20 + 360e9})}}) {
    for (const double found : on_every_route(metric, a, b)) CHECK(found == 0);
  }
}

TEMPLATE_TEST_CASE("squares may overflow or underflow", "[extreme]", float, double) {
  using T = TestType;
  const T huge = std::ldexp(T{1}, std::numeric_limits<T>::max_exponent / 2 + 6);
  const T tiny = 1 / huge / 1024;
  check_case<T>("euclidean", row_of<T>({3, 4}) * huge, row_of<T>({0, 0}), 5 * huge);
  check_case<T>("euclidean", row_of<T>({3, 4}) * tiny, row_of<T>({0, 0}), 5 * tiny);
  check_case<T>("cosine", row_of<T>({3, 4}) * tiny, row_of<T>({4, 3}), 0.04);
  check_case<T>("cosine", row_of<T>({3, 4}) * huge, row_of<T>({4, 3}), 0.04);
}

TEMPLATE_TEST_CASE("one point may span the whole range", "[extreme]", float, double) {
  using T = TestType;
  constexpr T most = std::numeric_limits<T>::max();
  constexpr T least = std::numeric_limits<T>::denorm_min();
  check_case<T>("canberra", row_of<T>({most, least, most}), row_of<T>({-most, 3 * least, most}),
                1.5);
  check_kind<T>(row_of<T>({most, least, 0}), row_of<T>({0, least, most}));
  check_kind<T>(row_of<T>({most, most, least}), row_of<T>({least, most, most}));
  check_kind<T>(row_of<T>({most, least}), row_of<T>({most, 0}));
}

TEST_CASE("a large p neither overflows nor underflows") {
  const auto origin = row_of<float>({0, 0});
  check_case("minkowski 40", row_of<float>({30, 40}), origin, 40.00001);
  check_case("minkowski 40", row_of<float>({1.0F / 32, 1.0F / 32}), origin, 0.03179624);
}

TEST_CASE("unsigned differences do not wrap") {
  const auto a = row_of<std::uint8_t>({10, 200});
  const auto b = row_of<std::uint8_t>({13, 196});
  check_value("euclidean", a, b, 5);
  check_value("manhattan", a, b, 7);
  check_case("chebyshev", a, b, 4);
}

template <class T>
void check_narrow_sum(T high, T low) {
  check_case<T>("euclidean", matrix<T>::Constant(1, 40'000, high),
                matrix<T>::Constant(1, 40'000, low), 51'000);
}

TEST_CASE("sums of narrow integers do not overflow", "[slow]") {
  check_narrow_sum<std::uint8_t>(255, 0);
  check_narrow_sum<std::int8_t>(127, -128);
}

TEST_CASE("64-bit integers that differ by 1 are 1 apart") {
  using limits = std::numeric_limits<std::int64_t>;
  for (const std::int64_t large : {limits::max() - 1, limits::min(), std::int64_t{1} << 53}) {
    check_case("euclidean", row_of<std::int64_t>({large, 5}), row_of<std::int64_t>({large + 1, 5}),
               1);
  }
  check_case("manhattan", row_of({limits::max()}), row_of({limits::min()}), 0x1p64);
}

TEMPLATE_TEST_CASE("a bin that only p has makes KL infinite", "[extreme]", float, double) {
  using T = TestType;
  const T rare = static_cast<T>(1e-6);
  check_case<T>("kl_divergence", row_of<T>({rare, 1 - rare}), row_of<T>({0, 1}), infinity);
  check_case<T>("bhattacharyya", row_of<T>({1, 0}), row_of<T>({0, 1}), infinity);
}

/// Puts `odd` at each position of one point in turn, and checks that point's pairs and the rest.
template <class T>
void check_contained(T odd, bool (*is_right)(double)) {
  for (const auto& metric : subjects<T>()) {
    if (!metric.takes_any_size() && metric.takes != domain::places) continue;
    if (metric.skips_missing) continue;
    if (odd < 0 && metric.takes == domain::histograms) continue;
    dice_cup cup(22);
    for (const Eigen::Index length : {3, 12, 37}) {
      const matrix<T> clean = ordinary<T>(metric, 20, length, cup, 0.2);
      const auto others = fn::rows(clean);
      const table before = metric.pairwise(others, others, {});
      // An infinite latitude is an error.
      for (Eigen::Index k = metric.takes == domain::places && std::isinf(odd) ? 1 : 0;
           k < clean.cols(); ++k) {
        if (metric.name.starts_with("weighted ") &&
            twin::weight(static_cast<std::size_t>(k)) == 0) {
          continue;
        }
        CAPTURE(metric.name, length, k);
        const Eigen::Index i = k % 20;
        matrix<T> spoilt = clean;
        spoilt(i, k) = odd;
        const auto x = fn::rows(spoilt);
        table after = metric.pairwise(x, x, {});
        CHECK(after.row(i).unaryExpr(is_right).all());
        CHECK(after.col(i).unaryExpr(is_right).all());
        after.row(i) = before.row(i);
        after.col(i) = before.col(i);
        CHECK(identical(after, before));
        CHECK(is_right(metric.pair(x.begin()[i], others[0])));
        CHECK(is_right(metric.pair(others[0], x.begin()[i])));
      }
    }
  }
}

TEMPLATE_TEST_CASE("NaN reaches its own pairs and no others", "[extreme]", float, double) {
  constexpr TestType nan = std::numeric_limits<TestType>::quiet_NaN();
  for (const TestType odd : {nan, -nan}) {
    check_contained(odd, [](double found) { return std::isnan(found); });
  }
}

TEMPLATE_TEST_CASE("infinity never gives a finite distance", "[extreme]", float, double) {
  constexpr TestType inf = std::numeric_limits<TestType>::infinity();
  for (const TestType odd : {inf, -inf}) {
    check_contained(odd, [](double found) { return std::isnan(found) || found == infinity; });
  }
}

}  // namespace
}  // namespace test
