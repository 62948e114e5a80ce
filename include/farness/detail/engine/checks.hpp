#pragma once

// What the algorithms ask of a metric and its points before they compute anything.

#include <cstddef>
#include <farness/concepts.hpp>
#include <farness/declare.hpp>
#include <farness/detail/error.hpp>
#include <farness/detail/families/basic_metric.hpp>
#include <farness/detail/families/vector_checks.hpp>
#include <farness/options.hpp>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

template <class X>
concept bare_matrix = eigen_matrix<X> || eigen_sparse_matrix<X>;

/// A point set, or a bare matrix, which is let through to be told what to do.
template <class X>
concept points_argument = point_set<X> || bare_matrix<X>;

/// Anything in a metric's place. `usable` explains what is wrong with one that will not do.
template <class M>
concept metric_argument = !std::is_same_v<M, options>;

template <class M, class X, class Y>
concept measures = point_set<X> && point_set<Y> && metric_for<M, point_t<X>, point_t<Y>>;

template <class M, class X, class Y>
struct batch_result {
  using type = double;
};

template <class M, class X, class Y>
  requires measures<M, X, Y>
struct batch_result<M, X, Y> {
  using type = distance_t<M, point_t<X>, point_t<Y>>;
};

template <class M, class X, class Y>
using batch_result_t = typename batch_result<M, X, Y>::type;

/// The metric inside any `declare`.
template <class M>
const M& undeclared(const M& metric) {
  return metric;  // NOLINT(bugprone-return-const-ref-from-parameter): callers keep it alive
}

template <class M>
const auto& undeclared(const declared<M>& metric) {
  return undeclared(metric.callable);
}

template <class M>
using undeclared_t = std::remove_cvref_t<decltype(undeclared(std::declval<const M&>()))>;

/// Whether the call compiles; if not, one static_assert says why.
template <class M, class X, class Y>
consteval bool usable() {
  if constexpr (eigen_matrix<X> || eigen_matrix<Y>) {
    static_cast<void>(&explain_bare_matrix<std::conditional_t<eigen_matrix<X>, X, Y>>);
  } else if constexpr (bare_matrix<X> || bare_matrix<Y>) {
    static_assert(never<X, Y>,
                  "farness: say farness::rows(matrix) of a row-major sparse matrix, or "
                  "farness::cols(matrix) of a column-major one");
  } else if constexpr (!measures<M, X, Y> && has_family<undeclared_t<M>>) {
    using Family = family_for<undeclared_t<M>, point_t<X>, point_t<Y>>;
    static_cast<void>(&Family::template explain<point_t<X>, point_t<Y>>);
  } else {
    constexpr bool callable = measures<M, X, Y>;  // or the compiler also lists each reason
    static_assert(callable,
                  "farness: the metric must be callable as const on two of these points, and "
                  "return a number");
  }
  return measures<M, X, Y>;
}

/// Whether the metric declares that it is symmetric, or that it is not; empty if it says nothing.
template <class M>
std::optional<bool> symmetry_of([[maybe_unused]] const M& metric) {
  if constexpr (declares_properties<M>) {
    return metric_properties(metric.properties()).symmetric;
  } else {
    return std::nullopt;
  }
}

template <class M>
concept never_symmetric = requires { requires !M::properties().symmetric; };

/// The length of x's first point, when it is measured against the points of a Y.
template <class Y, has_family M, class X>
std::size_t checked_length(const M& metric, const X& x) {
  const point_t<X>& first = point_at(x, 0);
  using Family = family_for<M, point_t<X>, point_t<Y>>;
  return Family::template check<point_t<X>, point_t<Y>>(metric, first, in_first_set(0));
}

/// Whether it is known that if point `first` passes the metric's checks, so do those up to `last`.
/// Points that lie back to back have their signs checked as one.
template <class M, class P, class Set>
FARNESS_INLINE bool alike_for_checks([[maybe_unused]] const Set& points,
                                     [[maybe_unused]] std::size_t first,
                                     [[maybe_unused]] std::size_t last) {
  if constexpr (requires { requires M::family::template checks_length_only<M, P>; }) {
    return evenly_spaced<Set>;
  } else if constexpr (requires {
                         requires evenly_spaced<Set>;
                         requires M::family::template checks_length_and_signs<M, P>;
                         elements_of(points[first]).data();
                       }) {
    const auto head = elements_of(points[first]);
    const std::size_t size = (last - first) * head.size();
    const std::ptrdiff_t reach = elements_of(points[last - 1]).data() - head.data();
    return reach == static_cast<std::ptrdiff_t>(size - head.size()) &&
           !has_negative(std::span(head.data(), size));
  } else {
    return false;
  }
}

/// A line of such points need not be read once for its signs and again for its distances. If the
/// first pair passes its checks, and no distance is NaN, so would every point.
template <class M, class X, class Y>
concept signs_can_wait =
    has_family<M> && evenly_spaced<X> && evenly_spaced<Y> && !simd::finite_math && requires {
      requires family_for<M, point_t<X>, point_t<Y>>::template marks_negatives<M, point_t<X>,
                                                                               point_t<Y>>;
    };

/// Shorter points are soon checked, and a list does not watch those that fill no register.
inline constexpr std::size_t shortest_with_late_signs = 2 * simd::short_length;

template <class Result>
bool has_nan(const Result* values, std::size_t count) {
  bool found = false;
  for (std::size_t i = 0; i < count; ++i) found |= simd::is_nan(values[i]);
  return found;
}

using point_labeller = point_label (*)(std::size_t);

/// Checks each of the points for a measure of an A against a B, and that it is as long as point 0.
template <class A, class B, has_family M, class Set>
void check_each(const M& metric, const Set& points, point_labeller label, std::size_t length) {
  std::size_t count = count_of(points);
  if (count > 1 && alike_for_checks<M, point_t<Set>>(points, 0, count)) count = 1;
  for (point_label each = label(0); each.index < count; ++each.index) {
    const point_t<Set>& point = point_at(points, each.index);
    check_same_length(M::name, each, family_for<M, A, B>::template check<A, B>(metric, point, each),
                      in_first_set(0), length);
  }
}

/// Checks every point, and returns the length that they all share.
template <has_family M, class X, class Y>
std::size_t check_all(const M& metric, const X& x, const Y& y, bool same_set) {
  const std::size_t length = checked_length<Y>(metric, x);
  check_each<point_t<X>, point_t<Y>>(metric, x, in_first_set, length);
  if (!same_set) check_each<point_t<X>, point_t<Y>>(metric, y, in_second_set, length);
  return length;
}

}  // namespace farness::detail::inline FARNESS_FLAGS
