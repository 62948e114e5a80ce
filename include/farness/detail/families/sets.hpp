#pragma once

// The family of metrics on sets, each a formula in the sizes of two sets and their intersection.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <farness/detail/families/basic_metric.hpp>
#include <farness/detail/families/vectors.hpp>
#include <farness/detail/points/bit_words.hpp>
#include <farness/detail/points/items.hpp>
#include <farness/detail/points/vocabulary.hpp>
#include <farness/detail/range_concepts.hpp>
#include <memory>
#include <string_view>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

/// Whole numbers, held exactly in lanes of double.
template <class V>
struct set_counts {
  V shared;  ///< |A ∩ B|
  V left;    ///< |A|
  V right;   ///< |B|
  V length;  ///< of a row of flags

  [[nodiscard]] FARNESS_INLINE V only_left() const { return left - shared; }
  [[nodiscard]] FARNESS_INLINE V only_right() const { return right - shared; }
  [[nodiscard]] FARNESS_INLINE V only_one() const { return only_left() + only_right(); }
};

template <class V>
FARNESS_INLINE auto counts_of(const V& shared, const V& left, const V& right, std::size_t length) {
  return set_counts<decltype(to_real(shared))>{to_real(shared), to_real(left), to_real(right),
                                               length};
}

FARNESS_INLINE auto counts_of(const set_sizes& sizes, std::size_t length) {
  return counts_of<simd::scalar::lanes<std::uint64_t>>(sizes[0], sizes[1], sizes[2], length);
}

/// Kept apart, so that one division rounds it correctly. 0/0 is 0.
template <class V>
struct fraction {
  V above;
  V below;

  [[nodiscard]] FARNESS_INLINE V divisor() const { return at_least(below, 0x1p-1000); }
  [[nodiscard]] FARNESS_INLINE V value() const { return above / divisor(); }
  [[nodiscard]] FARNESS_INLINE V complement() const {
    return select(below == 0, 1, (below - above) / divisor());
  }
};

template <class V>
FARNESS_INLINE fraction<V> over(const V& above, const std::type_identity_t<V>& below) {
  return {above, below};
}

/// The same, but where it is 0/0 and only one set is empty, they have nothing in common.
template <class V>
FARNESS_INLINE fraction<V> over(const V& above, const V& below, const set_counts<V>& n) {
  const auto undefined = (below == 0) & (n.left + n.right > 0);
  return {select(undefined, V(1), above), select(undefined, V(1), below)};
}

/// In a matrix each set's size is counted once.
template <class Metric>
struct set_fold {
  static constexpr auto needs = simd::extension::bit_counts;
  Metric metric;
  std::size_t length;

  FARNESS_INLINE static auto summarize(const auto& point) {
    return point.sum([](const auto& word) FARNESS_LAMBDA { return popcount(word); });
  }
  FARNESS_INLINE static auto term(const auto& a, const auto& b) { return popcount(a & b); }
  FARNESS_INLINE auto finish(const auto& shared, const auto& pair) const {
    return metric.distance_of(counts_of(shared, pair.left, pair.right, length)).value();
  }
  FARNESS_INLINE auto headroom(const auto& shared, const auto& pair, double limit) const {
    const auto distance = metric.distance_of(counts_of(shared, pair.left, pair.right, length));
    return fma(distance.divisor(), limit * (1 + 0x1p-50), -distance.above);
  }

  double operator()(std::size_t shared, std::size_t left, std::size_t right) const {
    return metric.distance_of(counts_of({shared, left, right}, length)).value().first();
  }

  /// The least distance between sets of these sizes, which grows as the sizes part.
  [[nodiscard]] double least_distance(std::size_t left, std::size_t right) const
    requires(Metric::closest_when_nested)
  {
    return (*this)(left < right ? left : right, left, right);
  }
};

/// A lone pair is counted in one pass.
struct all_three_counts {
  static constexpr auto needs = simd::extension::bit_counts;
  FARNESS_INLINE static auto term(const auto& a, const auto& b) {
    return std::array{popcount(a & b), popcount(a), popcount(b)};
  }
};

template <class Metric>
struct set_pair_fold : all_three_counts {
  const Metric& metric;
  std::size_t length;

  FARNESS_INLINE auto finish(const auto& n) const {
    return metric.distance_of(counts_of(n[0], n[1], n[2], length)).value();
  }
};

/// Reads a numbered set as a row of bits.
struct id_reader {
  using element = std::uint64_t;
  std::size_t width;

  const element* read(const numbered_set& set, element* words) const {
    std::fill_n(words, width, 0);
    for (const std::size_t id : set.ids) words[id / word_bits] |= element{1} << id % word_bits;
    return words;
  }
  static void amend(const numbered_set& set, element* summary) { *summary = set.size; }
};

/// A set metric as a fold on the numbers 0 and 1, whose counts can be weighted.
template <class Metric>
struct flags_as_numbers : basic_metric<flags_as_numbers<Metric>, vector_family> {
  static constexpr std::string_view name = Metric::name;
  Metric metric;
  bool may_be_missing;

  [[nodiscard]] metric_properties properties() const { return metric.properties(); }
  void check_point(const auto& point, point_label label) const {
    check_flags(name, point, label, may_be_missing);
  }

  template <class V>
  FARNESS_INLINE static auto term(const V& a, const V& b) {
    return std::array{a * b, a, b, V(1)};
  }
  template <class V>
  FARNESS_INLINE V finish(const std::array<V, 4>& n) const {
    const auto distance = metric.distance_of(set_counts<V>{n[0], n[1], n[2], n[3]});
    return at_least(distance.above / select(distance.below == 0, V(1), distance.below), 0);
  }
};

struct set_family {
  template <class Metric>
  static flags_as_numbers<Metric> on_numbers(const Metric& metric, bool may_be_missing) {
    return {{}, metric, may_be_missing};
  }

  template <class A, class B>
  static constexpr bool accepts = (flag_point<A> && flag_point<B>) || comparable_sets<A, B>;

  template <class A, class B>
  static void explain() {
    if constexpr (text<A> || text<B>) {
      static_assert(
          never<A, B>,
          "farness: a string is not a set; ngrams(text) makes the set of its letter pairs, and "
          "as_set(text) that of its characters");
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

  template <class Metric, class P>
  static constexpr bool checks_length_only = packed_row<P> || unsigned_number<P>;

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
    const std::size_t length = check_pair<set_family>(metric, a, b);
    if constexpr (item_set<A>) {
      return counts_of(sizes_of_items(a, b), length);
    } else {
      return counts_of(count_bits<all_three_counts>(a, b, length), length);
    }
  }

  template <class Metric, class A, class B>
  FARNESS_INLINE static double measure(const Metric& metric, const A& a, const B& b) {
    return metric.distance_of(count(metric, a, b)).value().first();
  }

  template <class Metric, listable_bits Left, listable_bits Right>
  FARNESS_INLINE static listing measure_list(const Metric& metric, const list_side<Left>& a,
                                             const list_side<Right>& b, std::size_t count,
                                             double* out) {
    const auto fold_for = [&](std::size_t length)
                              FARNESS_LAMBDA { return set_pair_fold<Metric>{{}, metric, length}; };
    return count_bit_list(a, b, count, fold_for, out);
  }

  template <class Metric, class X, class Y, class Engine>
  static void plan(const Metric& metric, const X& x, const Y& y, std::size_t length,
                   const Engine& engine) {
    using A = std::ranges::range_value_t<const X>;
    using B = std::ranges::range_value_t<const Y>;
    if constexpr (!item_set<A>) {
      engine.tiles(set_fold<Metric>{metric, length}, bit_reader{length}, x, y);
    } else if constexpr (numberable_sets<A, B>) {
      vocabulary<key_t<A, B>> items;
      const numbered_sets left = items.number_all(x);
      const bool same = static_cast<const void*>(std::addressof(x)) == std::addressof(y);
      const numbered_sets right =
          same && std::is_same_v<X, Y> ? numbered_sets() : items.number_all(y);
      plan_numbered(metric, left, right.empty() ? left : right, items, 0, engine);
    } else {
      engine.loop(metric, x, y);
    }
  }

  /// `length` is that of the rows of flags that the sets came from, if they did.
  template <class Metric, class Key, class Engine>
  static void plan_numbered(const Metric& metric, const numbered_sets& x, const numbered_sets& y,
                            const vocabulary<Key>& items, std::size_t length,
                            const Engine& engine) {
    const set_fold<Metric> fold{metric, length};
    const id_reader reader{words_for<std::uint64_t>(items.size())};
    // Beyond this the bits are slower than an inverted index, and far larger than the sets.
    if (engine.wants_bits(reader.width <= 16 + 2 * items.mean_size())) {
      engine.tiles(fold, reader, x, y);
    } else {
      engine.by_shared_items(fold, x, y, items.size());
    }
  }
};

/// For the metrics that also count what neither set has, which takes rows of a known length.
struct flags_family : set_family {
  template <class A, class B>
  static constexpr bool accepts = flag_point<A> && flag_point<B>;

  template <class A, class B>
  static void explain() {
    static_assert(never<A, B>,
                  "farness: this metric counts the flags that neither row has, so it takes rows of "
                  "flags (bools, 0s and 1s, as_flags, bits), and not sets of items");
  }
};

}  // namespace farness::detail::inline FARNESS_FLAGS

namespace farness {

/// The base of a metric on sets, which gives `distance_of(counts)` as a fraction.
/// A point is a set (std::set, std::unordered_set, a range of strings, `as_set`) or a row of flags
/// (bools, 0s and 1s, `as_flags`, `bits`, a std::bitset, an unsigned integer). A call throws
/// std::invalid_argument for NaN, a flag that is not 0 or 1, or rows of different lengths.
template <class Metric, class Family = detail::set_family>
struct set_metric : basic_metric<Metric, Family> {  // NOLINT(bugprone-crtp-*)
  FARNESS_INLINE static constexpr error_bound error(double /*t*/) { return {}; }

  /// 1 − distance, but by one division of whole numbers.
  template <class A, class B>
  [[nodiscard]] FARNESS_INLINE double similarity(const A& a, const B& b) const {
    const auto& metric = static_cast<const Metric&>(*this);
    using Chosen = detail::sparse_family_or<Metric, Family, A, B>;
    if constexpr (Chosen::template accepts<A, B>) {
      return metric.distance_of(Chosen::count(metric, a, b)).complement().first();
    } else {
      return metric(a, b);
    }
  }
};

}  // namespace farness
