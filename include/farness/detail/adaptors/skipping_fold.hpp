#pragma once

// A fold over the coordinates that both points have. Each is prepared as {value, presence}, and
// every sum is stretched to the full length.

#include <array>
#include <cstddef>
#include <farness/detail/adaptors/adapting.hpp>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

/// `pick(use, a, b)` calls `use` with the coordinates that the fold takes.
template <class Fold, class Pick>
struct present_steps {
  static constexpr bool costly = is_costly<Fold>;
  const Fold& fold;
  const Pick& pick;

  template <class V, class... Coordinates>
  FARNESS_INLINE auto start_for() const {
    const auto begin = [&]<class... Picked>(const Picked&...) FARNESS_LAMBDA {
      return detail::start<V>(fold, std::type_identity<Picked>{}...);
    };
    return pick(begin, V(0), V(0));
  }
  template <class Total>
    requires combines<Fold, Total>
  FARNESS_INLINE Total combine(const Total& x, const Total& y) const {
    return fold.combine(x, y);
  }
  FARNESS_INLINE auto step(const auto& total, const auto& a, const auto& b) const {
    const auto advance = [&](const auto&... x) FARNESS_LAMBDA {
      return weighted_step(fold, total, a[1] * b[1], x...);
    };
    return pick(advance, a[0], b[0]);
  }
};

struct pick_both {
  FARNESS_INLINE auto operator()(const auto& use, const auto& a, const auto& b) const {
    return use(a, b);
  }
};

template <class Fold, class Total, class V>
FARNESS_INLINE Total stretched(const Total& total, [[maybe_unused]] const V& factor) {
  if constexpr (combines<Fold, Total>) {
    return total;
  } else {
    return from_parts<Total>([&](std::size_t i) FARNESS_LAMBDA { return part(total, i) * factor; });
  }
}

/// The `reduce` of a pair's present coordinates.
template <class Pair, class V, class Pick>
FARNESS_INLINE auto over_present(const Pair& pair, const V& stretch, const Pick& pick) {
  return [&pair, stretch, pick]<class Fold>(const Fold& fold) FARNESS_LAMBDA {
    return stretched<Fold>(pair.reduce(present_steps<Fold, Pick>{fold, pick}), stretch);
  };
}

/// `Result` is the fold's least precision.
template <class Fold, class Result>
struct skipping_base {
  using least_precision = typename working_type<Fold, Result>::type;
  Fold fold;

  /// The number of coordinates, or under weights their sum.
  FARNESS_INLINE static auto summarize(const auto& point) {
    return point.sum([]<class V>(const V&) FARNESS_LAMBDA { return V(1); });
  }
  FARNESS_INLINE static auto prepare(const auto& x) { return value_and_presence(x); }

  template <class V>
  FARNESS_INLINE static V unless_none(const V& distance, const V& present) {
    return select(present == 0, simd::not_a_number<V>(), distance);
  }
};

/// For a fold that summarizes or prepares. What a point comes to then depends on the other point,
/// so the kernel only counts, and the careful path runs all the hooks.
template <class Fold, class Result>
struct skipping_fold : skipping_base<Fold, Result> {
  using skipping_base<Fold, Result>::fold;

  FARNESS_INLINE static auto step(const auto& present, const auto& a, const auto& b) {
    return fma(a[1], b[1], present);
  }
  FARNESS_INLINE static auto suspect(const auto& present, const auto& /*pair*/) {
    return present >= 0;
  }

  template <class V>
  FARNESS_INLINE V careful(const V& present, const auto& pair) const {
    const auto walk = [&](const auto& pick, const auto&... summaries) FARNESS_LAMBDA {
      return walker_of(pair.length, over_present(pair, pair.left / present, pick), summaries...);
    };
    if constexpr (requires { fold.alone(walk(pick_both{})); }) {
      return this->unless_none(fold.alone(walk(pick_both{})), present);
    } else {
      const auto left = detail::summarize(
          fold, walk([](const auto& use, const V& a, const V&) FARNESS_LAMBDA { return use(a); }));
      const auto right = detail::summarize(
          fold, walk([](const auto& use, const V&, const V& b) FARNESS_LAMBDA { return use(b); }));
      const auto prepared = walk(
          [&](const auto& use, const V& a, const V& b) FARNESS_LAMBDA {
            return use(detail::prepare(fold, a, left), detail::prepare(fold, b, right));
          },
          left, right);
      const auto total = prepared.reduce(fold);
      V distance = detail::finish(fold, total, prepared);
      if constexpr (has_careful_form<Fold, decltype(total), decltype(prepared)>) {
        const auto doubtful = fold.suspect(total, prepared);
        if (any(doubtful)) distance = select(doubtful, fold.careful(total, prepared), distance);
      }
      return this->unless_none(distance, present);
    }
  }
};

using one_lane = simd::scalar::lanes<double>;

template <class Fold>
concept summarizes = requires(
    Fold& fold, const point_along<simd::scalar::tier, double, contiguous_cursor<double>>& point) {
  fold.summarize(point);
};

template <class Fold>
concept takes_raw_coordinates = !summarizes<Fold> && !prepares<Fold, one_lane, nothing>;

/// For any other fold, which runs in the kernel. The total is the fold's, and then the count.
template <takes_raw_coordinates Fold, class Result>
struct skipping_fold<Fold, Result> : skipping_base<Fold, Result> {
  static constexpr bool costly = is_costly<Fold>;
  static constexpr std::size_t registers_per_pair = 3;
  using skipping_base<Fold, Result>::fold;

  template <class V>
  using inner = decltype(detail::start<V>(std::declval<const Fold&>(), std::type_identity<V>{},
                                          std::type_identity<V>{}));
  template <class V>
  using both = std::array<V, parts_in<inner<V>> + 1>;

  template <class V>
  FARNESS_INLINE static both<V> joined(const inner<V>& total, const V& present) {
    return from_parts<both<V>>([&](std::size_t i) FARNESS_LAMBDA {
      return i < parts_in<inner<V>> ? part(total, i) : present;
    });
  }
  template <class V, std::size_t N>
  FARNESS_INLINE static inner<V> own(const std::array<V, N>& total) {
    return from_parts<inner<V>>([&](std::size_t i) FARNESS_LAMBDA { return total[i]; });
  }

  template <class V>
  FARNESS_INLINE auto start(const V& zero) const {
    return joined(detail::start<V>(fold, std::type_identity<V>{}, std::type_identity<V>{}), zero);
  }
  template <class V, std::size_t N>
    requires combines<Fold, inner<V>>
  FARNESS_INLINE auto combine(const std::array<V, N>& x, const std::array<V, N>& y) const {
    return joined(fold.combine(own(x), own(y)), x.back() + y.back());
  }
  FARNESS_INLINE auto step(const auto& total, const auto& a, const auto& b) const {
    const auto present = a[1] * b[1];
    return joined(weighted_step(fold, own(total), present, a[0], b[0]), total.back() + present);
  }

  /// The arguments for one of the fold's own hooks.
  FARNESS_INLINE static auto full_total(const auto& total, const auto& pair) {
    return stretched<Fold>(own(total), pair.left / total.back());
  }
  FARNESS_INLINE static auto present_pair(const auto& total, const auto& pair) {
    return walker_of(pair.length, over_present(pair, pair.left / total.back(), pick_both{}));
  }

  FARNESS_INLINE auto finish(const auto& total, const auto& pair) const {
    return this->unless_none(
        detail::finish(fold, full_total(total, pair), present_pair(total, pair)), total.back());
  }
  template <class Total, class Pair>
    requires requires(const Fold& plain, const Total& total, const Pair& pair) {
      plain.suspect(own(total), present_pair(total, pair));
    }
  FARNESS_INLINE auto suspect(const Total& total, const Pair& pair) const {
    return fold.suspect(full_total(total, pair), present_pair(total, pair)) & (total.back() > 0);
  }
  FARNESS_INLINE auto careful(const auto& total, const auto& pair) const {
    return fold.careful(full_total(total, pair), present_pair(total, pair));
  }
};

}  // namespace farness::detail::inline FARNESS_FLAGS
