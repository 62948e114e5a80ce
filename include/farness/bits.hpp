#pragma once

// Packed bits, lowest bit first.

#include <climits>
#include <cstddef>
#include <farness/detail/error.hpp>
#include <farness/detail/points/elements.hpp>
#include <farness/detail/points/held.hpp>
#include <farness/detail/points/index_iterator.hpp>
#include <farness/points.hpp>
#include <farness/readings.hpp>
#include <span>
#include <type_traits>
#include <utility>

namespace farness {
namespace detail::inline FARNESS_FLAGS {

template <class T>
concept word = unsigned_number<T> || std::is_same_v<T, std::byte>;

template <class P>
concept words = (sequence<P> || word<P>) && word<element_t<P>>;

template <class Word>
inline constexpr std::size_t bits_in = sizeof(Word) * CHAR_BIT;

template <class Word>
constexpr std::size_t words_for(std::size_t bit_count) {
  return bit_count / bits_in<Word> + (bit_count % bits_in<Word> != 0 ? 1 : 0);
}

}  // namespace detail::inline FARNESS_FLAGS

/// The first `bit_count` bits of some words. `get()` is the words.
template <class Words>
struct bit_row : ownership::held<Words> {
  static constexpr meaning read_as = meaning::packed_bits;
  std::size_t bit_count;
};

/// Rows of bits in memory that someone else owns.
template <class Word>
class bit_rows_view : public iteration::indexed_view<bit_rows_view<Word>> {
 public:
  static constexpr bool evenly_spaced = true;

  FARNESS_INLINE bit_rows_view() = default;
  FARNESS_INLINE bit_rows_view(const points_view<Word>& words, std::size_t bits_per_row)
      : words_(words), bits_per_row_(bits_per_row) {}

  [[nodiscard]] FARNESS_INLINE std::size_t size() const { return words_.size(); }
  [[nodiscard]] FARNESS_INLINE bit_row<std::span<const Word>> operator[](std::size_t i) const {
    return {ownership::held(words_[i]), bits_per_row_};
  }

 private:
  points_view<Word> words_;
  std::size_t bits_per_row_ = 0;
};

namespace detail::inline FARNESS_FLAGS {

struct bit_row_maker {
  template <class P>
    requires words<std::remove_cvref_t<P>>
  [[nodiscard]] FARNESS_INLINE bit_row<P> operator()(P&& packed) const {
    const std::size_t bit_count = capacity(packed);
    return {ownership::held<P>(std::forward<P>(packed)), bit_count};
  }

  template <class P>
    requires words<std::remove_cvref_t<P>>
  [[nodiscard]] FARNESS_INLINE bit_row<P> operator()(P&& packed, std::size_t bit_count) const {
    if (bit_count > capacity(packed)) {
      fail("bits", "asked for ", bit_count, " bits, but the words hold ", capacity(packed));
    }
    return {ownership::held<P>(std::forward<P>(packed)), bit_count};
  }

 private:
  template <class P>
  FARNESS_INLINE static std::size_t capacity(const P& packed) {
    return length_of(packed) * bits_in<element_t<P>>;
  }
};

}  // namespace detail::inline FARNESS_FLAGS

inline namespace FARNESS_FLAGS {

/// `bits(words)` or `bits(words, bit_count)`: unsigned words or bytes as one row of bits. Bits past
/// the count are ignored. It refers to an lvalue, takes over a temporary, and suits
/// std::views::transform. Throws std::invalid_argument if the words hold fewer bits.
inline constexpr detail::bit_row_maker bits{};

/// `count` rows of bits, each starting on a new word. Throws as `rows` does.
template <detail::word Word>
[[nodiscard]] bit_rows_view<Word> bit_rows(const Word* data, std::size_t count,
                                           std::size_t bits_per_row) {
  const std::size_t words_per_row = detail::words_for<Word>(bits_per_row);
  detail::check_buffer("bit_rows", data, count, words_per_row);
  return {rows(data, count, words_per_row), bits_per_row};
}

}  // namespace FARNESS_FLAGS
}  // namespace farness
