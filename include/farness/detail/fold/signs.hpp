#pragma once

// Looks for negative numbers during a pass that has to read them anyway.

#include <cstddef>
#include <farness/detail/fold/along.hpp>

namespace farness::detail::inline FARNESS_FLAGS {

template <class Tier, class T>
struct sign_watch {
  using V = simd::lanes_t<Tier, T>;
  /// As unsigned integers, negative numbers are the highest. That maximum has a far shorter latency
  /// than a minimum of reals, but takes a NaN with its sign bit set for negative too.
  static constexpr bool by_bits = Tier::integer_max_bytes >= sizeof(T);
  /// One for each point of a pair, so that neither waits for the other.
  V first = 0;
  V second = 0;

  template <class Cursor>
  struct cursor {
    Cursor plain;
    V& worst;

    template <class Lanes>
    [[nodiscard]] FARNESS_INLINE V load(std::size_t k) const {
      const V x = plain.template load<Lanes>(k);
      if constexpr (by_bits) {
        worst = from_bits(at_least(to_bits(worst), to_bits(x)));
      } else {
        worst = at_most(worst, x);
      }
      return x;
    }
  };

  /// `total_by_lane` of a pair, in one run.
  template <class Fold, class A, class B>
  FARNESS_INLINE auto total(const Fold& fold, std::size_t from, std::size_t length, A a, B b) {
    return total_by_lane<Tier, T, walk::one_run>(fold, from, length, cursor<A>{a, first},
                                                 cursor<B>{b, second});
  }

  [[nodiscard]] FARNESS_INLINE bool saw_negative() const {
    if constexpr (by_bits) {
      constexpr auto minus_zero = ~(~simd::bits_t<T>{} >> 1);
      return any(at_least(to_bits(first), to_bits(second)) > minus_zero);
    } else {
      return any(at_most(first, second) < 0);
    }
  }
};

}  // namespace farness::detail::inline FARNESS_FLAGS
