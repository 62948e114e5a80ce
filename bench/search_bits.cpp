// Search among rows of bits, beside our own matrix and our own scan.

#include <algorithm>
#include <cstdint>
#include <farness/metrics/hamming.hpp>
#include <farness/metrics/jaccard.hpp>
#include <farness/pairwise.hpp>
#include <farness/search.hpp>
#include <limits>
#include <random>
#include <vector>

#include "duel.hpp"
#include "searches.hpp"

namespace bench {
namespace {

namespace fn = farness;

std::vector<std::uint64_t> random_words(std::size_t count, unsigned seed) {
  std::vector<std::uint64_t> words(count);
  std::ranges::generate(words, std::mt19937_64(seed));
  return words;
}

/// Against the matrix itself, or the stricter test: the matrix streamed through the cache.
template <class Metric>
void against_matrix(std::size_t bits, std::size_t k, bool streamed) {
  const std::string name = "search/" + std::string(Metric::name) + "/bits/" + std::to_string(bits) +
                           "/top" + std::to_string(k) + (streamed ? "/streamed" : "");
  const terms against{"our matrix", k == 10 && !streamed ? std::optional(1.0) : std::nullopt};
  add_duel(name, against, [=](const auto& time) {
    constexpr std::size_t count = 100'003;
    constexpr std::size_t query_count = 360;
    const auto words = random_words((count + query_count) * bits / 64, 1);
    const auto points = fn::bit_rows(words.data(), count, bits);
    const auto queries = fn::bit_rows(words.data() + count * bits / 64, query_count, bits);
    const fn::search_index index(points, Metric{});
    const auto ours = [&] { return index.nearest_each(queries, k)[0][0].distance; };
    fn::distance_matrix<decltype(ours())> out(streamed ? 0 : query_count, count);
    const auto matrix = [&] {
      if (!streamed) {
        fn::pairwise_into(out, queries, points, Metric{});
        return out.row(0).minCoeff();
      }
      auto least = std::numeric_limits<decltype(ours())>::max();
      fn::for_each_block(queries, points, Metric{}, [&](auto row, auto, const auto& block) {
        if (row == 0) least = std::min(least, block.row(0).minCoeff());
      });
      return least;
    };
    time(finding(ours, matrix, count * query_count));
  });
}

/// One hash in ten is an earlier one with up to six bits flipped.
std::vector<std::uint64_t> near_duplicates(std::size_t count) {
  auto hashes = random_words(count, 1);
  std::mt19937_64 random(2);
  for (std::size_t i = 10; i < count; i += 10) {
    hashes[i] = hashes[random() % i];
    for (auto flips = random() % 7; flips > 0; --flips) hashes[i] ^= 1ULL << random() % 64;
  }
  return hashes;
}

std::size_t close_pairs(const std::vector<std::uint64_t>& hashes, fn::search_strategy strategy) {
  std::size_t pairs = 0;
  fn::search_index(hashes, fn::hamming{}, strategy).for_each_pair_within(4, [&](auto, auto, auto) {
    ++pairs;
  });
  return pairs;
}

void add_hash_duels() {
  using enum fn::search_strategy;
  add_duel("search/hashes/100000/within4", {"our scan", {}}, [](const auto& time) {
    const auto hashes = near_duplicates(100'000);
    time(finding([&] { return close_pairs(hashes, automatic); },
                 [&] { return close_pairs(hashes, scan); }, hashes.size()));
  });
  add_duel("search/hashes/1000000/within4", {"a tenth, x10", {}}, [](const auto& time) {
    const auto hashes = near_duplicates(1'000'000);
    const auto tenth = near_duplicates(100'000);
    const auto ten_small = [&] {
      for (int repeat = 0; repeat < 10; ++repeat) close_pairs(tenth, automatic);
    };
    time({[&] { close_pairs(hashes, automatic); }, ten_small,
          [&] { return close_pairs(hashes, automatic) == close_pairs(hashes, scan); },
          hashes.size()});
  });
}

const registration search_bits_duels([] {
  for (const std::size_t bits : {64U, 256U, 832U, 2048U}) {
    for (const auto& [k, streamed] :
         {std::pair{1U, false}, {10U, false}, {1000U, false}, {10U, true}}) {
      against_matrix<fn::hamming>(bits, k, streamed);
      against_matrix<fn::jaccard>(bits, k, streamed);
    }
  }
  add_hash_duels();
});

}  // namespace
}  // namespace bench
