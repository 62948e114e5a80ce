// Finds near-duplicates among 100,000 images by their 64-bit perceptual hashes. Resizing or
// recompressing an image flips only a few of those bits. The hashes here are random.

#include <cstdint>
#include <cstdio>
#include <farness/metrics/hamming.hpp>
#include <farness/search.hpp>
#include <print>
#include <random>
#include <vector>

namespace fn = farness;

int main() try {
  std::mt19937_64 random(1);
  std::vector<std::uint64_t> hashes(100'000);
  for (std::uint64_t& hash : hashes) hash = random();
  hashes[70'000] = hashes[12] ^ 0b1001'0001;

  const fn::search_index index(hashes, fn::hamming{});
  index.for_each_pair_within(4, [](std::size_t i, std::size_t j, std::uint32_t bits) {
    std::println("images {} and {} differ in {} bits", i, j, bits);
  });
} catch (const std::exception& error) {
  std::println(stderr, "{}", error.what());
  return 1;
}
