#pragma once

// What a metric on vectors may ask of a point.

#include <cstddef>
#include <cstdint>
#include <farness/detail/error.hpp>
#include <farness/detail/fold/totals.hpp>
#include <farness/detail/points/elements.hpp>
#include <farness/detail/points/precision.hpp>
#include <limits>
#include <string_view>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

/// Whether the point has an integer that a double might round.
template <class P>
bool exceeds_double([[maybe_unused]] const P& point) {
  if constexpr (may_exceed_double<P>) {
    constexpr std::uint64_t limit = std::uint64_t{1} << std::numeric_limits<double>::digits;
    constexpr std::uint64_t offset = std::is_signed_v<element_t<P>> ? limit : 0;
    const auto& in_place = stored(point);
    std::uint64_t seen = 0;
    for (const auto x : elements_of(in_place)) seen |= static_cast<std::uint64_t>(x) + offset;
    return seen >= limit + offset;
  } else {
    return false;
  }
}

/// Where long double is only a double, such integers would be rounded in silence.
template <class P>
void check_integers(std::string_view who, const P& point, point_label label) {
  if (std::numeric_limits<long double>::digits < 64 && exceeds_double(point)) {
    fail(who, label, " has an integer beyond 2^53, and this platform has no type that holds it");
  }
}

template <class Metric>
concept refuses_negatives = requires { requires Metric::refuses_negatives; };

template <class Metric, class P>
concept checks_points =
    requires(const Metric& metric, const P& point) { metric.check_point(point, first_of_pair); };

/// The lowest number, or 0 if that is lower. It passes over NaN.
struct lowest_number {
  FARNESS_INLINE static auto step(const auto& lowest, const auto& x) { return at_most(lowest, x); }
  FARNESS_INLINE static auto combine(const auto& x, const auto& y) { return at_most(x, y); }
};

template <class Elements>
FARNESS_INLINE bool has_negative(const Elements& elements) {
  return fold_point<real_result_t<element_t<Elements>, float>, lowest_number>(elements) < 0;
}

template <class T>
[[noreturn]] void fail_on_negative(std::string_view who, point_label label, T x, std::size_t k) {
  fail(who, label, " has ", x, " at coordinate ", k, "; a probability or count cannot be negative");
}

/// Its place, or the length if there is none.
template <class Elements>
[[gnu::cold, gnu::noinline]] std::size_t first_negative(Elements elements) {
  using Number = simd::unhalved_t<element_t<Elements>>;
  std::size_t k = 0;
  while (k < elements.size() && !(static_cast<long double>(static_cast<Number>(elements[k])) < 0)) {
    ++k;
  }
  return k;
}

template <class Elements>
[[gnu::cold, gnu::noinline]] void refuse_negative(std::string_view who, Elements elements,
                                                  point_label label) {
  const std::size_t k = first_negative(elements);
  if (k < elements.size()) fail_on_negative(who, label, elements[k], k);
}

template <class Elements>
FARNESS_INLINE void check_not_negative(std::string_view who, const Elements& elements,
                                       point_label label) {
  if (!std::is_unsigned_v<element_t<Elements>> && has_negative(elements)) {
    refuse_negative(who, elements, label);
  }
}

/// For a metric that has something for each coordinate.
template <class P>
FARNESS_INLINE void check_dimension(std::string_view who, const P& point, point_label label,
                                    std::size_t dimension) {
  if (length_of(point) != dimension) [[unlikely]] {
    fail(who, label, " has length ", length_of(point), ", but the metric is for length ",
         dimension);
  }
}

}  // namespace farness::detail::inline FARNESS_FLAGS
