#pragma once

// Runs a fold along the coordinates of one point or one pair, a register of them at a time.
// Every lane of a total or summary then holds the same number.

#include <array>
#include <cstddef>
#include <cstdint>
#include <farness/detail/fold/cursors.hpp>
#include <farness/detail/fold/hooks.hpp>
#include <farness/detail/fold/runs.hpp>
#include <farness/detail/simd/dispatch.hpp>
#include <farness/detail/simd/shuffles.hpp>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

/// Gives every lane the total of all.
template <class Fold, class Total>
FARNESS_INLINE Total combine_lanes(const Fold& fold, const Total& by_lane) {
  Total total = copy_of(by_lane);
  const auto join = [&]<std::size_t Distance>(std::index_sequence<Distance>) FARNESS_LAMBDA {
    const auto partner = from_parts<Total>(
        [&](std::size_t i) FARNESS_LAMBDA { return simd::exchange<Distance>(part(total, i)); });
    assign(total, detail::combine(fold, total, partner));
  };
  constexpr std::size_t lanes = part_t<Total>::size;
  static_assert(lanes <= 16);
  if constexpr (lanes > 8) join(std::index_sequence<8>{});
  if constexpr (lanes > 4) join(std::index_sequence<4>{});
  if constexpr (lanes > 2) join(std::index_sequence<2>{});
  if constexpr (lanes > 1) join(std::index_sequence<1>{});
  return copy_of(total);
}

template <class Mask, class Total>
FARNESS_INLINE Total select_parts(const Mask& condition, const Total& yes, const Total& no) {
  return from_parts<Total>(
      [&](std::size_t i) FARNESS_LAMBDA { return select(condition, part(yes, i), part(no, i)); });
}

/// How a walk trades speed against the time to compile it.
enum class walk : std::uint8_t {
  brief,     ///< one copy of the step
  unrolled,  ///< four, unless the step is costly
  one_run    ///< the same, for no more than `steps_in_run` registers
};

template <class Fold>
inline constexpr std::size_t steps_in_run = (is_costly<Fold> ? 1 : 2) * steps_per_total;

/// Each lane's share of the fold's total over the coordinates [first, first + length), which must
/// fill a register unless that is scalar.
template <class Tier, class T, walk Walk, class Fold, class... Cursors>
FARNESS_INLINE auto total_by_lane(const Fold& fold, std::size_t first, std::size_t length,
                                  const Cursors&... cursors) {
  using V = simd::lanes_t<Tier, T>;
  const auto zero =
      detail::start<V>(fold, std::type_identity<decltype(cursors.template load<V>(0))>{}...);
  using Total = std::remove_const_t<decltype(zero)>;
  constexpr bool brief = Walk == walk::brief || is_costly<Fold>;
  const auto whole_step = [&](const Total& total, std::size_t n) FARNESS_LAMBDA {
    const std::size_t k = first + n * V::size;
    return detail::step_at(fold, total, column_at<V, true>{k}, cursors.template load<V>(k)...);
  };
  // The last register overlaps the one before, and only its new lanes count. A brief walk has no
  // other step.
  const auto masked_step = [&](const Total& total, std::size_t n) FARNESS_LAMBDA {
    const std::size_t k = brief && n * V::size < length - V::size ? n * V::size : length - V::size;
    const Total next = detail::step_at(fold, total, column_at<V, true>{first + k},
                                       cursors.template load<V>(first + k)...);
    return select_parts(part_t<Total>::from_lane(n * V::size - k), next, total);
  };

  // GCC optimises a copy of the whole walk for each function that it is inlined through, so these
  // cases are spelled out.
  constexpr bool is_short = std::is_same_v<Tier, simd::short_tier>;
  constexpr bool one_run = Walk == walk::one_run || is_short;
  constexpr std::size_t ways = brief ? 1 : 2;
  [[maybe_unused]] const std::size_t last = (length - 1) / V::size;
  if constexpr (is_short && !brief) {
    // With the bound in the loop, a length that is not a constant still needs no counter.
    Total total = copy_of(zero);
#pragma GCC unroll 8
    for (std::size_t k = 0; k < simd::short_length - 1; ++k) {
      if (k >= length) break;
      assign(total, whole_step(total, k));
    }
    return copy_of(total);
  } else if constexpr (V::size == 1 && !one_run) {
    return total_of_steps<ways>(fold, zero, length, whole_step);
  } else if constexpr (V::size == 1 && brief) {
    return total_of_run<ways>(fold, zero, 0, length, whole_step);
  } else if constexpr (brief && one_run) {
    return total_of_run<ways>(fold, zero, 0, last + 1, masked_step);
  } else if constexpr (brief) {
    return total_of_steps<ways>(fold, zero, last + 1, masked_step);
  } else if constexpr (one_run) {
    return masked_step(total_of_run<ways>(fold, zero, 0, last, whole_step), last);
  } else {
    return masked_step(total_of_steps<ways>(fold, zero, last, whole_step), last);
  }
}

template <class Tier, class T, walk Walk = walk::unrolled, class Fold, class... Cursors>
FARNESS_INLINE auto reduce_along(const Fold& fold, std::size_t length, const Cursors&... cursors) {
  return combine_lanes(fold, total_by_lane<Tier, T, Walk>(fold, 0, length, cursors...));
}

/// The `point` that `summarize` is given.
template <class Tier, class T, class Cursor, walk Walk = walk::unrolled>
struct point_along : summing<point_along<Tier, T, Cursor, Walk>> {
  std::size_t length;
  Cursor cursor;

  template <class Fold>
  FARNESS_INLINE auto reduce(const Fold& fold) const {
    return reduce_along<Tier, T, Walk>(fold, length, cursor);
  }
};

template <class Value, std::size_t... I>
FARNESS_INLINE auto numbers_of(const Value& value, std::index_sequence<I...>) {
  return std::array{value[I].first()...};
}

/// One number from each part of a value whose lanes all agree.
template <class Value>
FARNESS_INLINE auto numbers_of(const Value& value) {
  if constexpr (simd::any_lanes<Value>) {
    return value.first();
  } else {
    return numbers_of(value, std::make_index_sequence<parts_in<Value>>{});
  }
}

/// The reverse: lanes of width one.
template <class T>
FARNESS_INLINE simd::scalar::lanes<T> lane(T number) {
  return number;
}

template <class T, std::size_t N>
FARNESS_INLINE auto lane(const std::array<T, N>& numbers) {
  return from_parts<std::array<simd::scalar::lanes<T>, N>>(
      [&](std::size_t i) FARNESS_LAMBDA { return numbers[i]; });
}

/// Calls `visit(k)` with the start of each register. The last overlaps the one before.
template <class V, class Visit>
FARNESS_INLINE void for_each_whole_register(std::size_t length, const Visit& visit) {
  for (std::size_t next = 0; next < length; next += V::size) {
    visit(length - next < V::size ? length - V::size : next);
  }
}

template <class T>
struct shifting_job {
  using element = T;

  template <class Tier, class Cursor>
  FARNESS_INLINE static void run(std::size_t length, Cursor from, T shift, T* to) {
    using V = simd::lanes_t<Tier, T>;
    for_each_whole_register<V>(length, [&](std::size_t k) FARNESS_LAMBDA {
      (from.template load<V>(k) + shift).store(to + k);
    });
  }
};

/// Copies a span as T, with the shift added.
template <class T, class Elements>
FARNESS_INLINE void copy_shifted(const Elements& elements, T shift, T* target) {
  simd::dispatch_along<shifting_job<T>>(elements.size(), cursor_of(elements), shift, target);
}

}  // namespace farness::detail::inline FARNESS_FLAGS
