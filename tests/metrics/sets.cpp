#include <algorithm>
#include <cmath>
#include <compare>
#include <cstdint>
#include <farness/metrics/dice.hpp>
#include <farness/metrics/jaccard.hpp>
#include <farness/pairwise.hpp>
#include <numeric>
#include <ranges>
#include <set>
#include <string>
#include <unordered_set>
#include <vector>

#include "support/catch.hpp"
#include "support/samples.hpp"

namespace {

using words = std::vector<std::string>;

words letter_pairs(const std::string& name) {
  words pairs;
  for (std::size_t k = 0; k + 1 < name.size(); ++k) pairs.push_back(name.substr(k, 2));
  return pairs;
}

template <class X, class Y>
void check_matrix_equals_pairs(const X& x, const Y& y) {
  const auto one_by_one = [](const auto& a, const auto& b) { return fn::jaccard{}(a, b); };
  CHECK(fn::pairwise(x, y, fn::jaccard{}) == fn::pairwise(x, y, one_by_one));
}

TEST_CASE("Jaccard and Dice are one division of whole numbers") {
  const std::set four{1, 2, 3, 4};
  const std::set three{3, 4, 5};
  CHECK(fn::jaccard{}(four, three) == 0.6);
  CHECK(fn::jaccard{}.similarity(four, three) == 0.4);
  CHECK(fn::dice{}(four, three) == 3.0 / 7);
  CHECK(fn::dice{}.similarity(four, three) == 4.0 / 7);
  CHECK(fn::jaccard{}(0b1111111111U, 0b1111111U) == 0.3);

  std::vector<int> forty(40);
  std::iota(forty.begin(), forty.end(), 0);
  CHECK(fn::jaccard{}.similarity(std::set{7, 8}, fn::as_set(forty)) == 0.05);
  CHECK(fn::dice{}.similarity(std::set{7, 8}, fn::as_set(forty)) == 2.0 / 21);
}

TEST_CASE("two empty sets are the same set") {
  const std::set<int> none;
  CHECK(fn::jaccard{}(none, none) == 0);
  CHECK(fn::dice{}(none, none) == 0);
  CHECK(fn::jaccard{}.similarity(none, none) == 1);
  CHECK(fn::dice{}.similarity(0U, 0U) == 1);
  CHECK(fn::pairwise(std::vector(3, none), fn::jaccard{}).isZero(0));
}

TEST_CASE("a range of strings is a set") {
  const words a = letter_pairs("Koramangala");
  const words b = letter_pairs("Kormangala");
  CHECK(fn::dice{}.similarity(a, b) == 16.0 / 19);
  CHECK(fn::jaccard{}.similarity(a, b) == 8.0 / 11);
  const std::string milk = "milk";
  CHECK(fn::jaccard{}(std::vector{"tea", "milk", "tea"}, std::vector{milk.c_str()}) == 0.5);
}

TEST_CASE("sets of different types compare by value") {
  CHECK(fn::jaccard{}(std::unordered_set{1, 2, 3}, std::set{2L, 3L, 4L}) == 0.5);
  CHECK(fn::jaccard{}(std::unordered_set{1, 2, 3}, std::unordered_set{2, 3, 4}) == 0.5);
  CHECK(fn::jaccard{}(std::multiset{1, 1, 2}, std::multiset{2, 2}) == 0.5);
  CHECK(fn::jaccard{}(std::set{-1}, std::set{UINT32_MAX}) == 1);
  CHECK(fn::jaccard{}(fn::as_set("banana"), fn::as_set(std::string("nab"))) == 0);
  CHECK(fn::jaccard{}(fn::as_set(Eigen::Vector3i(9, 2, 9)), fn::as_set(std::vector{2})) == 0.5);
}

TEST_CASE("a set's own idea of equality holds in a matrix too") {
  struct by_last_digit {
    bool operator()(int a, int b) const { return a % 10 < b % 10; }
  };
  const std::vector<std::set<int, by_last_digit>> sets{{1, 2}, {11, 13}};
  CHECK(fn::jaccard{}(sets[0], sets[1]) == 2.0 / 3);
  CHECK(fn::pairwise(sets, fn::jaccard{})(0, 1) == 2.0 / 3);
}

TEST_CASE("hashed sets of structs go by == in a matrix too, whatever < says") {
  struct ranked {
    int id;
    bool operator==(const ranked&) const = default;
    std::weak_ordering operator<=>(const ranked& /*other*/) const {
      return std::weak_ordering::equivalent;
    }
    std::size_t operator()(const ranked& item) const { return static_cast<std::size_t>(item.id); }
  };
  const std::vector<std::unordered_set<ranked, ranked>> sets{{{1}, {2}}, {{3}, {4}}};
  CHECK(fn::pairwise(sets, fn::jaccard{})(0, 1) == 1);
}

TEST_CASE("a matrix of sets is the same over a small or a large vocabulary") {
  test::dice_cup cup(40);
  for (const int vocabulary : {30, 1'000'000}) {
    std::vector<std::vector<int>> ids(3000);
    for (auto& basket : ids) {
      for (int size = cup.below(7); size > 0; --size) {
        basket.push_back(cup.below(cup.chance(0.3) ? 10 : vocabulary));
      }
    }
    const auto sets = ids | std::views::transform(fn::as_set);
    check_matrix_equals_pairs(sets | std::views::take(9), sets);
  }
  const std::vector<std::set<std::string>> baskets{{"tea", "milk"}, {"milk"}, {}};
  check_matrix_equals_pairs(baskets, std::vector<words>{{"milk", "jam", "milk"}, {"tea"}});
}

TEST_CASE("numbers are flags only if they are 0 or 1") {
  const std::vector counts{3, 1};
  const std::vector flags{1, 0};
  CHECK(ERROR_OF(fn::dice{}(counts, flags)) ==
        "dice: the first point has 3 at position 0, but a flag is 0 or 1; use as_set if these are "
        "ids, or as_flags if any number but 0 means a member");
  CHECK_MENTIONS(ERROR_OF(fn::pairwise(std::vector{flags, counts}, fn::jaccard{})),
                 "point 1 has 3");
  CHECK(fn::dice{}(fn::as_flags(counts), fn::as_flags(flags)) == 1.0 / 3);
  CHECK(fn::pairwise(std::vector{flags, counts} | std::views::transform(fn::as_flags), fn::dice{})(
            0, 1) == 1.0 / 3);
  CHECK(fn::dice{}(std::vector{true, true}, flags) == 1.0 / 3);
  CHECK_MENTIONS(ERROR_OF(fn::dice{}(flags, std::vector{1})), "has length 2, but the second");
}

TEST_CASE("a set metric refuses NaN") {
  const std::vector odd{1.0, std::nan("")};
  CHECK_MENTIONS(ERROR_OF(fn::jaccard{}(odd, odd)), "NaN at position 1");
  CHECK_MENTIONS(ERROR_OF(fn::jaccard{}(fn::as_flags(odd), odd)), "the first point has NaN");
  CHECK_MENTIONS(ERROR_OF(fn::jaccard{}(fn::as_set(odd), std::set{1.0})), "NaN as an item");
}

}  // namespace
