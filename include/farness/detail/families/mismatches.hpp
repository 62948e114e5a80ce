#pragma once

// The family of metrics that count the positions at which bits or symbols differ.

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <farness/detail/families/basic_metric.hpp>
#include <farness/detail/families/vectors.hpp>
#include <farness/detail/fold/single_pair.hpp>
#include <farness/detail/points/bit_words.hpp>
#include <farness/detail/points/elements.hpp>
#include <farness/detail/points/symbols.hpp>
#include <farness/detail/range_concepts.hpp>
#include <string_view>
#include <type_traits>
#include <utility>

namespace farness::detail::inline FARNESS_FLAGS {

/// Packed bits, or categories?
template <class P>
concept unsigned_sequence = sequence<P> && word<element_t<P>>;

template <class P>
concept bool_point = numeric_point<P> && std::same_as<element_t<P>, bool>;

template <class P, class Bits>
concept flags_beside =
    bit_point<Bits> && flag_point<P> && !unsigned_sequence<P> && (bit_point<P> || sequence<P>);

template <class A, class B>
concept bit_pair = flags_beside<A, B> || flags_beside<B, A> || (bool_point<A> && bool_point<B>);

template <class P>
concept symbol_point = read_as_a<P, meaning::symbols> || (sequence<P> && !unsigned_sequence<P>) ||
                       (std::is_arithmetic_v<simd::unhalved_t<P>> && !unsigned_number<P>);

template <class A, class B>
concept symbol_pair = symbol_point<A> && symbol_point<B> &&
                      requires(const simd::unhalved_t<symbol_t<A>>& a,
                               const simd::unhalved_t<symbol_t<B>>& b) { a == b; };

/// A lane type, at least as wide as `Result`, in which S and T are equal exactly when their values
/// are; or void if there is none.
template <class Result, class S, class T>
consteval auto symbol_lane() {
  constexpr std::size_t widest = sizeof(S) > sizeof(T) ? sizeof(S) : sizeof(T);
  constexpr bool narrow_result = sizeof(Result) == 4;
  if constexpr (!std::is_arithmetic_v<S> || !std::is_arithmetic_v<T> || widest > 8) {
    return std::type_identity<void>{};
  } else if constexpr (std::is_integral_v<S> && std::is_integral_v<T>) {
    // A sign needs a spare bit, or -1 would equal the largest unsigned number.
    constexpr std::size_t bytes = widest + (std::is_signed_v<S> != std::is_signed_v<T> ? 1 : 0);
    return std::type_identity<std::conditional_t<
        (bytes > 8), void,
        std::conditional_t<narrow_result && bytes <= 4, std::uint32_t, std::uint64_t>>>{};
  } else if constexpr ((std::is_integral_v<S> && sizeof(S) == 8) ||
                       (std::is_integral_v<T> && sizeof(T) == 8)) {
    return std::type_identity<void>{};
  } else {
    constexpr bool floats = std::is_same_v<S, float> && std::is_same_v<T, float>;
    return std::type_identity<std::conditional_t<narrow_result && floats, float, double>>{};
  }
}

struct differing_bits {
  static constexpr auto needs = simd::extension::bit_counts;
  FARNESS_INLINE static auto term(const auto& a, const auto& b) { return popcount(a ^ b); }
};

struct differing_symbols {
  FARNESS_INLINE static auto term(const auto& a, const auto& b) { return one_if(a != b); }
};

/// Eight symbols to a lane.
struct differing_bytes {
  template <class V>
  FARNESS_INLINE static V term(const V& a, const V& b) {
    return sum_of_byte_gaps(smaller_bytes(a ^ b, V(0x0101'0101'0101'0101U)), V(0));
  }
};

template <class A, class B>
concept byte_symbols = has_byte_lanes && std::is_integral_v<element_t<A>> &&
                       sizeof(element_t<A>) == 1 && std::is_same_v<element_t<A>, element_t<B>>;

template <class Metric, class Differences>
struct mismatch_fold : Differences {
  std::size_t length;

  FARNESS_INLINE auto finish(const auto& count) const { return Metric::distance_of(count, length); }

  template <class V>
    requires(sizeof(simd::element_t<V>) == 8)  // or a high limit would itself have the sign bit
  FARNESS_INLINE V headroom(const V& count, const auto& /*pair*/, std::integral auto limit) const {
    return limit - finish(count);
  }

  /// The most bits that can differ within a radius that is not negative.
  [[nodiscard]] std::size_t most_differing_bits(double radius) const
    requires std::same_as<Differences, differing_bits>
  {
    std::size_t count = 0;
    using whole = simd::scalar::lanes<std::uint64_t>;
    while (count < length && static_cast<double>(finish(whole(count + 1)).first()) <= radius) {
      ++count;
    }
    return count;
  }
};

struct mismatches {
  std::uint64_t count;
  std::size_t length;
};

/// Hamming as a fold on numbers, whose positions can be weighted.
template <class Metric, bool Fraction>
struct symbols_as_numbers : basic_metric<symbols_as_numbers<Metric, Fraction>, vector_family> {
  static constexpr std::string_view name = Metric::name;
  static constexpr metric_properties properties() { return true_metric; }
  static constexpr error_bound error(double t) { return {.relative = t}; }

  template <class V>
  FARNESS_INLINE static auto term(const V& a, const V& b) {
    return std::array{select(a != b, V(1), V(0)), V(1)};
  }
  FARNESS_INLINE static auto finish(const auto& n) {
    return Fraction ? n[0] / select(n[1] == 0, 1, n[1]) : n[0];
  }
};

template <class Result>
struct mismatch_family {
  template <class Metric>
  static auto on_numbers(const Metric& /*metric*/, bool /*may_be_missing*/) {
    return symbols_as_numbers<Metric, std::is_floating_point_v<Result>>{};
  }

  template <class A, class B>
  static constexpr bool accepts = bit_pair<A, B> || symbol_pair<A, B>;

  template <class A, class B>
  static void explain() {
    if constexpr (unsigned_sequence<A> || unsigned_sequence<B>) {
      static_assert(
          never<A, B>,
          "farness: a range of unsigned integers or bytes could be packed bits or categories; "
          "say bits(range) or as_symbols(range)");
    } else if constexpr (set_container<A> || set_container<B>) {
      explain_set_without_positions<A, B>();
    } else {
      static_assert(never<A, B>,
                    "farness: hamming takes two rows of bits (unsigned integers, std::bitset, "
                    "bits, as_flags) or two sequences whose elements compare with ==");
    }
  }

  template <class A, class B>
  using result = Result;

  template <class Metric, class P>
  static constexpr bool checks_length_only = packed_row<P> || unsigned_number<P> || text<P>;

  template <class A, class B, class Metric, class P>
  FARNESS_INLINE static std::size_t check(const Metric&, const P& point, point_label label) {
    std::size_t length = 0;
    if constexpr (bit_pair<A, B>) {
      check_flags(Metric::name, point, label);
      length = bit_length<A, B>(point);
    } else {
      length = length_of(bare(point));
    }
    check_countable(Metric::name, length, label);
    return length;
  }

  template <class Metric, class A, class B>
  FARNESS_INLINE static mismatches count(const Metric& metric, const A& a, const B& b) {
    const std::size_t length = check_pair<mismatch_family>(metric, a, b);
    if constexpr (bit_pair<A, B>) {
      return {count_bits<differing_bits>(a, b, length), length};
    } else {
      return {count_symbols(bare(a), bare(b)), length};
    }
  }

  template <class Metric, class A, class B>
  FARNESS_INLINE static auto measure(const Metric& metric, const A& a, const B& b) {
    const mismatches found = count(metric, a, b);
    return static_cast<Result>(
        Metric::distance_of(simd::scalar::lanes<std::uint64_t>(found.count), found.length).first());
  }

  template <class Metric, listable_bits Left, listable_bits Right>
  FARNESS_INLINE static listing measure_list(const Metric& /*metric*/, const list_side<Left>& a,
                                             const list_side<Right>& b, std::size_t count,
                                             Result* out) {
    const auto fold_for = [](std::size_t length) FARNESS_LAMBDA {
      return mismatch_fold<Metric, differing_bits>{{}, length};
    };
    return count_bit_list(a, b, count, fold_for, out);
  }

  template <class Metric, listable Left, listable Right, class A = typename Left::point,
            class B = typename Right::point>
    requires byte_symbols<A, B> && symbol_pair<A, B> && (!bit_pair<A, B>)
  FARNESS_INLINE static listing measure_list(const Metric& /*metric*/, const list_side<Left>& a,
                                             const list_side<Right>& b, std::size_t count,
                                             Result* out) {
    const std::size_t length = length_of(a[0]);
    return count_list<false>(mismatch_fold<Metric, differing_bytes>{{}, length},
                             list_of(a, b, count, length), out);
  }

  template <class Metric, class X, class Y, class Engine>
  static void plan([[maybe_unused]] const Metric& metric, const X& x, const Y& y,
                   [[maybe_unused]] std::size_t length, const Engine& engine) {
    using A = std::ranges::range_value_t<const X>;
    using B = std::ranges::range_value_t<const Y>;
    using T = lane_t<Result, A, B>;
    if constexpr (bit_pair<A, B>) {
      engine.tiles(mismatch_fold<Metric, differing_bits>{{}, length}, bit_reader{length}, x, y);
    } else if constexpr (std::is_void_v<T>) {
      engine.loop(metric, x, y);
    } else {
      engine.tiles(mismatch_fold<Metric, differing_symbols>{{}, length}, symbol_reader<T>{length},
                   x, y);
    }
  }

 private:
  template <class Stored, class A, class B>
  using lane_t = typename decltype(symbol_lane<Stored, simd::unhalved_t<symbol_t<A>>,
                                               simd::unhalved_t<symbol_t<B>>>())::type;

  template <class T>
  struct symbol_reader {
    using element = T;
    std::size_t width;

    const T* read(const auto& point, T* scratch) const { return read_as(bare(point), scratch); }
  };

  template <class A, class B>
  FARNESS_INLINE static std::uint64_t count_symbols(const A& a, const B& b) {
    using T = lane_t<std::uint32_t, A, B>;
    if constexpr (std::is_arithmetic_v<simd::unhalved_t<element_t<A>>> &&
                  std::is_arithmetic_v<simd::unhalved_t<element_t<B>>>) {
      const auto& stored_a = stored(a);
      const auto& stored_b = stored(b);
      if constexpr (byte_symbols<A, B>) {
        if (const std::size_t length = length_of(stored_a); length >= shortest_byte_run) {
          return count_along<differing_bytes>(length, cursor_of(elements_of(stored_a)),
                                              cursor_of(elements_of(stored_b)))
              .first();
        }
      }
      if constexpr (std::is_void_v<T>) {
        return count_one_by_one(elements_of(stored_a), elements_of(stored_b));
      } else {
        return fold_pair<T>(differing_symbols{}, elements_of(stored_a), elements_of(stored_b));
      }
    } else {
      return count_one_by_one(a, b);
    }
  }

  template <class A, class B>
  static std::uint64_t count_one_by_one(const A& a, const B& b) {
    std::uint64_t count = 0;
    auto other = std::ranges::begin(b);
    for (const auto& symbol : a) {
      if (!same_symbol(symbol, *other)) ++count;
      ++other;
    }
    return count;
  }
};

}  // namespace farness::detail::inline FARNESS_FLAGS
