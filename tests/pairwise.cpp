#include <array>
#include <atomic>
#include <cstdint>
#include <farness/declare.hpp>
#include <farness/metrics/hamming.hpp>
#include <farness/metrics/manhattan.hpp>
#include <farness/pairwise.hpp>
#include <numeric>
#include <ranges>
#include <string>
#include <vector>

#include "support/catch.hpp"

namespace {

constexpr fn::manhattan manhattan;
using table = fn::distance_matrix<double>;

std::vector<double> squares(std::size_t count) {
  std::vector<double> numbers(count);
  for (std::size_t i = 0; i < count; ++i) numbers[i] = static_cast<double>(i * i);
  return numbers;
}

/// The Manhattan matrix of `squares`.
table gaps(Eigen::Index rows, Eigen::Index columns) {
  return table::NullaryExpr(rows, columns, [](auto i, auto j) { return std::abs(i * i - j * j); });
}

TEST_CASE("every entry is written, across many blocks") {
  const auto x = squares(1201);
  const table expected = gaps(1201, 1201);
  const auto lambda = [](double a, double b) { return std::abs(a - b); };
  for (const unsigned threads : {1U, 0U, 3U}) {
    const fn::options settings{.threads = threads};
    CHECK(fn::pairwise(x, manhattan, settings) == expected);
    CHECK(fn::pairwise(x, x, manhattan, settings) == expected);
    CHECK(fn::pairwise(x, lambda, settings) == expected);
    CHECK(fn::pairwise(x, fn::declare(lambda, fn::true_metric), settings) == expected);
    CHECK(fn::paired(x, std::vector<double>(1201), manhattan, settings) == expected.col(0));
  }
}

TEST_CASE("no points give an empty result") {
  const std::vector<double> none;
  CHECK(fn::pairwise(none, manhattan).size() == 0);
  CHECK(fn::pairwise(squares(3), none, manhattan).rows() == 3);
  CHECK(fn::condensed(none, manhattan).size() == 0);
  CHECK(fn::condensed(squares(1), manhattan).size() == 0);
  CHECK(fn::paired(none, none, manhattan).size() == 0);
  int calls = 0;
  fn::for_each_block(none, squares(3), manhattan, [&](auto, auto, const auto&) { ++calls; });
  CHECK(calls == 0);
}

TEST_CASE("pairwise_into writes any layout and floating type, and nothing around it") {
  const auto x = squares(131);
  const auto y = squares(70);
  const auto check = [&](auto canvas) {
    using T = decltype(canvas)::Scalar;
    canvas.setConstant(140, 140, -1);
    auto expected = canvas;
    expected.block(2, 3, 131, 70) = gaps(131, 70).cast<T>();
    fn::pairwise_into(canvas.block(2, 3, 131, 70), x, y, manhattan);
    CHECK(canvas == expected);
    expected.block(2, 3, 131, 131) = gaps(131, 131).cast<T>();
    fn::pairwise_into(canvas.block(2, 3, 131, 131), x, manhattan, {.threads = 2});
    CHECK(canvas == expected);
  };
  check(table());
  check(Eigen::MatrixXd());
  check(Eigen::MatrixXf());

  std::array<double, 8> spaced{};
  fn::pairwise_into(Eigen::Map<table, 0, Eigen::Stride<4, 2>>(spaced.data(), 2, 2), squares(2),
                    manhattan);
  CHECK(spaced == std::array<double, 8>{0, 0, 1, 0, 1, 0, 0, 0});
}

TEST_CASE("an integer output must hold the counts") {
  Eigen::Matrix<std::uint8_t, 2, 2> out = Eigen::Matrix<std::uint8_t, 2, 2>::Zero();
  const auto strings = [](std::size_t length) {
    return std::vector{std::string(length, 'a'), std::string(length, 'b')};
  };
  fn::pairwise_into(out, strings(255), fn::hamming{});
  CHECK(out(0, 1) == 255);
  CHECK(ERROR_OF(fn::pairwise_into(out, strings(256), fn::hamming{})) ==
        "pairwise_into: the output's integers go up to 255, and cannot hold a count of up to 256");

  const auto gap = [](int a, int b) { return std::abs(a - b); };
  CHECK_MENTIONS(ERROR_OF(fn::pairwise_into(out, std::array{0, 300}, gap)), "the distance 300");
  CHECK(out(0, 1) == 255);
  fn::pairwise_into(out, std::array{0, 7}, gap);
  CHECK(out(0, 1) == 7);
}

TEST_CASE("bad input is named, and leaves the output untouched") {
  std::vector<std::vector<double>> good(300, {1, 2});
  auto ragged = good;
  ragged[299].push_back(3);
  table out = table::Constant(300, 300, -1);
  CHECK(ERROR_OF(fn::pairwise_into(out, ragged, manhattan)) ==
        "manhattan: point 299 has length 3, but point 0 has length 2");
  CHECK(ERROR_OF(fn::pairwise_into(out, good, ragged, manhattan, {.threads = 2})) ==
        "manhattan: point 299 of the second set has length 3, but point 0 has length 2");
  CHECK_MENTIONS(
      ERROR_OF(fn::pairwise_into(out.row(0), std::span(good).first(1), ragged, manhattan)),
      "point 299 of the second set");
  CHECK(ERROR_OF(fn::pairwise_into(out.topRows(2), good, manhattan)) ==
        "pairwise_into: the output is 2 x 300, but must be 300 x 300");
  CHECK(out == table::Constant(300, 300, -1));

  CHECK_MENTIONS(ERROR_OF(fn::condensed(ragged, manhattan)), "point 299 has length 3");
  CHECK(ERROR_OF(fn::paired(good, ragged, manhattan)) ==
        "manhattan: point 299 has length 2, but point 299 of the second set has length 3");
  good.pop_back();
  CHECK(ERROR_OF(fn::paired(good, ragged, manhattan)) ==
        "paired: the first set has 299 points, but the second has 300");
}

TEST_CASE("an output may share a matrix with the points, but not an entry") {
  const auto check = [](auto both) {
    both.setOnes(3, 5);
    const auto points = fn::rows(both.leftCols(2));
    CHECK(ERROR_OF(fn::pairwise_into(both.middleCols(1, 3), points, manhattan)) ==
          "pairwise_into: the output overlaps point 0");
    CHECK(both.isOnes(0));
    fn::pairwise_into(both.rightCols(3), points, manhattan);
    CHECK(both.rightCols(3).isZero(0));
  };
  check(table());
  check(Eigen::MatrixXd());

  std::vector<double> numbers = squares(4);
  CHECK_MENTIONS(ERROR_OF(fn::pairwise_into(Eigen::Map<table>(&numbers[3], 1, 1), squares(1),
                                            std::span(numbers).last(1), manhattan)),
                 "overlaps point 0 of the second set");
}

TEST_CASE("condensed is in SciPy's order") {
  const auto small = fn::condensed(squares(4), manhattan);
  CHECK(std::ranges::equal(small, std::array{1, 4, 9, 3, 8, 5}));
  CHECK(small(3, 1) == 8);
  CHECK(small(2, 2) == 0);
  CHECK(ERROR_OF(small(0, 4)) == "condensed: there is no entry (0, 4) among 4 points");

  const table square = gaps(700, 700);
  std::vector<double> expected;
  for (Eigen::Index i = 0; i < 700; ++i) {
    for (Eigen::Index j = i + 1; j < 700; ++j) expected.push_back(square(i, j));
  }
  CHECK(std::ranges::equal(fn::condensed(squares(700), manhattan, {.threads = 2}), expected));
  CHECK(fn::condensed_size(65'537) == 2'147'516'416);
}

TEST_CASE("a callable gets only the shortcuts that it declares") {
  const auto x = squares(40);
  std::atomic<int> calls = 0;
  const auto signed_gap = [&](double a, double b) {
    ++calls;
    return b - a;
  };
  const table plain = fn::pairwise(x, signed_gap);
  CHECK(calls.exchange(0) == 40 * 40);
  CHECK(plain(3, 2) == -5);

  const table mirrored = fn::pairwise(x, fn::declare(signed_gap, {.symmetric = true}));
  CHECK(calls.exchange(0) == 40 * 41 / 2);
  CHECK(mirrored(3, 2) == 5);

  CHECK(fn::condensed(x, signed_gap)(3, 2) == 5);
  CHECK(calls.exchange(0) == 40 * 39 / 2);
  CHECK_MENTIONS(ERROR_OF(fn::condensed(x, fn::declare(signed_gap, {}))), "not symmetric");
}

double gap_between(double a, double b) { return std::abs(a - b); }

TEST_CASE("a function, or an heir with its own call, is a callable like any other") {
  struct doubled : fn::manhattan {
    double operator()(double a, double b) const { return 2 * fn::manhattan::operator()(a, b); }
  };
  CHECK(fn::pairwise(squares(3), gap_between) == gaps(3, 3));
  CHECK(fn::pairwise(squares(3), doubled{}) == 2 * gaps(3, 3));
}

TEST_CASE("a callable may take points of any type") {
  struct fingerprint {
    int bit_count;
  };
  const auto gap = [](fingerprint a, fingerprint b) { return b.bit_count - a.bit_count; };
  Eigen::Matrix2i out = Eigen::Matrix2i::Zero();
  fn::pairwise_into(out, std::vector<fingerprint>{{1}, {4}}, gap);
  CHECK(out == Eigen::Matrix2i{{0, 3}, {-3, 0}});
}

TEST_CASE("for_each_block hands over each entry once, row by row") {
  table seen = table::Zero(500, 1300);
  std::pair<std::size_t, std::size_t> previous;
  bool in_order = true;
  fn::for_each_block(squares(500), squares(1300), manhattan,
                     [&](std::size_t row, std::size_t column, const auto& block) {
                       in_order = in_order && previous <= std::pair{row, column};
                       previous = {row, column};
                       seen.block(static_cast<Eigen::Index>(row), static_cast<Eigen::Index>(column),
                                  block.rows(), block.cols()) += block;
                     });
  CHECK(in_order);
  CHECK(previous.first > 0);
  CHECK(seen == gaps(500, 1300));
}

TEST_CASE("a size that overflows is refused before any point is read") {
  const auto endless = std::views::iota(std::int64_t{0}, std::int64_t{1} << 40);
  const auto never = [](std::int64_t, std::int64_t) -> double { throw std::logic_error("called"); };
  CHECK(LENGTH_ERROR_OF(fn::pairwise(endless, never)) ==
        "pairwise: 1099511627776 x 1099511627776 values are more than memory can address");
  CHECK_THROWS_AS(fn::condensed(endless, never), std::length_error);
  CHECK_THROWS_AS(fn::for_each_block(endless, endless, never, [](auto, auto, const auto&) {}),
                  std::length_error);
}

}  // namespace
