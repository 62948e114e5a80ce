#pragma once

// The family of metrics on sets, each a formula in the sizes of two sets and their intersection.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <farness/detail/families/basic_metric.hpp>
#include <farness/detail/points/bit_words.hpp>
#include <farness/detail/points/items.hpp>
#include <ranges>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

/// Whole numbers, held exactly in lanes of double.
template <class V>
struct set_counts {
  V shared;  ///< |A ∩ B|
  V left;    ///< |A|
  V right;   ///< |B|
};

template <class V>
FARNESS_INLINE auto counts_of(const V& shared, const V& left, const V& right) {
  return set_counts<decltype(to_real(shared))>{to_real(shared), to_real(left), to_real(right)};
}

FARNESS_INLINE auto counts_of(const set_sizes& sizes) {
  return counts_of<simd::scalar::lanes<std::uint64_t>>(sizes[0], sizes[1], sizes[2]);
}

/// In a matrix each set's size is counted once.
template <class Metric>
struct set_fold {
  static constexpr auto needs = simd::extension::bit_counts;

  FARNESS_INLINE static auto summarize(const auto& point) {
    return point.sum([](const auto& word) FARNESS_LAMBDA { return popcount(word); });
  }
  FARNESS_INLINE static auto term(const auto& a, const auto& b) { return popcount(a & b); }
  FARNESS_INLINE static auto finish(const auto& shared, const auto& pair) {
    return Metric::distance_of(counts_of(shared, pair.left, pair.right));
  }

  /// The least distance between sets of these sizes, which grows as the sizes part.
  static double least_distance(std::uint64_t left, std::uint64_t right)
    requires(Metric::closest_when_nested)
  {
    return Metric::distance_of(counts_of({left < right ? left : right, left, right})).first();
  }
};

/// A lone pair is counted in one pass.
struct all_three_counts {
  FARNESS_INLINE static auto term(const auto& a, const auto& b) {
    return std::array{popcount(a & b), popcount(a), popcount(b)};
  }
};

/// Reads a numbered set as a row of bits.
struct id_reader {
  using element = std::uint64_t;
  std::size_t width;

  const element* read(const id_set& ids, element* words) const {
    std::fill_n(words, width, 0);
    for (const std::size_t id : ids) words[id / word_bits] |= element{1} << id % word_bits;
    return words;
  }
};

struct set_family {
  template <class A, class B>
  static constexpr bool accepts = (flag_point<A> && flag_point<B>) || comparable_sets<A, B>;

  template <class A, class B>
  static void explain() {
    if constexpr (text<A> || text<B>) {
      static_assert(never<A, B>,
                    "farness: a string is not a set; as_set(text) makes the set of its characters");
    } else if constexpr (item_set<A> && item_set<B>) {
      static_assert(
          never<A, B>,
          "farness: the two sets' items must have a common type that can be copied and sorted");
    } else {
      static_assert(never<A, B>,
                    "farness: a set metric takes two sets (std::set, a range of strings, as_set) "
                    "or two rows of flags (bools, 0s and 1s, as_flags, bits), not one of each");
    }
  }

  template <class A, class B>
  using result = double;

  template <class A, class B, class Metric, class P>
  FARNESS_INLINE static std::size_t check(const Metric&, const P& point, point_label label) {
    if constexpr (item_set<P>) {
      check_items(Metric::name, point, label);
      return 0;  // sets of any sizes can be compared
    } else {
      check_flags(Metric::name, point, label);
      return bit_length<A, B>(point);
    }
  }

  template <class Metric, class A, class B>
  FARNESS_INLINE static auto count(const Metric& metric, const A& a, const B& b) {
    [[maybe_unused]] const std::size_t length = check_pair<set_family>(metric, a, b);
    if constexpr (item_set<A>) {
      return counts_of(sizes_of_items(a, b));
    } else {
      return counts_of(count_bits<all_three_counts>(a, b, length));
    }
  }

  template <class Metric, class A, class B>
  FARNESS_INLINE static double measure(const Metric& metric, const A& a, const B& b) {
    return Metric::distance_of(count(metric, a, b)).first();
  }

  template <class Metric, class X, class Y, class Engine>
  static void plan(const Metric& metric, const X& x, const Y& y, std::size_t length,
                   const Engine& engine) {
    using A = std::ranges::range_value_t<const X>;
    using B = std::ranges::range_value_t<const Y>;
    if constexpr (!item_set<A>) {
      engine.tiles(set_fold<Metric>{}, bit_reader{length}, x, y);
    } else if constexpr (numberable_sets<A, B>) {
      vocabulary<key_t<A, B>> items;
      const auto ids_x = items.number_all(x);
      const auto ids_y = items.number_all(y);
      const id_reader reader{words_for<std::uint64_t>(items.size())};
      if (bits_pay(reader.width, items.members() / (ids_x.size() + ids_y.size()))) {
        engine.tiles(set_fold<Metric>{}, reader, ids_x, ids_y);
      } else {
        const auto merge = [](const id_set& a, const id_set& b) {
          return Metric::distance_of(counts_of(sizes_of_sorted(a, b))).first();
        };
        engine.loop(merge, ids_x, ids_y);
      }
    } else {
      engine.loop(metric, x, y);
    }
  }

 private:
  /// Bits are the faster far beyond this, but would outgrow the sets: an item takes about 8 words.
  static bool bits_pay(std::size_t words, std::size_t mean_size) {
    return words <= 32 + 8 * mean_size;
  }
};

}  // namespace farness::detail::inline FARNESS_FLAGS

namespace farness {

/// The base of a metric on sets, which gives `distance_of(counts)` and `similarity_of(counts)`.
/// A point is a set (std::set, std::unordered_set, a range of strings, `as_set`) or a row of flags
/// (bools, 0s and 1s, `as_flags`, `bits`, a std::bitset, an unsigned integer). A call throws
/// std::invalid_argument for NaN, a flag that is not 0 or 1, or rows of different lengths.
template <class Metric>
struct set_metric : basic_metric<Metric, detail::set_family> {  // NOLINT(bugprone-crtp-*)
  FARNESS_INLINE static constexpr error_bound error(double /*t*/) { return {}; }

  /// 1 − distance, but by one division of whole numbers.
  template <class A, class B>
  [[nodiscard]] FARNESS_INLINE double similarity(const A& a, const B& b) const {
    const auto& metric = static_cast<const Metric&>(*this);
    if constexpr (detail::set_family::accepts<A, B>) {
      return Metric::similarity_of(detail::set_family::count(metric, a, b)).first();
    } else {
      return metric(a, b);
    }
  }
};

}  // namespace farness
