#pragma once

// Says what a sequence means, where its type does not.

#include <cstdint>
#include <farness/detail/points/held.hpp>
#include <farness/detail/points/sparse_traits.hpp>
#include <farness/detail/points/traits.hpp>
#include <type_traits>
#include <utility>

namespace farness {

enum class meaning : std::uint8_t { set, flags, symbols, packed_bits };

/// A sequence and how to read it. `get()` is the sequence.
template <meaning Meaning, class P>
struct reading : ownership::held<P> {
  static constexpr meaning read_as = Meaning;
};

namespace detail::inline FARNESS_FLAGS {

template <class P, meaning Meaning>
concept read_as_a = requires { requires P::read_as == Meaning; };

/// The sequence inside a reading or a row of bits, or else the point itself.
template <class P>
FARNESS_INLINE const auto& bare(const P& point) {
  if constexpr (requires { meaning{P::read_as}; }) {
    return point.get();
  } else {
    return point;
  }
}

template <class P>
using bare_t = std::remove_cvref_t<decltype(bare(std::declval<const P&>()))>;

/// A sparse vector, perhaps read as flags.
template <class P>
concept sparse = sparse_vector<P> || (read_as_a<P, meaning::flags> && sparse_vector<bare_t<P>>);

template <class P, meaning Meaning>
concept can_mean = numeric_point<P> || (Meaning != meaning::flags && sequence<P>) ||
                   (Meaning == meaning::set && set_container<P>) ||
                   (Meaning == meaning::flags && sparse_vector<P>);

template <meaning Meaning>
struct reading_maker {
  template <class P>
    requires can_mean<std::remove_cvref_t<P>, Meaning>
  [[nodiscard]] FARNESS_INLINE reading<Meaning, P> operator()(P&& point) const {
    return {ownership::held<P>(std::forward<P>(point))};
  }
};

}  // namespace detail::inline FARNESS_FLAGS

// Each refers to an lvalue, takes over a temporary, and suits std::views::transform.
inline namespace FARNESS_FLAGS {

/// The set of a sequence's elements: order and repeats do not count.
inline constexpr detail::reading_maker<meaning::set> as_set{};

/// Numbers as flags: any but 0 is a member. A metric refuses NaN.
inline constexpr detail::reading_maker<meaning::flags> as_flags{};

/// Unsigned numbers as categories, which Hamming compares whole and not bit by bit.
inline constexpr detail::reading_maker<meaning::symbols> as_symbols{};

}  // namespace FARNESS_FLAGS
}  // namespace farness
