// Known results on public data sets. They are not part of the project: CTest reports a skip unless
// the folder FARNESS_TEST_DATA exists.

#include <algorithm>
#include <cstdint>
#include <farness/metrics/dice.hpp>
#include <farness/metrics/gower.hpp>
#include <farness/metrics/hamming.hpp>
#include <farness/metrics/jaccard.hpp>
#include <farness/metrics/mahalanobis.hpp>
#include <farness/metrics/minkowski.hpp>
#include <farness/metrics/standardized_euclidean.hpp>
#include <farness/pairwise.hpp>
#include <farness/search.hpp>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <map>
#include <numeric>
#include <sstream>
#include <string>
#include <vector>

#include "support/catch.hpp"
#include "support/subject.hpp"

namespace test {
namespace {

using fields = std::vector<std::string>;
using indices = std::vector<Eigen::Index>;

std::ifstream open(const std::string& name) {
  std::ifstream file(std::filesystem::path(FARNESS_TEST_DATA) / name);
  REQUIRE(file.is_open());
  return file;
}

/// Splits at every separator. The columns used here are counted past any quoted comma.
std::vector<fields> read_lines(const std::string& name, int skip = 0, char separator = ',') {
  std::vector<fields> lines;
  auto file = open(name);
  for (std::string line; std::getline(file, line);) {
    if (skip-- > 0 || line.starts_with('#')) continue;
    std::istringstream rest(line);
    lines.emplace_back();
    for (std::string field; std::getline(rest, field, separator);) lines.back().push_back(field);
  }
  return lines;
}

/// `count` columns, the first of which is `from_end` before the end of the line.
table numbers_in(const std::vector<fields>& lines, int from_end, int count) {
  return table::NullaryExpr(std::ssize(lines), count, [&](auto i, auto k) {
    return std::stod(lines.begin()[i].end()[k - from_end]);
  });
}

std::vector<double> read_numbers(const std::string& name) {
  auto file = open(name);
  return {std::istream_iterator<double>(file), {}};
}

/// The indices of the k smallest, with ties in order.
indices smallest(const Eigen::VectorXd& distances, std::size_t k) {
  indices order(static_cast<std::size_t>(distances.size()));
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](Eigen::Index i) { return std::pair{distances(i), i}; });
  order.resize(k);
  return order;
}

void check_pdist(const std::string& name, const table& square) {
  CAPTURE(name);
  const auto expected = read_numbers("scipy/pdist-" + name + "-ml.txt");
  REQUIRE(expected.size() == 190);
  auto next = expected.begin();
  for (Eigen::Index i = 0; i < 20; ++i) {
    for (Eigen::Index j = i + 1; j < 20; ++j, ++next) CHECK_NEAR(square(i, j), *next, 1e-6);
  }
}

TEST_CASE("SciPy's expected matrices are ours", "[.][data]") {
  const auto reals = read_numbers("scipy/pdist-double-inp.txt");
  const auto flags = read_numbers("scipy/pdist-boolean-inp.txt");
  const auto check = [](const std::string& theirs, const std::string& ours, const auto& input) {
    const auto points = fn::rows(input.data(), 20, 100);
    check_pdist(theirs, subject_named<double>(ours).pairwise(points, points, {}));
  };
  check("euclidean", "euclidean", reals);
  check("cityblock", "manhattan", reals);
  check("chebyshev", "chebyshev", reals);
  check("cosine", "cosine", reals);
  check("correlation", "correlation", reals);
  check("jensenshannon", "jensen_shannon", reals);
  check("hamming", "hamming_fraction", flags);
  check("jaccard", "jaccard", flags);
  const auto points = fn::rows(reals.data(), 20, 100);
  const auto pair_by_pair = [&](const auto& metric) {
    return table::NullaryExpr(
               20, 20, [&](auto i, auto j) { return metric(points.begin()[i], points.begin()[j]); })
        .eval();
  };
  check_pdist("minkowski-3.2", pair_by_pair(fn::minkowski{3.2}));
  check_pdist("seuclidean", pair_by_pair(fn::standardized_euclidean::fit(points)));
}

TEST_CASE("places in Bengaluru", "[.][data]") {
  const table places = numbers_in(read_lines("bengaluru_places.csv", 1), 2, 2);
  const table km = subject_named<double>("haversine").among(fn::rows(places));
  CHECK(fn::condensed_size(static_cast<std::size_t>(km.rows())) == 435);
  CHECK_NEAR((km + 100 * table::Identity(30, 30)).minCoeff(), 0.446941, 1e-6);
  CHECK_NEAR(km.maxCoeff(), 66.984521, 1e-6);
  CHECK(smallest(km.row(0), 4) == indices{0, 27, 13, 16});
  CHECK_NEAR(km(0, 27), 16.16, 0.005);

  const auto index = subject_named<double>("haversine").index(fn::rows(places), {});
  CHECK(indices_of(index.within(fn::rows(places), 20)[0]) == indices{0, 27, 13, 16});
  const auto members = [&](double eps, int cluster) {
    const std::vector<int> labels = index.labels(eps, 3);
    indices in_cluster(labels.size());
    std::iota(in_cluster.begin(), in_cluster.end(), 0);
    std::erase_if(in_cluster, [&](auto i) { return labels.begin()[i] != cluster; });
    return in_cluster;
  };
  CHECK(members(1.5, 0) == indices{6, 7, 8});
  CHECK(members(1.5, 1).empty());
  CHECK(members(3, 0) == indices{1, 2, 6, 7, 8, 9, 10, 24, 25, 29});
  CHECK(members(3, 1) == indices{5, 19, 21, 22, 23, 26});
  CHECK(members(3, 2).empty());
}

TEST_CASE("riders' flags", "[.][data]") {
  const table flags = numbers_in(read_lines("rider_flags.csv", 1), 11, 11);
  CHECK(fn::jaccard{}.similarity(flags.row(2), flags.row(3)) == 3.0 / 5);
  CHECK(fn::dice{}.similarity(flags.row(2), flags.row(3)) == 3.0 / 4);
  CHECK(fn::hamming_fraction{}.similarity(flags.row(2), flags.row(3)) == 9.0 / 11);
  CHECK(fn::jaccard{}.similarity(flags.row(4), flags.row(8)) == 0);
  CHECK(fn::dice{}.similarity(flags.row(4), flags.row(8)) == 0);
  CHECK(fn::hamming_fraction{}.similarity(flags.row(4), flags.row(8)) == 6.0 / 11);
}

TEST_CASE("airports across the antimeridian", "[.][data]") {
  const auto lines = read_lines("airports.dat");
  const auto row_of = [&](const std::string& code) {
    return std::ranges::find(lines, '"' + code + '"', [](auto& line) { return line.end()[-10]; }) -
           lines.begin();
  };
  const table places = numbers_in(lines, 8, 2);
  const table km =
      subject_named<double>("haversine")
          .pairwise(fn::rows(places.middleRows(row_of("TVU"), 2)), fn::rows(places), {});
  CHECK(smallest(km.row(0), 4) ==
        indices{row_of("TVU"), row_of("LUC"), row_of("SVU"), row_of("LBS")});
  const auto index = subject_named<double>("haversine").index(fn::rows(places), {});
  CHECK(indices_of(index.others(3).begin()[row_of("TVU")]) ==
        indices{row_of("LUC"), row_of("SVU"), row_of("LBS")});
  CHECK_NEAR(km(0, row_of("LUC")), 23.259, 0.001);
  CHECK_NEAR(km(0, row_of("SVU")), 84.196, 0.001);
  CHECK_NEAR(km(0, row_of("LBS")), 87.081, 0.001);
}

TEST_CASE("chemical fingerprints, with a threshold that pairs land on", "[.][data]") {
  std::vector<std::uint8_t> bytes;
  for (const fields& line : read_lines("chembl_cyps.head.fps", 0, '\t')) {
    for (std::size_t k = 0; k < 512; k += 2) {
      bytes.push_back(static_cast<std::uint8_t>(std::stoi(line[0].substr(k, 2), nullptr, 16)));
    }
  }
  const auto rows = fn::bit_rows(bytes.data(), bytes.size() / 256, 2048);
  const table d = fn::pairwise(rows, fn::jaccard{});
  const fn::search_index index(rows, fn::jaccard{});
  CHECK(indices_of(index.nearest_others(3)[0]) == indices{154, 617, 984});
  CHECK(static_cast<Eigen::Index>(2 * pairs_within(index, 0.8).size()) + d.rows() ==
        (d.array() <= 0.8).count());
  const auto count_picks = [&](auto within) {
    indices picks;
    for (Eigen::Index i = 0; i < d.rows(); ++i) {
      if (std::ranges::none_of(picks, [&](auto j) { return within(d(i, j), 0.8); })) {
        picks.push_back(i);
      }
    }
    return picks.size();
  };
  CHECK(count_picks(std::less_equal{}) == 146);
  CHECK(count_picks(std::less{}) == 158);
}

TEST_CASE("grocery baskets", "[.][data]") {
  const auto baskets = read_lines("groceries.csv");
  const table d = fn::pairwise(std::span(baskets).first(2), baskets, fn::jaccard{});
  CHECK(smallest(d.row(0), 6) == indices{0, 7219, 8837, 3613, 6882, 710});
  CHECK(indices_of(fn::search_index(baskets, fn::jaccard{}).nearest_others(5)[0]) ==
        indices{7219, 8837, 3613, 6882, 710});
  CHECK(d(0, 8837) == 0.5);
  CHECK(d(0, 6882) == 0.6);
  CHECK(d(0, 710) == 0.625);
}

TEST_CASE("penguins, as daisy in R's cluster package measures them", "[.][data]") {
  using enum fn::column_kind;
  const std::vector kinds{categorical, categorical, numeric,     numeric,
                          numeric,     numeric,     categorical, numeric};
  const auto lines = read_lines("penguins.csv", 1);
  std::map<std::string, std::size_t> codes;
  const table cells = table::NullaryExpr(std::ssize(lines), 8, [&](auto i, auto k) {
    const std::string& cell = lines.begin()[i].begin()[k];
    if (cell == "NA") return std::nan("");
    if (kinds.begin()[k] == numeric) return std::stod(cell);
    return static_cast<double>(codes.emplace(cell, codes.size()).first->second);
  });
  const table d = fn::pairwise(fn::rows(cells), fn::gower::fit(fn::rows(cells), kinds));
  CHECK_NEAR(d(0, 1), 0.158492751363514, 1e-14);
  CHECK_NEAR(d(8, 299), 0.406434240362812, 1e-14);
  CHECK_NEAR(d.sum(), 47639.2300676516, 1e-8);
  CHECK(smallest(d.row(0), 4) == indices{0, 3, 11, 5});
}

TEST_CASE("outlying wines", "[.][data]") {
  const table wines = numbers_in(read_lines("wine_data.csv", 1), 14, 13);
  const auto metric = fn::mahalanobis::fit(fn::rows(wines));
  const table d = fn::pairwise(fn::rows(wines), fn::cols(metric.mean()), metric);
  CHECK(smallest(-d, 3) == indices{121, 69, 95});
  CHECK_NEAR(d(121), 7.6585, 1e-4);
  CHECK_NEAR(d(69), 6.2202, 1e-4);
  CHECK_NEAR(d(95), 6.1827, 1e-4);
}

TEST_CASE("digits, whose corner pixels are constant", "[.][data]") {
  const table digits = numbers_in(read_lines("digits.csv"), 65, 64);
  CHECK_MENTIONS(ERROR_OF(fn::mahalanobis::fit(fn::rows(digits))), "column 0 is constant");
  const table d =
      fn::pairwise(fn::rows(digits.topRows(20)), fn::mahalanobis::fit(fn::rows(digits), 0.1));
  CHECK(d.allFinite());
  CHECK(d(0, 10) < d(0, 1));  // two zeros, against a zero and a one
}

}  // namespace
}  // namespace test
