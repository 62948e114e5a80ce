// What the tool computes. The expected values are worked out from the formulas.

#include <cmath>
#include <map>
#include <numbers>

#include "csv/run.hpp"

namespace {

/// The matrix's cell for the first row against the second.
double first_pair(const std::string& options, const std::string& table) {
  std::istringstream cells(test::result("matrix " + options, table));
  std::string cell;
  for (const char end : {'\n', ',', ',', ','}) std::getline(cells, cell, end);
  return std::stod(cell);
}

void check_pairs(const std::string& table, const std::map<std::string, double>& expected) {
  for (const auto& [metric, value] : expected) {
    CAPTURE(metric);
    CHECK_NEAR(first_pair("-m " + metric, table), value, 1e-9);
  }
}

}  // namespace

TEST_CASE("each name gives its metric") {
  using std::log, std::sqrt, std::numbers::pi;
  check_pairs("x,y\n1,3\n4,-1\n", {{"euclidean", 5},
                                   {"Squared-Euclidean", 25},
                                   {"manhattan", 7},
                                   {"chebyshev", 4},
                                   {"minkowski -p 3", std::cbrt(91)},
                                   {"cosine", 1 - 1 / sqrt(170)},
                                   {"cosine --similarity", 1 / sqrt(170)},
                                   {"angular", std::acos(1 / sqrt(170)) / pi},
                                   {"correlation", 2},
                                   {"negative_dot", -1},
                                   {"canberra", 1.6},
                                   {"bray_curtis", 1},
                                   {"standardized_euclidean", 2},
                                   {"manhattan --standardize", sqrt(8)}});
  check_pairs("x,y\n0,0\n2,0\n0,4\n2,4\n1,2\n", {{"mahalanobis", 2}});
  check_pairs("x,y\n1,3\n4,NA\n", {{"nan_euclidean", sqrt(18)}});
  check_pairs("x,colour,size\n0,red,1\n1,Red,2\n4,blue,5\n3,red,3\n",
              {{"gower", 0.5 / 3}, {"gower --categorical size", 1.25 / 3}, {"hamming", 2}});
  check_pairs("x,y\n1,1\n2,6\n",
              {{"weighted_jaccard", 0.75},
               {"kl_divergence", log(4.0 / 3) / 2},
               {"kl_divergence --pseudocount 1", log(25.0 / 21) / 2},
               {"bhattacharyya", -log(sqrt(0.125) + sqrt(0.375))},
               {"hellinger", sqrt(1 - sqrt(0.125) - sqrt(0.375))},
               {"jensen_shannon", sqrt(log(16.0 / 15) / 4 + log(2.0 / 3) / 8 + 3 * log(1.2) / 8)},
               {"total_variation", 0.25},
               {"wasserstein", 0.25}});
  check_pairs("x,y\n1,1\n2,6\n", {{"lorentzian", log(12)},
                                  {"extended_jaccard", 26.0 / 34},
                                  {"extended_dice", 26.0 / 42},
                                  {"kulczynski", 3},
                                  {"wave_hedges", 4.0 / 3},
                                  {"clark", sqrt(1.0 / 9 + 25.0 / 49)},
                                  {"chi_squared", 2.0 / 15},
                                  {"pearson_chi_squared", 1.0 / 3},
                                  {"additive_chi_squared", 7.0 / 12},
                                  {"kumar_johnson", 9 / sqrt(512) + 25 / sqrt(13824)},
                                  {"jeffreys", log(3) / 4},
                                  {"k_divergence", log(16.0 / 15) / 2},
                                  {"taneja", 3 * log(9.0 / 8) / 16 + 5 * log(25.0 / 24) / 16}});
  check_pairs("a,b,c,d,e,f\nyes,1,1,1,0,0\nTRUE,1,0,0,1,0\n", {{"jaccard", 0.6},
                                                               {"jaccard --similarity", 0.4},
                                                               {"dice", 3.0 / 7},
                                                               {"overlap", 1.0 / 3},
                                                               {"tversky --alpha 1 --beta 0", 0.5},
                                                               {"sokal_sneath", 0.75},
                                                               {"rogers_tanimoto", 6.0 / 9},
                                                               {"russell_rao", 4.0 / 6},
                                                               {"yule", 1},
                                                               {"hamming_fraction", 0.5}});
  check_pairs("lat,lon\n60,0\n60,90\n",
              {{"haversine --sphere 1", std::acos(0.75)}, {"equirectangular", 6371 * pi / 4}});
  check_pairs("name\nZoë\nZoey\n", {{"levenshtein", 2}, {"levenshtein --similarity", 0.5}});
}

TEST_CASE("a row's neighbours leave out the row itself, but not its duplicates") {
  const std::string table = "name,x\na,0\nb,0\nc,2\nd,9\n";
  const std::string header = "row,label,rank,neighbour_row,neighbour,distance\n";
  CHECK(test::result("nearest -k 1", table) ==
        header + "1,a,1,2,b,0\n2,b,1,1,a,0\n3,c,1,1,a,2\n4,d,1,3,c,7\n");
  CHECK(test::result("within -r 2", table) ==
        header + "1,a,1,2,b,0\n1,a,2,3,c,2\n2,b,1,1,a,0\n2,b,2,3,c,2\n3,c,1,1,a,2\n3,c,2,2,b,2\n");

  const test::folder files;
  CHECK(test::result("nearest -k 2 -q", table, files.write("q.csv", "name,x\nq,8\n")) ==
        header + "1,q,1,4,d,1\n1,q,2,3,c,6\n");
}

TEST_CASE("dbscan tells core, border and noise apart") {
  CHECK(test::result("dbscan --eps 1 --min-samples 3", "name,x\na,0\nb,1\nc,2\nd,9\n") ==
        "row,label,cluster,kind\n1,a,0,border\n2,b,0,core\n3,c,0,border\n4,d,-1,noise\n");
}

TEST_CASE("a matrix of several batches is whole and in order, on several threads") {
  constexpr int count = 600;
  std::string table = "x\n";
  std::string expected = "label";
  for (int i = 1; i <= count; ++i) {
    table += std::to_string(3 * i) + '\n';
    expected += ',' + std::to_string(i);
  }
  for (int i = 1; i <= count; ++i) {
    expected += '\n' + std::to_string(i);
    for (int j = 1; j <= count; ++j) expected += ',' + std::to_string(3 * std::abs(i - j));
  }
  const bool same = test::result("matrix -m manhattan -t 3", table) == expected + '\n';
  CHECK(same);
}

TEST_CASE("options that do not suit the metric are refused") {
  for (const auto& [command, message] : std::map<std::string, std::string>{
           {"matrix -m euclid", "no metric is named \"euclid\""},
           {"matrix -m minkowski", "needs --p"},
           {"matrix -p 3", "euclidean does not take --p"},
           {"matrix --similarity", "euclidean has no similarity"},
           {"matrix -m mahalanobis", "column 2 (y): it is constant"},
           {"within -r -1", "radius"},
           {"dbscan --eps 1 -m kl_divergence", "needs a symmetric metric"}}) {
    CHECK_MENTIONS(test::refusal(command, "x,y\n1,2\n3,2\n"), message);
  }
  CHECK(test::run("nearest -k 0", "").status == 2);
  CHECK(test::run("nearest", "").status == 1);
}
