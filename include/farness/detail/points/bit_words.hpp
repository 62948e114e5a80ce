#pragma once

// Reads packed bits, bitsets, unsigned integers, bools and flags alike as 64-bit words.

#include <bit>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <farness/bits.hpp>
#include <farness/detail/fold/words.hpp>
#include <farness/detail/points/elements.hpp>
#include <farness/detail/simd/special_values.hpp>
#include <farness/readings.hpp>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

inline constexpr std::size_t word_bits = 64;

template <class P>
inline constexpr bool is_bitset = false;

template <std::size_t N>
inline constexpr bool is_bitset<std::bitset<N>> = true;

template <class P>
concept packed_row = read_as_a<P, meaning::packed_bits>;

/// A point whose type says that it is bits.
template <class P>
concept bit_point =
    packed_row<P> || is_bitset<P> || unsigned_number<P> || read_as_a<P, meaning::flags>;

/// That, or numbers which must all be 0 or 1.
template <class P>
concept flag_point = bit_point<P> || numeric_point<P>;

/// A point whose bytes are its bits in order. Every standard library lays a bitset out so.
template <class P>
concept bytes_in_order =
    std::endian::native == std::endian::little &&
    (is_bitset<P> || unsigned_number<P> ||
     (packed_row<P> && requires(const P& point) { elements_of(point.get()).data(); }));

/// The number of bits. Between two unsigned integers it is that of the wider.
template <class A, class B, class P>
FARNESS_INLINE std::size_t bit_length(const P& point) {
  if constexpr (unsigned_number<A> && unsigned_number<B>) {
    return sizeof(A) > sizeof(B) ? bits_in<A> : bits_in<B>;
  } else if constexpr (unsigned_number<P>) {
    return bits_in<P>;
  } else if constexpr (packed_row<P>) {
    return point.bit_count;
  } else if constexpr (is_bitset<P>) {
    return point.size();
  } else {
    return length_of(bare(point));
  }
}

template <class P>
FARNESS_INLINE void check_flags([[maybe_unused]] std::string_view who,
                                [[maybe_unused]] const P& point, [[maybe_unused]] point_label label,
                                [[maybe_unused]] bool may_be_missing = false) {
  using T = element_t<bare_t<P>>;
  constexpr bool any_number = read_as_a<P, meaning::flags>;
  if constexpr (any_number ? std::is_floating_point_v<simd::unhalved_t<T>>
                           : !bit_point<P> && !std::is_same_v<T, bool>) {
    const auto& in_place = stored(bare(point));
    const auto flags = elements_of(in_place);
    for (std::size_t k = 0; k < flags.size(); ++k) {
      if (simd::is_nan(flags[k])) {
        if (may_be_missing) continue;
        fail(who, label, " has NaN at position ", k, ", which is neither in a set nor out of it");
      }
      if (!any_number && flags[k] != 0 && flags[k] != 1) {
        fail(who, label, " has ", flags[k], " at position ", k,
             ", but a flag is 0 or 1; use as_set if these are ids, or as_flags if any number but 0 "
             "means a member");
      }
    }
  }
}

/// Whole words of any alignment, and then the bits that are left over.
struct word_run {
  const unsigned char* whole;
  std::uint64_t rest;
};

struct first_byte {
  template <bytes_in_order P>
  FARNESS_INLINE const unsigned char* operator()(const P& point) const {
    const void* first = &point;
    if constexpr (packed_row<P>) first = elements_of(point.get()).data();
    return static_cast<const unsigned char*>(first);
  }
};

template <bytes_in_order P>
FARNESS_INLINE word_run words_in_place(const P& point, std::size_t bit_count) {
  const unsigned char* const bytes = first_byte{}(point);
  const std::size_t rest_bits = bit_count % word_bits;
  std::uint64_t rest = 0;
  for (std::size_t bit = 0; bit < rest_bits; bit += CHAR_BIT) {
    rest |= std::uint64_t{bytes[(bit_count - rest_bits + bit) / CHAR_BIT]} << bit;
  }
  return {bytes, rest & ((std::uint64_t{1} << rest_bits) - 1)};
}

/// Writes `count` fields, each `FieldBits` wide, into words, and clears the rest of the last.
template <std::size_t FieldBits, class Field>
void pack_fields(std::uint64_t* words, std::size_t bit_count, const Field& field) {
  for (std::size_t first = 0; first < bit_count; first += word_bits) {
    const std::size_t used = bit_count - first < word_bits ? bit_count - first : word_bits;
    std::uint64_t packed = 0;
    for (std::size_t bit = 0; bit < used; bit += FieldBits) {
      packed |= static_cast<std::uint64_t>(field((first + bit) / FieldBits)) << bit;
    }
    words[first / word_bits] = packed & (~std::uint64_t{0} >> (word_bits - used));
  }
}

/// The reader (see basic_metric.hpp) for every flag point.
struct bit_reader {
  using element = std::uint64_t;
  std::size_t bit_count;
  std::size_t width = words_for<element>(bit_count);

  template <class P>
  const element* read(const P& point, element* words) const {
    if constexpr (unsigned_number<P> && sizeof(P) <= sizeof(element)) {
      words[0] = point;
    } else if constexpr (bytes_in_order<P>) {
      const word_run run = words_in_place(point, bit_count);
      const std::size_t whole = bit_count / word_bits;
      if (whole != 0) std::memcpy(words, run.whole, whole * sizeof(element));
      if (whole != width) words[whole] = run.rest;
    } else if constexpr (is_bitset<P>) {
      pack_fields<1>(words, bit_count, [&](std::size_t k) { return point[k]; });
    } else {
      const auto& in_place = stored(bare(point));
      const auto fields = elements_of(in_place);
      if constexpr (packed_row<P>) {
        pack_fields<bits_in<element_t<bare_t<P>>>>(words, bit_count,
                                                   [&](std::size_t k) { return fields[k]; });
      } else {
        pack_fields<1>(words, bit_count, [&](std::size_t k) { return fields[k] != 0; });
      }
    }
    return words;
  }
};

/// Calls `use` with the point's words, which are packed first only if they have to be.
template <class P, class Use>
FARNESS_INLINE auto with_words(const P& point, std::size_t bit_count, const Use& use) {
  if constexpr (unsigned_number<P> && sizeof(P) <= sizeof(std::uint64_t)) {
    const std::uint64_t widened = point;
    return use(word_run{reinterpret_cast<const unsigned char*>(&widened),
                        bit_count < word_bits ? widened : 0});
  } else if constexpr (bytes_in_order<P>) {
    return use(words_in_place(point, bit_count));
  } else {
    const bit_reader reader{bit_count};
    copied_elements<std::uint64_t> scratch(reader.width);
    const std::uint64_t* packed = reader.read(point, scratch.data());
    return use(word_run{reinterpret_cast<const unsigned char*>(packed),
                        bit_count % word_bits != 0 ? packed[bit_count / word_bits] : 0});
  }
}

template <class Counts>
FARNESS_INLINE auto count_words(word_run a, word_run b, std::size_t bit_count) {
  using V = simd::scalar::lanes<std::uint64_t>;
  const std::size_t words = bit_count / word_bits;
  auto total = detail::start<V>(Counts{}, std::type_identity<V>{}, std::type_identity<V>{});
  if (words >= simd::short_length) {
    assign(total, count_along<Counts>(words * word_bytes, contiguous_cursor{a.whole},
                                      contiguous_cursor{b.whole}));
  } else {
    for (std::size_t k = 0; k < words * word_bytes; k += word_bytes) {
      assign(total,
             detail::step(Counts{}, total, V::load_bytes(a.whole + k), V::load_bytes(b.whole + k)));
    }
  }
  if (bit_count % word_bits != 0) {
    assign(total, detail::step(Counts{}, total, V(a.rest), V(b.rest)));
  }
  return numbers_of(total);
}

/// The sum of `Counts::term` over the words of two flag points.
template <class Counts, class A, class B>
FARNESS_INLINE auto count_bits(const A& a, const B& b, std::size_t bit_count) {
  return with_words(a, bit_count, [&](word_run words_a) FARNESS_LAMBDA {
    return with_words(b, bit_count, [&](word_run words_b) FARNESS_LAMBDA {
      return count_words<Counts>(words_a, words_b, bit_count);
    });
  });
}

/// Rows whose bytes can be read where they are. A narrow integer may have to be widened.
template <class Points, class P = typename Points::point>
concept listable_bits =
    lasting<Points> && bytes_in_order<P> && (!unsigned_number<P> || sizeof(P) == word_bytes);

/// `fold_for(bit_count)` makes a fold that counts, and has a `finish`.
template <listable_bits Left, listable_bits Right, class Maker, class Result>
FARNESS_INLINE listing count_bit_list(const list_side<Left>& a, const list_side<Right>& b,
                                      std::size_t count, const Maker& fold_for, Result* out) {
  const std::size_t bit_count = bit_length<typename Left::point, typename Right::point>(a[0]);
  if (bit_count % CHAR_BIT != 0) return listing::declined;
  return count_list<true>(fold_for(bit_count),
                          list_of(a, b, count, bit_count / CHAR_BIT, first_byte{}), out);
}

}  // namespace farness::detail::inline FARNESS_FLAGS
