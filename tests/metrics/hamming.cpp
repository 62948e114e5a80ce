#include <array>
#include <bit>
#include <bitset>
#include <cmath>
#include <cstdint>
#include <farness/metrics/hamming.hpp>
#include <farness/metrics/jaccard.hpp>
#include <farness/pairwise.hpp>
#include <list>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>

#include "support/catch.hpp"
#include "support/samples.hpp"

namespace {

constexpr fn::hamming hamming;

TEST_CASE("text is compared without its terminator") {
  const char* pointer = "work";
  const char unterminated[]{'w', 'a', 'l', 'l'};
  CHECK(hamming("walk", "work") == 2);
  CHECK(hamming(std::string("walk"), pointer) == 2);
  CHECK(hamming(std::string_view("walk"), unterminated) == 1);
  CHECK(hamming("a\0b", "a\0c") == 1);  // NOLINT(bugprone-string-literal-with-embedded-nul)
  CHECK(hamming(U"größe", std::u32string(U"grüße")) == 1);
  CHECK(fn::hamming_fraction{}("walk", "work") == 0.5);
  CHECK(fn::pairwise(std::vector{"walk", "work", "talk"}, hamming)(1, 2) == 3);
  CHECK(ERROR_OF(hamming("walk", "walks")) ==
        "hamming: the first point has length 4, but the second point has length 5");
  pointer = nullptr;
  CHECK_MENTIONS(ERROR_OF(hamming(pointer, "")), "null pointer");
}

TEST_CASE("any elements that compare with == are symbols") {
  enum class base : std::uint8_t { a, c };
  const std::vector<std::vector<std::string>> rows{{"red", "small"}, {"red", "large"}};
  CHECK(hamming(rows[0], rows[1]) == 1);
  CHECK(fn::pairwise(rows, hamming)(1, 0) == 1);
  CHECK(hamming(std::list{base::a, base::c}, std::array{base::a, base::a}) == 1);
  CHECK(hamming(std::array{0.0, std::nan("")}, std::array{-0.0, std::nan("")}) == 1);
  CHECK(hamming(std::array{1, 2}, std::array{1.0F, 2.5F}) == 1);
  CHECK(hamming(-5, 6) == 1);
}

TEST_CASE("unsigned elements are bits or symbols, as the caller says") {
  const std::vector<std::uint8_t> a{0xFF, 1};
  const std::vector<std::uint8_t> b{0x0F, 1};
  CHECK(hamming(fn::bits(a), fn::bits(b)) == 4);
  CHECK(hamming(fn::as_symbols(a), fn::as_symbols(b)) == 1);
  CHECK(hamming(fn::as_symbols(std::array{UINT32_MAX}), std::array{-1}) == 1);
  CHECK(hamming(fn::as_symbols(std::array{UINT64_MAX}), std::array{std::int64_t{-1}}) == 1);
  CHECK(hamming(fn::bits(std::byte{7}), fn::bits(std::array{std::byte{0}})) == 3);
  STATIC_REQUIRE_FALSE(fn::metric_for<fn::hamming, std::vector<std::uint8_t>>);
  STATIC_REQUIRE_FALSE(fn::metric_for<fn::hamming, std::vector<std::byte>>);
}

TEST_CASE("unsigned integers and bitsets are rows of bits") {
  CHECK(hamming(0b10110U, 0b11101U) == 3);
  CHECK(hamming(UINT64_MAX, 1U) == 63);
  CHECK(fn::hamming_fraction{}(std::uint8_t{3}, std::uint8_t{0}) == 0.25);
  CHECK(hamming(std::bitset<5>("10110"), std::bitset<5>("11101")) == 3);

  std::bitset<701> set;
  std::vector<bool> flags(701);
  for (const std::size_t k : {0U, 63U, 64U, 500U, 700U}) flags[k] = set[k] = true;
  CHECK(hamming(set, flags) == 0);
  CHECK(hamming(~set, flags) == 701);
  CHECK(fn::pairwise(std::vector{set, ~set}, std::vector{flags, flags}, hamming)(1, 0) == 701);

  CHECK(fn::pairwise(std::ranges::ref_view(flags), hamming)(63, 62) == 1);

  const std::vector<std::uint64_t> hashes{0, 7, UINT64_MAX};
  CHECK(fn::condensed(hashes, hamming)(1, 2) == 61);
}

TEST_CASE("twenty flags with three set, one of them shared") {
  const std::array<bool, 20> a{true, true, true};
  const std::array<bool, 20> b{false, false, true, true, true};
  CHECK(hamming(a, b) == 4);
  CHECK(fn::hamming_fraction{}.similarity(a, b) == 0.8);
  CHECK(fn::jaccard{}.similarity(a, b) == 0.2);
}

TEST_CASE("bits past a row's length are ignored") {
  const std::array<std::uint8_t, 9> none{};
  const std::array<std::uint8_t, 9> last{0, 0, 0, 0, 0, 0, 0, 0, 0xFF};
  CHECK(hamming(fn::bits(none, 72), fn::bits(last, 72)) == 8);
  CHECK(hamming(fn::bits(std::uint8_t{0xFF}, 5), fn::bits(std::uint8_t{0x05}, 5)) == 3);
  CHECK(ERROR_OF(fn::bits(none, 73)) == "bits: asked for 73 bits, but the words hold 72");
}

TEMPLATE_TEST_CASE("packed rows of any length agree with a count bit by bit", "", std::uint8_t,
                   std::uint64_t) {
  constexpr std::size_t word = 8 * sizeof(TestType);
  constexpr std::size_t count = 35;
  test::dice_cup cup(41);
  for (std::size_t length = 0; length < 1400; length += length < 130 ? 1 : 61) {
    CAPTURE(length);
    const std::size_t width = (length + word - 1) / word;
    std::vector<TestType> packed(count * width);
    for (TestType& bits : packed) bits = static_cast<TestType>(cup.word());
    const auto rows = fn::bit_rows(packed.data(), count, length);
    const auto differing = fn::pairwise(rows, hamming);
    const auto unshared = fn::pairwise(rows, fn::jaccard{});

    for (const std::size_t j : {1U, 34U}) {
      std::uint32_t one = 0;
      std::uint32_t either = 0;
      for (std::size_t k = 0; k < length; ++k) {
        const bool a = (packed[k / word] >> k % word & 1) != 0;
        const bool b = (packed[j * width + k / word] >> k % word & 1) != 0;
        one += a != b ? 1 : 0;
        either += a || b ? 1 : 0;
      }
      const double ratio = either == 0 ? 0 : static_cast<double>(one) / either;
      const std::list<TestType> scattered(rows[j].get().begin(), rows[j].get().end());
      CHECK(hamming(rows[0], rows[j]) == one);
      CHECK(hamming(rows[0], fn::bits(scattered, length)) == one);
      CHECK(differing(0, static_cast<Eigen::Index>(j)) == one);
      CHECK(fn::jaccard{}(rows[0], rows[j]) == ratio);
      CHECK(unshared(0, static_cast<Eigen::Index>(j)) == ratio);
    }
  }
}

TEST_CASE("a row too long to count is refused before it is read") {
  const std::uint64_t word = 0;
  const auto row = fn::bit_rows(&word, 1, std::size_t{1} << 32)[0];
  CHECK(LENGTH_ERROR_OF(hamming(row, row)) ==
        "hamming: the first point has length 4294967296, but the limit is 4294967295");
}

}  // namespace
