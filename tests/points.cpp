// The kinds of point and point set, all through one metric.

#include <array>
#include <cstdint>
#include <deque>
#include <farness/metrics/euclidean.hpp>
#include <farness/metrics/hamming.hpp>
#include <farness/metrics/haversine.hpp>
#include <farness/metrics/jaccard.hpp>
#include <farness/pairwise.hpp>
#include <list>
#include <ranges>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "support/catch.hpp"

namespace {

constexpr fn::euclidean euclidean;
using row_major = fn::distance_matrix<double>;

TEST_CASE("a point is any sequence of numbers") {
  const std::vector<double> origin{0, 0};
  const double c_array[]{3, 4};
  CHECK(euclidean(origin, c_array) == 5);
  CHECK(euclidean(origin, std::array{3, 4}) == 5);
  CHECK(euclidean(origin, std::span(c_array)) == 5);
  CHECK(euclidean(origin, std::list{3.0, 4.0}) == 5);
  CHECK(euclidean(origin, std::deque{3.0, 4.0}) == 5);
  CHECK(euclidean(origin, std::views::iota(3, 5)) == 5);
  CHECK(euclidean(origin, std::vector{true, false}) == 1);
  CHECK(euclidean(7, 4.5) == 2.5);
  CHECK(euclidean(2U, 5U) == 3);
  CHECK(euclidean(UINT64_MAX, UINT64_MAX - 1) == 1);
  CHECK(euclidean(std::list<double>(900, 1), std::vector<double>(900)) == 30);
}

TEST_CASE("a point is any Eigen vector, row, column, block, map or expression") {
  const Eigen::MatrixXd m{{1, 2}, {4, 6}};
  const Eigen::Vector2d origin(0, 0);
  CHECK(euclidean(m.row(0), m.row(1)) == 5);
  CHECK(euclidean(m.transpose().col(0), m.row(1)) == 5);
  CHECK(euclidean(m.block(0, 0, 1, 2), m.block(1, 0, 1, 2)) == 5);
  CHECK(euclidean(m.col(0), Eigen::Array2d(4, 8)) == 5);
  CHECK(euclidean(Eigen::Map<const Eigen::VectorXd>(m.data(), 2), m.col(0)) == 0);
  CHECK(euclidean(m.row(1) - m.row(0), origin) == 5);
  CHECK(euclidean(m * Eigen::Vector2d(1, 0), m.col(0).reverse().reverse()) == 0);
  CHECK(euclidean(m.reshaped()(Eigen::seqN(0, 2, 2)), m.row(1)) == 5);
  CHECK(euclidean(m.diagonal(), std::array{4, 2}) == 5);
  CHECK_MENTIONS(ERROR_OF(euclidean(m, m)), "a point is a 2 x 2 matrix");
}

TEST_CASE("the result is float, double or long double, as the points are") {
  const auto result_is = []<class R, class A, class B>(R, A, B) {
    return std::is_same_v<fn::distance_t<fn::euclidean, std::vector<A>, std::vector<B>>, R>;
  };
  CHECK(result_is(0.0F, 0.0F, 0.0F));
  CHECK(result_is(0.0, 0.0F, 0.0));
  CHECK(result_is(0.0, 0.0F, std::int8_t{}));
  CHECK(result_is(0.0, 0, 0));
  CHECK(result_is(0.0L, 0.0F, 0.0L));
  STATIC_REQUIRE(std::is_same_v<fn::distance_t<fn::hamming, std::string>, std::uint32_t>);
  STATIC_REQUIRE(std::is_same_v<fn::distance_t<fn::jaccard, std::vector<float>>, double>);

  const long double hair = std::numeric_limits<long double>::epsilon();
  const std::vector<std::vector<long double>> close{std::vector(9, 1 + hair), std::vector(9, 1.0L)};
  CHECK(euclidean(close[0], close[1]) == 3 * hair);
  CHECK(fn::pairwise(close, euclidean)(0, 1) == 3 * hair);
}

TEST_CASE("metric_for says which points a callable takes") {
  using numbers = std::vector<double>;
  const auto lambda = [](int a, int b) { return a - b; };
  STATIC_REQUIRE(fn::metric_for<fn::euclidean, numbers, Eigen::Vector3f>);
  STATIC_REQUIRE(fn::metric_for<decltype(lambda), int>);
  STATIC_REQUIRE_FALSE(fn::metric_for<decltype(lambda), numbers>);
  STATIC_REQUIRE_FALSE(fn::metric_for<fn::euclidean, std::set<double>>);
  STATIC_REQUIRE_FALSE(fn::metric_for<fn::euclidean, std::string>);
  STATIC_REQUIRE_FALSE(fn::metric_for<fn::euclidean, fn::lat_lon>);
  STATIC_REQUIRE_FALSE(fn::metric_for<fn::haversine, numbers>);
  STATIC_REQUIRE_FALSE(fn::metric_for<fn::jaccard, std::string>);
  STATIC_REQUIRE_FALSE(fn::metric_for<fn::jaccard, std::set<int>, numbers>);
}

TEST_CASE("views are random-access ranges that copy nothing") {
  const Eigen::MatrixXd m{{1, 2, 3}, {4, 5, 6}};
  STATIC_REQUIRE(std::ranges::random_access_range<decltype(fn::rows(m))>);
  STATIC_REQUIRE(std::ranges::view<decltype(fn::cols(m))>);
  STATIC_REQUIRE(std::ranges::borrowed_range<decltype(fn::rows(m)[0])>);
  CHECK(fn::rows(m).size() == 2);
  CHECK(&fn::rows(m)[1][2] == &m(1, 2));
  CHECK(fn::cols(m)[2].data() == &m(0, 2));
  CHECK(fn::rows(m.transpose())[2].data() == &m(0, 2));
  CHECK(std::ranges::equal(*(fn::rows(m).end() - 1), std::array{4, 5, 6}));
}

TEST_CASE("a set of points is any random-access range") {
  const row_major by_row{{1, 2}, {4, 6}, {1, 3}};
  const Eigen::MatrixXd by_column = by_row;
  const Eigen::MatrixXd transposed = by_row.transpose();
  const double padded[]{1, 2, -1, 4, 6, -1, 1, 3};
  const row_major expected = fn::pairwise(fn::rows(by_row), euclidean);
  REQUIRE(expected(0, 1) == 5);
  const auto check = [&](const auto& x) { CHECK(fn::pairwise(x, euclidean) == expected); };

  check(fn::rows(by_column));
  check(fn::cols(transposed));
  check(fn::rows(Eigen::Map<const row_major, 0, Eigen::OuterStride<3>>(padded, 3, 2)));
  check(fn::rows(padded, 3, 2, 3));
  check(std::vector<std::vector<int>>{{1, 2}, {4, 6}, {1, 3}});
  check(std::deque<Eigen::Vector2d>{{1, 2}, {4, 6}, {1, 3}});
  check(std::views::iota(0, 3) |
        std::views::transform([&](int i) { return std::vector{by_row(i, 0), by_row(i, 1)}; }));
  CHECK(fn::pairwise(std::vector{1.0, 4.0}, euclidean)(0, 1) == 3);
}

TEST_CASE("a member of each struct can be the point") {
  struct dealer {
    std::string name;
    fn::lat_lon place;
  };
  const std::vector<dealer> dealers{{"city", {12.9755, 77.6067}}, {"airport", {13.1986, 77.7066}}};
  const auto places = dealers | std::views::transform(&dealer::place);
  CHECK_NEAR(fn::pairwise(places, fn::haversine{})(0, 1), 27.064471, 1e-6);
}

TEST_CASE("a reading takes over a temporary") {
  const auto set = fn::as_set(std::vector{1, 2, 2});
  const auto bits = fn::bits(std::vector<std::uint8_t>{3});
  CHECK(fn::jaccard{}(set, std::set{2}) == 0.5);
  CHECK(fn::hamming{}(bits, std::uint8_t{1}) == 1);
}

TEST_CASE("a buffer that cannot be is refused") {
  const double one = 0;
  const double* none = nullptr;
  CHECK(ERROR_OF(fn::rows(&one, 2, 3, 2)) == "rows: the stride 2 is less than the dimension 3");
  CHECK(ERROR_OF(fn::rows(none, 2, 3)) == "rows: the pointer is null");
  CHECK(fn::rows(none, 0, 3).empty());
  CHECK_MENTIONS(LENGTH_ERROR_OF(fn::rows(&one, SIZE_MAX / 2, 3)), "more than memory can address");
}

}  // namespace
