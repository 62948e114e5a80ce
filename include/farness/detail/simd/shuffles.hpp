#pragma once

#include <array>
#include <cstddef>
#include <farness/detail/simd/lanes_base.hpp>
#include <utility>

namespace farness::detail::simd::inline FARNESS_FLAGS {

template <std::size_t Distance>
struct from_partner {
  static constexpr std::size_t lane(std::size_t i) { return i ^ Distance; }
};

template <std::size_t Size, std::size_t First>
struct from_each_in_turn {
  static constexpr std::size_t lane(std::size_t i) { return First + i / 2 + i % 2 * Size; }
};

template <std::size_t Size, std::size_t Distance, bool Upper>
struct from_halves {
  static constexpr std::size_t lane(std::size_t i) {
    return ((i & Distance) != 0 ? Size : 0) + (Upper ? i | Distance : i & ~Distance);
  }
};

template <std::size_t Size, std::size_t Distance>
struct from_below {
  static constexpr std::size_t lane(std::size_t i) { return Size + i - Distance; }
};

template <std::size_t Lane>
struct from_one {
  static constexpr std::size_t lane(std::size_t /*i*/) { return Lane; }
};

/// In each group of 2 × Distance lanes: the lower or upper half of x's group, then that of y's.
template <std::size_t Distance, bool Upper, any_lanes V>
FARNESS_INLINE V halves_of(const V& x, const V& y) {
  return shuffle(from_halves<V::size, Distance, Upper>{}, x, y,
                 std::make_index_sequence<V::size>{});
}

/// Swaps each lane with the one that is `Distance`, a power of two, away.
template <std::size_t Distance, any_lanes V>
FARNESS_INLINE V exchange(const V& x) {
  return shuffle(from_partner<Distance>{}, x, x, std::make_index_sequence<V::size>{});
}

/// Lane i holds the sum of the lanes up to i.
template <std::size_t Distance = 1, any_lanes V>
FARNESS_INLINE V running_totals(const V& x) {
  if constexpr (Distance == V::size) {
    return x;
  } else {
    return running_totals<2 * Distance>(
        x + shuffle(from_below<V::size, Distance>{}, V(0), x, std::make_index_sequence<V::size>{}));
  }
}

/// The last lane's number, in every lane.
template <any_lanes V>
FARNESS_INLINE V last_lane(const V& x) {
  if constexpr (V::size == 1) {
    return x;
  } else {
    return shuffle(from_one<V::size - 1>{}, x, x, std::make_index_sequence<V::size>{});
  }
}

/// Transposes a square of numbers, one row in each register.
template <any_lanes V>
FARNESS_INLINE void transpose(std::array<V, V::size>& rows) {
  if constexpr (V::size > 1) {
    constexpr std::size_t half = V::size / 2;
    constexpr std::make_index_sequence<V::size> each_lane;
    // A perfect shuffle rotates the bits of (row, lane) by one; log2(size) of them swap the two.
#pragma GCC unroll 4
    for (std::size_t rotated = 1; rotated < V::size; rotated *= 2) {
      std::array<V, V::size> next;
#pragma GCC unroll 8
      for (std::size_t r = 0; r < half; ++r) {
        next[2 * r] = shuffle(from_each_in_turn<V::size, 0>{}, rows[r], rows[r + half], each_lane);
        next[2 * r + 1] =
            shuffle(from_each_in_turn<V::size, half>{}, rows[r], rows[r + half], each_lane);
      }
#pragma GCC unroll 16
      for (std::size_t r = 0; r < V::size; ++r) rows[r] = next[r];
    }
  }
}

}  // namespace farness::detail::simd::inline FARNESS_FLAGS
