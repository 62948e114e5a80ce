#pragma once

// Exact sums over two points of 8-bit integers, eight coordinates to a lane. A metric opts in by
// naming one of these as its `byte_sum`, and giving `from_bytes(value)` on lanes of double.

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <farness/detail/fold/words.hpp>
#include <farness/detail/points/elements.hpp>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

/// Up to this length every sum of products fits 31 bits.
inline constexpr std::size_t longest_byte_point = 32768;

inline constexpr bool has_byte_lanes =
    std::endian::native == std::endian::little && simd::baseline_tier::register_bytes > 0;

template <class Metric, class A, class B>
concept sums_bytes =
    requires { typename Metric::byte_sum; } && one_of<element_t<A>, std::int8_t, std::uint8_t> &&
    std::is_same_v<element_t<A>, element_t<B>> && has_byte_lanes;

template <bool Signed>
struct byte_arithmetic {
  static constexpr std::uint64_t top_bits = 0x8080'8080'8080'8080;

  /// With the same gaps between them.
  FARNESS_INLINE static auto as_unsigned(const auto& x) { return Signed ? x ^ top_bits : x; }

  /// The instruction takes one signed and one unsigned operand, so b is moved by 128. The excess is
  /// the same sum with 0 for b.
  template <class V>
  FARNESS_INLINE static V add_moved(const V& halves, const V& a, const V& b) {
    return Signed ? add_byte_products(halves, b ^ top_bits, a)
                  : add_byte_products(halves, a, b ^ top_bits);
  }
  template <class V>
  FARNESS_INLINE static V excess(const V& a) {
    return joined(add_moved(V(0), a, V(0)));
  }
  template <class V>
  FARNESS_INLINE static V dot(const V& a, const V& b) {
    return joined(add_moved(V(0), a, b)) - excess(a);
  }

  // Sums of products are kept modulo 2^32, in the low half of a lane.
  FARNESS_INLINE static auto joined(const auto& halves) { return halves + (halves >> 32); }
  FARNESS_INLINE static auto low_half(const auto& sum) { return sum & 0xffff'ffffU; }
  FARNESS_INLINE static auto real(const auto& sum) {
    return to_real(low_half(sum ^ 0x8000'0000U)) - 0x1p31;
  }
};

/// Σ|a − b|
struct summed_gaps {
  template <bool Signed>
  struct fold : byte_arithmetic<Signed> {
    FARNESS_INLINE static auto term(const auto& a, const auto& b) {
      return sum_of_byte_gaps(fold::as_unsigned(a), fold::as_unsigned(b));
    }
    FARNESS_INLINE static auto value(const auto& sum) { return to_real(sum); }
  };
};

/// max |a − b|
struct largest_gap {
  template <bool Signed>
  struct fold : byte_arithmetic<Signed> {
    static constexpr std::size_t registers_per_pair = 2;

    FARNESS_INLINE static auto term(const auto& a, const auto& b) {
      return byte_gaps(fold::as_unsigned(a), fold::as_unsigned(b));
    }
    FARNESS_INLINE static auto combine(const auto& x, const auto& y) { return larger_bytes(x, y); }
    FARNESS_INLINE static auto value(const auto& eight) {
      const auto four = combine(eight, eight >> 32);
      const auto two = combine(four, four >> 16);
      return to_real(combine(two, two >> 8) & 0xff);
    }
  };
};

/// What the sums of products share.
template <bool Signed>
struct product_arithmetic : byte_arithmetic<Signed> {
  static constexpr auto needs = simd::extension::byte_products;

  template <class Total>
  FARNESS_INLINE static Total combine(const Total& x, const Total& y) {
    return from_parts<Total>([&](std::size_t p) FARNESS_LAMBDA {
      return product_arithmetic::low_half(product_arithmetic::joined(part(x, p)) +
                                          product_arithmetic::joined(part(y, p)));
    });
  }
};

/// Σ(a − b)². In integers, |a|² + |b|² − 2a·b loses nothing.
struct squared_gaps {
  template <bool Signed>
  struct fold : product_arithmetic<Signed> {
    FARNESS_INLINE static auto step(const auto& sum, const auto& a, const auto& b) {
      const auto gaps = byte_gaps(fold::as_unsigned(a), fold::as_unsigned(b));
      return add_like_byte_products<false>(sum, gaps, gaps);
    }
    FARNESS_INLINE static auto total_from(const auto& ab, const auto& aa, const auto& bb) {
      return aa + bb - ab - ab;
    }
    FARNESS_INLINE static auto value(const auto& sum) { return to_real(fold::low_half(sum)); }
  };
};

/// a·b
struct inner_product {
  template <bool Signed>
  struct fold : product_arithmetic<Signed> {
    FARNESS_INLINE static auto step(const auto& sum, const auto& a, const auto& b) {
      return add_like_byte_products<Signed>(sum, a, b);
    }
    FARNESS_INLINE static auto total_from(const auto& ab, const auto&, const auto&) { return ab; }
    FARNESS_INLINE static auto value(const auto& sum) { return fold::real(sum); }
  };
};

/// a·b, |a|², |b|², and |a|² |b|² − (a·b)², which is exact before it is rounded if a·b ≥ 0.
struct inner_products {
  template <bool Signed>
  struct fold : product_arithmetic<Signed> {
    FARNESS_INLINE static auto start(const auto& zero) { return std::array{zero, zero, zero}; }
    FARNESS_INLINE static auto step(const auto& sums, const auto& a, const auto& b) {
      return std::array{add_like_byte_products<Signed>(sums[0], a, b),
                        add_like_byte_products<Signed>(sums[1], a, a),
                        add_like_byte_products<Signed>(sums[2], b, b)};
    }
    FARNESS_INLINE static auto total_from(const auto& ab, const auto& aa, const auto& bb) {
      return std::array{ab, aa, bb};
    }
    FARNESS_INLINE static auto value(const auto& sums) {
      const auto area =
          fold::low_half(sums[1]) * fold::low_half(sums[2]) - square(fold::low_half(sums[0]));
      return std::array{fold::real(sums[0]), fold::real(sums[1]), fold::real(sums[2]),
                        to_real(area >> 32) * 0x1p32 + to_real(fold::low_half(area))};
    }
  };
};

template <class Metric, class Byte>
using byte_sum_t = typename Metric::byte_sum::template fold<std::is_signed_v<Byte>>;

template <class Metric, class Sum>
struct byte_pair_fold : Sum {
  const Metric& metric;

  FARNESS_INLINE auto finish(const auto& total) const {
    return metric.from_bytes(Sum::value(total));
  }
};

/// With each point's own sums taken once, a pair costs one instruction for each register.
template <class Metric, class Sum>
struct byte_product_fold {
  static constexpr auto needs = Sum::needs;
  Sum sum;
  const Metric& metric;

  FARNESS_INLINE static auto summarize(const auto& point) {
    return point.sum([](const auto& x)
                         FARNESS_LAMBDA { return std::array{Sum::dot(x, x), Sum::excess(x)}; });
  }
  FARNESS_INLINE static auto step(const auto& halves, const auto& a, const auto& b) {
    return Sum::add_moved(halves, a, b);
  }
  FARNESS_INLINE static auto combine(const auto& x, const auto& y) { return Sum::combine(x, y); }
  FARNESS_INLINE auto finish(const auto& halves, const auto& pair) const {
    return metric.from_bytes(Sum::value(
        Sum::total_from(Sum::joined(halves) - pair.left[1], pair.left[0], pair.right[0])));
  }
};

template <class Metric, class Sum>
using byte_matrix_fold =
    std::conditional_t<simd::extension_of<Sum> == simd::extension::byte_products,
                       byte_product_fold<Metric, Sum>, byte_pair_fold<Metric, Sum>>;

/// The last word is filled with zeros, which add nothing to any of the sums.
struct packed_bytes_reader {
  using element = std::uint64_t;
  std::size_t length;
  std::size_t width = (length + 7) / 8;

  template <class P>
  const element* read(const P& point, element* words) const {
    words[width - 1] = 0;
    auto* const bytes = reinterpret_cast<element_t<P>*>(words);
    if (const auto* const found = read_as(point, bytes); found != bytes) {
      std::memcpy(bytes, found, length);
    }
    return words;
  }
};

/// For two spans of `shortest_byte_run` to `longest_byte_point` bytes.
template <class Metric, class A, class B>
FARNESS_INLINE double measure_bytes(const Metric& metric, const A& a, const B& b) {
  using Sum = byte_sum_t<Metric, element_t<A>>;
  return metric.from_bytes(count_along<Sum>(a.size(), cursor_of(a), cursor_of(b))).first();
}

}  // namespace farness::detail::inline FARNESS_FLAGS
