// An index keeps every kind of point, and takes every kind of query.

#include <algorithm>
#include <array>
#include <bitset>
#include <cstring>
#include <farness/metrics/cosine.hpp>
#include <farness/metrics/euclidean.hpp>
#include <farness/metrics/hamming.hpp>
#include <farness/metrics/jaccard.hpp>
#include <farness/search.hpp>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>

#include "support/catch.hpp"
#include "support/samples.hpp"
#include "support/searcher.hpp"

namespace test {
namespace {

using enum fn::search_strategy;

TEST_CASE("an index owns what its points refer to") {
  auto words = std::make_unique<std::vector<std::string>>(
      std::vector<std::string>{"a long word, on the heap", "another that is just as long"});
  auto numbers = std::make_unique<Eigen::MatrixXd>(Eigen::MatrixXd{{1, 2}, {4, 6}});
  const auto each = [](const auto& range, auto function) {
    return range | std::views::transform(function);
  };

  const fn::search_index views(each(*words, [](auto& word) { return std::string_view(word); }),
                               [](char c, std::string_view word) { return word.find(c); });
  const fn::search_index pointers(each(*words, [](auto& word) { return word.c_str(); }),
                                  [](int, const char* word) { return std::strlen(word); });
  const fn::search_index nested(
      each(*words, [](auto& word) { return std::set<std::string_view>{word}; }),
      [](const std::string& word, const std::set<std::string_view>& set) {
        return 1 - set.count(word);
      });
  const fn::search_index readings(each(*words, fn::as_set),
                                  [](int, const auto& set) { return set.get()[2]; });
  const fn::search_index strided(fn::rows(*numbers),
                                 [](int, fn::strided_span<double> row) { return row[1]; });
  const fn::search_index blocks(
      each(std::views::iota(0, 2), [&](int i) { return numbers->row(i); }),
      [](int, const auto& row) { return row.sum(); });
  const fn::search_index bags(
      each(*words, [](auto& word) { return std::map<std::string_view, int>{{word, 3}}; }),
      [](const std::string& word, const auto& bag) { return bag.count(word); });
  using column = Eigen::Map<const Eigen::VectorXd>;
  const fn::search_index maps(std::vector{column(numbers->data(), 2)},
                              [](int, const column& x) { return x.sum(); });
  const std::string second = words->back();
  for (std::string& word : *words) std::ranges::fill(word, '\0');
  numbers->setZero();
  words.reset();
  numbers.reset();

  CHECK(widened(bags.nearest(second, 2)) == found_list{{0, 0}, {1, 1}});
  CHECK(maps.nearest(0, 1) == found_list{{0, 5}});
  CHECK(widened(views.nearest('o', 2)) == found_list{{1, 2}, {0, 3}});
  CHECK(widened(pointers.nearest(0, 2)) == found_list{{0, 24}, {1, 28}});
  CHECK(widened(nested.nearest(second, 2)) == found_list{{1, 0}, {0, 1}});
  CHECK(widened(readings.nearest(0, 2)) == found_list{{0, 'l'}, {1, 'o'}});
  CHECK(widened(strided.nearest(0, 2)) == found_list{{0, 2}, {1, 6}});
  CHECK(widened(blocks.nearest(0, 2)) == found_list{{0, 3}, {1, 10}});
}

TEST_CASE("a lambda gets C arrays as they were") {
  const float points[3][2]{{5, 0}, {1, 9}, {3, 3}};
  const fn::search_index index(
      points, [](const float* a, const float* b) { return std::abs(a[0] - b[0]); });
  CHECK(widened(index.nearest(points[1], 2)) == found_list{{1, 0}, {2, 2}});
}

TEST_CASE("a query in double gets the double distance from points in float") {
  dice_cup cup(1);
  const Eigen::MatrixXf points = Eigen::MatrixXf::NullaryExpr(
      300, 20, [&] { return static_cast<float>(1000 + cup.between(0, 0.01)); });
  const table queries = table::NullaryExpr(9, 20, [&] { return 1000 + cup.between(0, 0.01); });
  const found_lists expected = ranked_by(fn::rows(queries), fn::rows(points), fn::euclidean{});
  for (const auto strategy : {automatic, scan, kd_tree, quantised, metric_tree}) {
    CAPTURE(strategy);
    const fn::search_index index(fn::rows(points), fn::euclidean{}, strategy);
    const fn::neighbour_lists<double> nearest = index.nearest_each(fn::rows(queries), 4);
    CHECK_FOUND(widened(nearest), first_of(expected, 4));
    CHECK(index.within(queries.row(0) * 1.0, expected[0][5].distance) == first_of(expected, 6)[0]);
  }
}

TEST_CASE("integers that a double would round are searched exactly") {
  if (std::numeric_limits<long double>::digits < 64) return;
  std::vector<std::int64_t> times(200);
  for (std::size_t i = 0; i < times.size(); ++i) {
    times[i] = static_cast<std::int64_t>(i * i % 101) + (i % 3 == 0 ? 0 : std::int64_t{1} << 60);
  }
  const found_lists expected = ranked_by(times, times, fn::euclidean{});
  for (const auto strategy : {automatic, scan, kd_tree, quantised}) {
    CAPTURE(strategy);
    const fn::search_index index(times, fn::euclidean{}, strategy);
    CHECK_FOUND(widened(index.nearest_others(5)), first_of(without_self(expected), 5));
  }
}

TEST_CASE("a zero vector is a neighbour at the distance that cosine names for it") {
  const table points{{1, 0}, {0, 0}, {1, 1}, {-1, 0}};
  for (const double named : {-1.0, 0.1, 5.0}) {
    const auto metric = fn::cosine::if_zero(named);
    const found_lists expected = ranked_by(fn::rows(points), fn::rows(points), metric);
    for (const auto strategy : {scan, kd_tree, quantised}) {
      CAPTURE(named, strategy);
      const fn::search_index index(fn::rows(points), metric, strategy);
      CHECK_FOUND(widened(index.nearest_each(fn::rows(points), 2)), first_of(expected, 2));
      CHECK_FOUND(widened(index.within_each(fn::rows(points), named)), up_to(expected, named));
    }
  }
}

TEST_CASE("close hashes are found by the tables as by the scan") {
  dice_cup cup(2);
  std::vector<std::uint64_t> hashes{0};
  while (hashes.size() < 1200) {
    // The top bits never vary.
    const std::uint64_t earlier = hashes[cup.word() % hashes.size()];
    hashes.push_back(cup.chance(0.3) ? cup.word() >> 16 : earlier ^ 1ULL << cup.below(48));
  }
  const fn::search_index tables(hashes, fn::hamming{}, pigeonholes);
  const fn::search_index scanned(hashes, fn::hamming{}, scan);
  for (const double radius : {0.0, 1.5, 4.0, 16.0}) {
    CAPTURE(radius);
    const found_pairs expected = sorted(pairs_within(scanned, radius));
    CHECK(!expected.empty());
    CHECK((sorted(pairs_within(tables, radius)) == expected));
  }
  CHECK(tables.within(std::bitset<64>(hashes[9]), 2) == scanned.within(hashes[9], 2));
}

TEST_CASE("baskets are searched by bits or by an inverted index, and unseen items count") {
  dice_cup cup(3);
  using basket = std::vector<std::string>;
  for (const int vocabulary : {40, 100'000}) {
    const auto baskets = [&](std::size_t count, int items) {
      std::vector<basket> made(count);
      for (basket& each : made) {
        for (int n = cup.below(9); n > 0; --n) {
          each.push_back(std::to_string(cup.below(cup.chance(0.3) ? 20 : items)));
        }
      }
      return made;
    };
    const auto points = baskets(900, vocabulary);
    const auto queries = baskets(40, 2 * vocabulary);
    const found_lists expected = ranked_by(queries, points, fn::jaccard{});
    CHECK(fn::search_index(points, fn::jaccard{}).strategy() ==
          (vocabulary == 40 ? scan : inverted_index));

    const found_pairs close =
        sorted(pairs_within(fn::search_index(points, fn::jaccard{}, loop), 0.5));
    for (const auto strategy : {scan, inverted_index}) {
      CAPTURE(vocabulary, strategy);
      const fn::search_index index(points, fn::jaccard{}, strategy);
      for (const std::size_t k : {1U, 10U, 500U}) {
        CHECK_FOUND(widened(index.nearest_each(queries, k)), first_of(expected, k));
      }
      CHECK_FOUND(widened(index.within_each(queries, 0.75)), up_to(expected, 0.75));
      CHECK((sorted(pairs_within(index, 0.5)) == close));
    }
  }
  const fn::search_index index(std::vector<basket>{{"milk", "tea"}}, fn::jaccard{});
  CHECK(index.nearest({"tea", "saffron", "mace", "mace"}, 1) == found_list{{0, 0.75}});
}

}  // namespace
}  // namespace test
