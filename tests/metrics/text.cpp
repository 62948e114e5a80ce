#include <algorithm>
#include <farness/metrics/dice.hpp>
#include <farness/metrics/jaccard.hpp>
#include <farness/metrics/levenshtein.hpp>
#include <farness/ngrams.hpp>
#include <farness/pairwise.hpp>
#include <farness/search.hpp>
#include <list>
#include <numeric>
#include <string>
#include <vector>

#include "support/catch.hpp"
#include "support/samples.hpp"

namespace test {
namespace {

constexpr fn::levenshtein levenshtein;

std::size_t textbook_edits(const std::u32string& a, const std::u32string& b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char32_t symbol : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t best =
          std::min({diagonal + (symbol == b[j - 1] ? 0 : 1), row[j] + 1, row[j - 1] + 1});
      diagonal = std::exchange(row[j], best);
    }
  }
  return row.back();
}

TEST_CASE("Levenshtein's worked examples") {
  CHECK(levenshtein("kitten", "sitting") == 3);
  CHECK(levenshtein("", "abc") == 3);
  CHECK(levenshtein("ab", "ba") == 2);
  CHECK(levenshtein(U"naïve", std::u32string(U"naive")) == 1);
  CHECK(levenshtein(u8"naïve", u8"naive") == 2);
  CHECK(levenshtein(std::vector<std::string>{"to", "be"},
                    std::list<std::string>{"not", "to", "be"}) == 1);
  CHECK(levenshtein.similarity("kitten", "sitting") == 4.0 / 7);
  CHECK(levenshtein.similarity("", "") == 1);
}

TEST_CASE("Levenshtein matches the textbook table at every length, for every kind of symbol") {
  dice_cup cup(1);
  // Each shares one of its two bytes with another.
  const std::u32string alphabet{0x61, 0x161, 0x162, 0xe9};
  const auto letter = [&] { return alphabet[cup.word() % 4]; };
  const auto as_bytes = [&](const std::u32string& text) {
    std::string bytes;
    for (const char32_t c : text) bytes += "a\x80\xff"[alphabet.find(c)];
    return bytes;
  };
  for (std::size_t length = 0; length < 2200; length += length < 200 ? 1 : 999) {
    for (const double kept : {0.0, 0.9}) {
      CAPTURE(length, kept);
      std::u32string a(length, 0);
      std::ranges::generate(a, letter);
      std::u32string b;
      for (const char32_t c : a) {
        if (cup.chance(kept)) {
          b += c;
        } else {
          for (int n = cup.below(3); n > 0; --n) b += letter();
        }
      }
      const std::size_t expected = textbook_edits(a, b);
      CHECK(levenshtein(a, b) == expected);
      CHECK(levenshtein(as_bytes(b), as_bytes(a)) == expected);
      CHECK(levenshtein(a, std::vector<double>(b.begin(), b.end())) == expected);
    }
  }
}

TEST_CASE("names of any lengths go into matrices and searches") {
  const std::vector<std::string> names{"Koramangala", "Kormangala", "Indiranagar", "", "Jayanagar"};
  CHECK(fn::pairwise(names, levenshtein).row(0) ==
        Eigen::RowVector<std::uint32_t, 5>(0, 1, 8, 11, 7));
  for (const auto strategy : {fn::search_strategy::automatic, fn::search_strategy::metric_tree}) {
    CHECK(fn::search_index(names, levenshtein, strategy).within("Kormangla", 2) ==
          fn::neighbours<std::uint32_t>{{1, 1}, {0, 2}});
  }
  Eigen::Matrix<std::uint8_t, 2, 2> narrow;
  const std::vector<std::string> long_one{std::string(300, 'a'), ""};
  CHECK_MENTIONS(ERROR_OF(fn::pairwise_into(narrow, long_one, levenshtein)),
                 "cannot hold the distance 300");

  const fn::search_index index(names | std::views::transform(fn::ngrams(3)), fn::jaccard{});
  CHECK(index.nearest(fn::ngrams("Jayanagara", 3), 1)[0] == fn::neighbour<double>{4, 0.125});
}

TEST_CASE("ngrams are a set, and a short sequence is its own") {
  CHECK(fn::dice{}.similarity(fn::ngrams("Koramangala"), fn::ngrams("Kormangala")) == 16.0 / 19);
  CHECK(fn::jaccard{}.similarity(fn::ngrams("Koramangala"), fn::ngrams("Kormangala")) == 8.0 / 11);
  CHECK(fn::dice{}(fn::ngrams("aaaa"), fn::ngrams("aa")) == 0);
  CHECK(fn::dice{}(fn::ngrams("a"), fn::ngrams("b")) == 1);
  CHECK(fn::ngrams("").empty());
  CHECK((fn::ngrams(U"née") == std::vector<std::u32string>{U"né", U"ée"}));
  CHECK(fn::jaccard{}(fn::ngrams(std::list{1, 2, 3, 4}, 3), fn::ngrams(std::vector{2, 3, 4}, 3)) ==
        0.5);
  CHECK_MENTIONS(ERROR_OF(fn::ngrams("abc", 0)), "ngrams: n is 0");
}

}  // namespace
}  // namespace test
