// A half float is a float that takes less room: it gives the very same results.

#include <bit>
#include <cstdint>
#include <farness/farness.hpp>
#include <vector>

#ifdef __STDCPP_BFLOAT16_T__
#include <stdfloat>
#endif

#include "support/catch.hpp"

namespace {

/// The same numbers, twice.
template <class Half>
struct half_table {
  fn::distance_matrix<Half> narrow;
  fn::distance_matrix<float> wide;

  explicit half_table(const fn::distance_matrix<float>& numbers)
      : narrow(numbers.unaryExpr([](float x) { return static_cast<Half>(x); })),
        wide(narrow.unaryExpr([](Half x) { return static_cast<float>(x); })) {}
  half_table(Eigen::Index count, Eigen::Index length)
      : half_table(fn::distance_matrix<float>::Random(count, length).cwiseAbs()) {}

  /// `work` takes the rows.
  void check_same(const auto& work) const {
    const auto found = work(fn::rows(narrow));
    const auto expected = work(fn::rows(wide));
    STATIC_REQUIRE(std::is_same_v<decltype(found), decltype(expected)>);
    const bool same = found == expected;
    CHECK(same);
  }
  void check_pair(const auto& metric) const {
    CAPTURE(metric.name);
    check_same([&](auto x) { return metric(x[0], x[1]); });
  }
};

#ifdef __STDCPP_BFLOAT16_T__
#define HALF_TYPES Eigen::half, Eigen::bfloat16, std::float16_t, std::bfloat16_t
#elifdef __FLT16_MAX__
__extension__ using builtin_half = _Float16;
#define HALF_TYPES Eigen::half, Eigen::bfloat16, builtin_half
#else
#define HALF_TYPES Eigen::half, Eigen::bfloat16
#endif

TEMPLATE_TEST_CASE("every half float is read as its value", "", HALF_TYPES) {
  std::size_t wrong = 0;
  for (const std::size_t length : {1U, 9U, 17U}) {
    const std::vector<float> zeros(length);
    for (std::uint32_t bits = 0; bits <= 0xffff; ++bits) {
      std::vector<TestType> halves(length, static_cast<TestType>(0.0F));
      halves[bits % length] = std::bit_cast<TestType>(static_cast<std::uint16_t>(bits));
      const auto expected = static_cast<float>(halves[bits % length]);
      const float size = fn::chebyshev{}(halves, zeros);
      if (std::isnan(expected) ? !std::isnan(size) : size != std::abs(expected)) ++wrong;
      // The sign: only an equal point is at 0.
      std::vector<float> equal = zeros;
      equal[bits % length] = expected;
      if (std::isfinite(expected) && fn::chebyshev{}(halves, equal) != 0) ++wrong;
    }
  }
  CHECK(wrong == 0);
}

TEMPLATE_TEST_CASE("half floats give what floats do in a matrix and in a row", "", HALF_TYPES) {
  for (const Eigen::Index length : {3, 13, 37, 600}) {
    const half_table<TestType> table(70, length);
    table.check_same([](auto x) { return fn::pairwise(x, x, fn::cosine{}); });
    table.check_same([](auto x) { return fn::paired(x, x, fn::negative_dot{}); });
    table.check_same([](auto x) {
      return fn::pairwise(fn::rows(x[3].data(), 1, x.dimension()), x, fn::cosine{});
    });
  }
}

TEST_CASE("half floats give what floats do under each family of metrics") {
  const half_table<Eigen::half> table(70, 21);
  const std::vector<double> weights(21, 0.3);
  table.check_pair(fn::kl_divergence{});
  table.check_pair(fn::wasserstein{});
  table.check_pair(fn::hamming{});
  table.check_pair(fn::weighted(fn::manhattan{}, weights));
  table.check_pair(fn::skip_missing(fn::manhattan{}));
  table.check_pair(fn::smoothed(fn::total_variation{}, 0.5));
  table.check_same([](auto x) { return fn::mahalanobis::fit(x)(x[0], x[1]); });
  table.check_same([](auto x) { return fn::standardized_euclidean::fit(x)(x[0], x[1]); });
  table.check_same(
      [](auto x) { return fn::gower::fit(x, std::vector<fn::column_kind>(21))(x[0], x[1]); });
  table.check_same([](auto x) { return fn::dice{}(fn::as_set(x[0]), fn::as_set(x[1])); });
  table.check_same([](auto x) { return fn::as_lat_lon(x[0].first(2)).lon; });

  const half_table<Eigen::half> flags(table.wide.array().round().matrix());
  flags.check_pair(fn::jaccard{});
  CHECK_MENTIONS(ERROR_OF(fn::jaccard{}(table.narrow.row(0), flags.narrow.row(0))),
                 "a flag is 0 or 1");
  const std::vector missing{Eigen::half(1), Eigen::half(NAN)};
  CHECK_MENTIONS(ERROR_OF(fn::jaccard{}(fn::as_flags(missing), fn::as_flags(missing))), "NaN");
  CHECK_MENTIONS(ERROR_OF(fn::dice{}(fn::as_set(missing), fn::as_set(missing))), "NaN");
  const std::vector negative{Eigen::half(1), Eigen::half(-0.5)};
  CHECK_MENTIONS(ERROR_OF(fn::kl_divergence{}(negative, negative)), "has -0.5 at coordinate 1");
}

TEST_CASE("half floats can be strided, searched, and written") {
  const half_table<Eigen::half> table(3000, 40);
  const Eigen::MatrixX<Eigen::half> column_major = table.narrow.topRows(2);
  CHECK(fn::cosine{}(column_major.row(0), column_major.row(1)) ==
        fn::cosine{}(table.wide.row(0), table.wide.row(1)));

  const fn::search_index index(fn::rows(table.narrow), fn::cosine{});
  const auto found = index.nearest(fn::rows(table.narrow)[7], 3000);
  const auto row = fn::pairwise(fn::rows(table.wide.row(7)), fn::rows(table.wide), fn::cosine{});
  REQUIRE(found.size() == 3000);
  CHECK(std::ranges::all_of(
      found, [&](auto one) { return one.distance == row(Eigen::Index(one.index)); }));
  CHECK(std::ranges::equal(index.nearest(fn::rows(table.narrow)[7], 5), std::span(found).first(5)));

  const auto few = fn::rows(table.narrow.topRows(5));
  fn::distance_matrix<Eigen::half> out(5, 5);
  fn::pairwise_into(out, few, few, fn::cosine{});
  CHECK(out == fn::pairwise(few, few, fn::cosine{}).cast<Eigen::half>());
}

}  // namespace
