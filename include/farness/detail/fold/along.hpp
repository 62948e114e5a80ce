#pragma once

// Runs a fold along the coordinates of one point or one pair, a register of them at a time.
// Every lane of a total or summary then holds the same number.

#include <array>
#include <cstddef>
#include <farness/detail/fold/hooks.hpp>
#include <farness/detail/fold/runs.hpp>
#include <farness/detail/simd/dispatch.hpp>
#include <farness/detail/simd/shuffles.hpp>
#include <farness/strided_span.hpp>
#include <span>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

// A cursor is where a point's elements are. It fits in the registers that pass arguments.

template <class T>
struct contiguous_cursor {
  const T* first;

  template <class V>
  [[nodiscard]] FARNESS_INLINE V load(std::size_t k) const {
    return V::load(first + k);
  }
};

template <class T>
struct strided_cursor {
  const T* first;
  std::ptrdiff_t stride;

  template <class V>
  [[nodiscard]] FARNESS_INLINE V load(std::size_t k) const {
    return V::load(first + static_cast<std::ptrdiff_t>(k) * stride, stride);
  }
};

template <class T>
FARNESS_INLINE contiguous_cursor<T> cursor_of(std::span<const T> elements) {
  return {elements.data()};
}

template <class T>
FARNESS_INLINE strided_cursor<T> cursor_of(const strided_span<T>& elements) {
  return {elements.empty() ? nullptr : &elements[0], elements.stride()};
}

/// Prepares each register as it is loaded, so that a lone pair needs no buffer.
template <class Fold, class Cursor, class Summary>
struct preparing_cursor {
  const Fold& fold;
  Cursor raw;
  const Summary& summary;

  template <class V>
  [[nodiscard]] FARNESS_INLINE auto load(std::size_t k) const {
    return detail::prepare(fold, raw.template load<V>(k), summary);
  }
};

template <std::size_t Distance, class Fold, class Total>
FARNESS_INLINE Total combine_lanes(const Fold& fold, const Total& total) {
  if constexpr (Distance == 0) {
    return total;
  } else {
    const auto partner = from_parts<Total>(
        [&](std::size_t i) FARNESS_LAMBDA { return simd::exchange<Distance>(part(total, i)); });
    return combine_lanes<Distance / 2>(fold, detail::combine(fold, total, partner));
  }
}

/// The fold's total over `length` coordinates, which must fill a register unless that is scalar.
template <class Tier, class T, class Fold, class... Cursors>
FARNESS_INLINE auto reduce_along(const Fold& fold, std::size_t length, const Cursors&... cursors) {
  using V = simd::lanes_t<Tier, T>;
  const auto zero =
      detail::start<V>(fold, std::type_identity<decltype(cursors.template load<V>(0))>{}...);
  using Total = std::remove_const_t<decltype(zero)>;
  const auto advance = [&](const Total& total, std::size_t k) FARNESS_LAMBDA {
    return detail::step_at(fold, total, column_at<V, true>{k}, cursors.template load<V>(k)...);
  };

  if constexpr (std::is_same_v<Tier, simd::short_tier>) {
    Total total = zero;
#pragma GCC unroll 4
    for (std::size_t k = 0; k < length; ++k) total = advance(total, k);
    return total;
  } else {
    Total total = total_of_steps(fold, zero, length / V::size,
                                 [&](const Total& sum, std::size_t k)
                                     FARNESS_LAMBDA { return advance(sum, k * V::size); });
    if constexpr (V::size > 1) {
      if (const std::size_t rest = length % V::size; rest != 0) {
        // The last register overlaps the one before; only its new lanes count.
        const Total with_tail = advance(total, length - V::size);
        const auto is_new = part_t<Total>::indices() >= static_cast<int>(V::size - rest);
        total = from_parts<Total>([&](std::size_t i) FARNESS_LAMBDA {
          return select(is_new, part(with_tail, i), part(total, i));
        });
      }
    }
    return combine_lanes<V::size / 2>(fold, total);
  }
}

/// The `point` that `summarize` is given.
template <class Tier, class T, class Cursor>
struct point_along : summing<point_along<Tier, T, Cursor>> {
  std::size_t length;
  Cursor cursor;

  template <class Fold>
  FARNESS_INLINE auto reduce(const Fold& fold) const {
    return reduce_along<Tier, T>(fold, length, cursor);
  }
};

/// The `pair` that `finish`, `suspect`, `careful` and `alone` are given.
template <class Tier, class T, class Summary, class A, class B>
struct pair_along : summing<pair_along<Tier, T, Summary, A, B>> {
  std::size_t length;
  const Summary& left;
  const Summary& right;
  A a;
  B b;

  template <class Fold>
  FARNESS_INLINE auto reduce(const Fold& fold) const {
    return reduce_along<Tier, T>(fold, length, a, b);
  }
};

/// One number from each part of a value whose lanes all agree.
template <class Value>
FARNESS_INLINE auto numbers_of(const Value& value) {
  if constexpr (simd::any_lanes<Value>) {
    return value.first();
  } else {
    std::array<simd::element_t<part_t<Value>>, parts_in<Value>> numbers{};
    for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = value[i].first();
    return numbers;
  }
}

template <class Fold, class T>
struct pair_job {
  using element = T;
  static constexpr auto needs = simd::extension_of<Fold>;

  template <class Tier, class A, class B>
  FARNESS_INLINE static auto run(std::size_t length, const Fold* fold, A a, B b) {
    const nothing none;
    const pair_along<Tier, T, nothing, A, B> raw{{}, length, none, none, a, b};
    if constexpr (requires(Fold& found) { found.alone(raw); }) {
      return numbers_of(fold->alone(raw));
    } else {
      using Summary = decltype(detail::summarize(*fold, point_along<Tier, T, A>{}));
      const Summary left = detail::summarize(*fold, point_along<Tier, T, A>{{}, length, a});
      const Summary right = detail::summarize(*fold, point_along<Tier, T, B>{{}, length, b});
      const pair_along<Tier, T, Summary, preparing_cursor<Fold, A, Summary>,
                       preparing_cursor<Fold, B, Summary>>
          pair{{}, length, left, right, {*fold, a, left}, {*fold, b, right}};

      const auto total = pair.reduce(*fold);
      if constexpr (has_careful_form<Fold, decltype(total), decltype(pair)>) {
        if (any(fold->suspect(total, pair))) [[unlikely]] {
          return numbers_of(fold->careful(total, pair));
        }
      }
      return numbers_of(detail::finish(*fold, total, pair));
    }
  }
};

/// The fold's value for two spans of the same length, computed in T.
template <class T, class Fold, class A, class B>
FARNESS_INLINE auto fold_pair(const Fold& fold, const A& a, const B& b) {
  return simd::dispatch_along<pair_job<Fold, T>>(a.size(), &fold, cursor_of(a), cursor_of(b));
}

template <class Fold, class T>
struct point_job {
  using element = T;

  template <class Tier, class Cursor>
  FARNESS_INLINE static auto run(std::size_t length, Cursor cursor) {
    return numbers_of(reduce_along<Tier, T>(Fold{}, length, cursor));
  }
};

struct sum_of_squares {
  FARNESS_INLINE static auto term(const auto& x) { return x * x; }
};

/// The total of a fold of one argument over a span, computed in T.
template <class T, class Fold, class Elements>
FARNESS_INLINE auto fold_point(const Elements& elements) {
  return simd::dispatch_along<point_job<Fold, T>>(elements.size(), cursor_of(elements));
}

}  // namespace farness::detail::inline FARNESS_FLAGS
