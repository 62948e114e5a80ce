#pragma once

// Runs a fold that counts along two runs of bytes, which it takes as 64-bit words. Counts are
// exact, so any order and any tier give the same bits. Bytes that are 0 in both must add nothing.

#include <array>
#include <cstddef>
#include <cstdint>
#include <farness/detail/fold/along.hpp>
#include <farness/detail/fold/lists.hpp>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

/// A shorter run fills no AVX2 register.
inline constexpr std::size_t shortest_byte_run = 32;

inline constexpr std::size_t word_bytes = sizeof(std::uint64_t);

/// The words that start at a byte.
template <class V, class Byte>
FARNESS_INLINE V words_at(contiguous_cursor<Byte> bytes, std::size_t first) {
  return V::load_bytes(bytes.first + first);
}

template <class V, class Byte>
FARNESS_INLINE V words_at(strided_cursor<Byte> bytes, std::size_t first) {
  std::array<std::uint8_t, word_bytes * V::size> gathered;
  for (std::size_t k = 0; k < gathered.size(); ++k) {
    gathered[k] = static_cast<std::uint8_t>(
        bytes.first[static_cast<std::ptrdiff_t>(first + k) * bytes.stride]);
  }
  return V::load_bytes(gathered.data());
}

/// A register whose last `count` bytes are all ones.
template <class V>
FARNESS_INLINE V last_bytes(std::size_t count) {
  constexpr std::uint64_t ones = ~std::uint64_t{0};
  static constexpr std::uint64_t edge[]{0,    0,    0,    0,    0,    0,    0,    0,
                                        ones, ones, ones, ones, ones, ones, ones, ones};
  return V::load_bytes(reinterpret_cast<const unsigned char*>(edge + 8 - V::size) + count);
}

/// Each lane's share of the total over `length` bytes, which must fill a register.
template <class V, class Fold, class A, class B>
FARNESS_INLINE auto count_by_lane(const Fold& fold, std::size_t length, A a, B b) {
  constexpr std::size_t width = word_bytes * V::size;
  constexpr std::type_identity<V> each;
  const std::size_t whole = (length - 1) / width;
  const auto total = total_of_run<2>(fold, detail::start<V>(fold, each, each), 0, whole,
                                     [&](const auto& so_far, std::size_t n) FARNESS_LAMBDA {
                                       return detail::step(fold, so_far, words_at<V>(a, n * width),
                                                           words_at<V>(b, n * width));
                                     });
  // The last register overlaps the one before.
  const V is_new = last_bytes<V>(length - whole * width);
  return detail::step(fold, total, words_at<V>(a, length - width) & is_new,
                      words_at<V>(b, length - width) & is_new);
}

template <class Fold>
struct count_job {
  using element = std::uint64_t;
  static constexpr auto needs = simd::extension_of<Fold>;

  template <class Tier, class A, class B>
  FARNESS_INLINE static auto run(std::size_t length, A a, B b) {
    using V = simd::lanes_t<Tier, element>;
    const auto total = combine_lanes(Fold{}, count_by_lane<V>(Fold{}, length, a, b));
    if constexpr (requires { Fold::value(total); }) {
      return numbers_of(Fold::value(total));
    } else {
      return numbers_of(total);
    }
  }
};

/// The total, or its `value` if the fold has one, for a pair of at least `shortest_byte_run` bytes.
template <class Fold, class A, class B>
FARNESS_INLINE auto count_along(std::size_t length, A a, B b) {
  return lane(simd::dispatch_within<count_job<Fold>>(length / word_bytes, length, a, b));
}

/// `Short` is for whole words that fill no register. Each lane then reads its own pair.
template <class Fold, bool Short>
struct counts_job {
  using element = std::uint64_t;
  static constexpr auto needs = simd::extension_of<Fold>;

  template <class Tier, class List, class Result>
  FARNESS_INLINE static void run(const Fold* fold, const List* pairs, Result* out) {
    using V = simd::lanes_t<Tier, element>;
    const std::size_t length = pairs->length;
    for (std::size_t first = 0, count = pairs->count; first < count; first += V::size) {
      const auto words = [&](const auto& side, std::size_t n) FARNESS_LAMBDA {
        return V::of([&](std::size_t i) FARNESS_LAMBDA {
          return simd::scalar::lanes<element>::load_bytes(side[first + i] + n * word_bytes).first();
        });
      };
      const auto across = [&](const auto& total, std::size_t n) FARNESS_LAMBDA {
        return detail::step(*fold, total, words(pairs->a, n), words(pairs->b, n));
      };
      const auto along = [&](std::size_t i) FARNESS_LAMBDA {
        return count_by_lane<V>(*fold, length, contiguous_cursor{pairs->a[first + i]},
                                contiguous_cursor{pairs->b[first + i]});
      };
      if constexpr (Short) {
        constexpr std::type_identity<V> each;
        const auto zero = detail::start<V>(*fold, each, each);
        fold->finish(total_of_run<1>(*fold, zero, 0, length / word_bytes, across))
            .store(out + first);
      } else {
        fold->finish(totals_side_by_side(*fold, along)).store(out + first);
      }
    }
  }
};

/// out[i] is the fold's `finish` for pair i. The list's length is in bytes.
template <bool AlsoShort, class Fold, class List, class Result>
FARNESS_INLINE listing count_list(const Fold& fold, const List& pairs, Result* out) {
  if (pairs.length >= shortest_byte_run) {
    simd::dispatch_from_common<counts_job<Fold, false>>(pairs.length / word_bytes, &fold, &pairs,
                                                        out);
    return listing::whole;
  }
  if constexpr (AlsoShort) {
    if (pairs.length % word_bytes == 0) {
      simd::dispatch_from_common<counts_job<Fold, true>>(SIZE_MAX, &fold, &pairs, out);
      return listing::whole;
    }
  }
  return listing::declined;
}

}  // namespace farness::detail::inline FARNESS_FLAGS
