// Lines of pairs on the layouts that have kernels of their own. Each value must be, to the last
// bit, what its pair gives alone.

#include <bitset>
#include <cstdint>
#include <farness/farness.hpp>
#include <vector>

#include "support/catch.hpp"
#include "support/samples.hpp"
#include "support/subject.hpp"

namespace test {
namespace {

template <class X, class Metric>
void check_lines(const X& one, const X& x, const X& y, const Metric& metric) {
  CAPTURE(metric.name, y.size());
  const auto in_row = fn::pairwise(one, y, metric);
  const auto in_column = fn::pairwise(y, one, metric);
  const auto diagonal = fn::paired(x, y, metric);
  for (std::size_t i = 0; i < y.size(); ++i) {
    const auto at = static_cast<Eigen::Index>(i);
    REQUIRE(in_row(at) == metric(one[0], y[i]));
    REQUIRE(in_column(at) == metric(y[i], one[0]));
    REQUIRE(diagonal(at) == metric(x[i], y[i]));
  }
}

/// The last point of y is a copy of the first of x, which takes it off the common path.
template <class Matrix, class Check>
void with_two_sets(Eigen::Index count, Eigen::Index length, double low, const Check& check) {
  CAPTURE(length);
  dice_cup cup(static_cast<std::uint64_t>(count * length));
  const auto next = [&] { return static_cast<Matrix::Scalar>(cup.between(low, low + 255)); };
  const Matrix x = Matrix::NullaryExpr(count, length, next);
  Matrix y = Matrix::NullaryExpr(count, length, next);
  if (count > 100) y.row(count - 1) = x.row(0);
  check(fn::rows(x.topRows(1)), fn::rows(x), fn::rows(y));
}

TEST_CASE("rows of a column-major matrix give in a line what they give alone") {
  for (const Eigen::Index length : {1, 7, 8, 13, 16, 37, 70, 515, 1024, 1030, 1040, 2100}) {
    const fn::weighted weighted(fn::manhattan{}, Eigen::ArrayXd::LinSpaced(length, 1, 3));
    for (const Eigen::Index count : {15, 16, 21, 71, 301}) {
      with_two_sets<Eigen::MatrixXf>(count, length, -100, [&](const auto&... sets) {
        check_lines(sets..., fn::cosine{});
        check_lines(sets..., fn::lorentzian{});
        check_lines(sets..., weighted);
      });
      with_two_sets<Eigen::MatrixXd>(
          count, length, -100, [](const auto&... sets) { check_lines(sets..., fn::euclidean{}); });
    }
  }
}

TEST_CASE("paired checks the rows of column-major matrices") {
  const Eigen::MatrixXd x = Eigen::MatrixXd::Ones(40, 9);
  CHECK_MENTIONS(ERROR_OF(fn::paired(fn::rows(x), fn::rows(x.leftCols(8)), fn::euclidean{})),
                 "point 0 has length 9, but point 0 of the second set has length 8");
}

TEST_CASE("bytes and text give in a line what they give alone") {
  for (const Eigen::Index length : {5, 31, 32, 33, 64, 71, 300}) {
    with_two_sets<fn::distance_matrix<std::int8_t>>(101, length, -128, [](const auto&... sets) {
      check_lines(sets..., fn::cosine{});
      check_lines(sets..., fn::chebyshev{});
    });
    with_two_sets<fn::distance_matrix<char>>(101, length, -128, [](auto one, auto x, auto y) {
      check_lines(one, x, y, fn::hamming{});
      std::uint32_t differing = 0;
      for (std::size_t k = 0; k < x.dimension(); ++k) differing += x[1][k] != y[1][k] ? 1U : 0U;
      CHECK(fn::hamming{}(x[1], y[1]) == differing);
    });
  }
}

TEST_CASE("rows of bits give in a line what they give alone") {
  constexpr std::size_t count = 77;
  dice_cup cup(1);
  std::vector<std::uint8_t> bytes(2 * count * 256);
  for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(cup.word());
  for (const std::size_t bits : {8U, 64U, 72U, 192U, 256U, 261U, 264U, 512U, 840U, 2048U}) {
    CAPTURE(bits);
    const auto from = [&](std::size_t first, std::size_t rows) {
      return fn::bit_rows(bytes.data() + first, rows, bits);
    };
    check_lines(from(3, 1), from(1, count), from(count * 256, count), fn::hamming{});
    check_lines(from(3, 1), from(1, count), from(count * 256, count), fn::yule{});
  }

  std::vector<std::uint64_t> hashes(count);
  for (std::uint64_t& hash : hashes) hash = cup.word();
  check_lines({hashes[5]}, {hashes.rbegin(), hashes.rend()}, hashes, fn::hamming{});
  std::vector<std::bitset<320>> sets;
  sets.reserve(count);
  for (const std::uint64_t hash : hashes) sets.push_back(std::bitset<320>(hash) << hash % 257);
  check_lines({sets[5]}, {sets.rbegin(), sets.rend()}, sets, fn::jaccard{});
}

TEST_CASE("a pair's own pass finds a negative number wherever it is") {
  for (const std::size_t length : {3U, 9U, 16U, 70U, 2100U}) {
    const std::vector<float> ones(length, 1);
    for (std::size_t k = 0; k < length; k += k < 70 ? 1 : 29) {
      std::vector<float> bad = ones;
      bad[k] = -0x1p-140F;
      bad[(k + 1) % length] = std::nanf("");
      const std::string place = " at coordinate " + std::to_string(k) + ";";
      CHECK_MENTIONS(ERROR_OF(fn::weighted_jaccard{}(bad, ones)), place);
      CHECK_MENTIONS(ERROR_OF(fn::kl_divergence{}(ones, bad)), place);
      CHECK_MENTIONS(ERROR_OF(fn::wasserstein{}(ones, bad)), place);
    }
  }
}

TEMPLATE_TEST_CASE("a line names its negative number, and leaves the output alone", "", float,
                   double) {
  const auto check = [](const auto& metric, Eigen::Index length, Eigen::Index i) {
    CAPTURE(metric.name, length, i);
    const matrix<TestType> good = matrix<TestType>::Ones(301, length);
    matrix<TestType> bad = good;
    const Eigen::Index k = (length - 1 + i) % length;
    bad(i, k) = -1;
    const std::string point = "point " + std::to_string(i);
    const std::string what = " has -1 at coordinate " + std::to_string(k) + ";";
    const auto one = fn::rows(good.topRows(1));
    Eigen::VectorX<TestType> out = Eigen::VectorX<TestType>::Constant(301, 7);
    CHECK_MENTIONS(ERROR_OF(fn::pairwise_into(out, fn::rows(bad), one, metric)), point + what);
    CHECK((out.array() == 7).all());
    const std::string in_second = point + " of the second set" + what;
    CHECK_MENTIONS(ERROR_OF(fn::pairwise(one, fn::rows(bad), metric)), in_second);
    CHECK_MENTIONS(ERROR_OF(fn::paired(fn::rows(bad), fn::rows(good), metric)), point + what);
    CHECK_MENTIONS(ERROR_OF(fn::paired(fn::rows(good), fn::rows(bad), metric)), in_second);
    if constexpr (std::is_same_v<TestType, float>) {
      const Eigen::MatrixXf by_column = bad;
      CHECK_MENTIONS(ERROR_OF(fn::pairwise(one, fn::rows(by_column), metric)), in_second);
      CHECK_MENTIONS(ERROR_OF(fn::paired(fn::rows(by_column), fn::rows(good), metric)),
                     point + what);
    }
  };
  for (const Eigen::Index length : {5, 15, 16, 37, 600, 2100}) {
    for (const Eigen::Index i : {0, 1, 70, 300}) {
      check(fn::weighted_jaccard{}, length, i);
      check(fn::kl_divergence{}, length, i);
    }
  }
}

TEST_CASE("a line takes neither -0 nor a NaN with its sign set for negative") {
  matrix<float> y = matrix<float>::Ones(100, 37);
  y(3, 5) = -0.0F;
  y(50, 36) = -std::nanf("");
  const auto line = fn::pairwise(fn::rows(y.topRows(1)), fn::rows(y), fn::weighted_jaccard{});
  CHECK(line(3) == 1.0F / 37);
  CHECK(std::isnan(line(50)));
  CHECK((line.array() == 0).count() == 98);
}

TEST_CASE("a very long message is cut off") {
  const std::string words(5000, 'x');
  CHECK(ERROR_OF(fn::detail::fail("who", std::string_view(words), 1)) ==
        "who: " + words.substr(0, 1018));
}

}  // namespace
}  // namespace test
