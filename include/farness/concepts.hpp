#pragma once

#include <concepts>
#include <farness/detail/points/traits.hpp>
#include <farness/detail/range_concepts.hpp>
#include <farness/properties.hpp>
#include <type_traits>

namespace farness {

/// What M returns for a point of type A and one of type B.
template <class M, class A, class B = A>
using distance_t = std::remove_cvref_t<std::invoke_result_t<const M&, const A&, const B&>>;

/// Any callable that takes the two points and returns a number, where smaller is closer.
template <class M, class A, class B = A>
concept metric_for = std::is_arithmetic_v<distance_t<M, A, B>>;

/// A metric that says which axioms it obeys.
template <class M>
concept declares_properties = requires(const M& metric) {
  { metric.properties() } -> std::convertible_to<metric_properties>;
};

/// A sized random-access range, whose elements are the points.
template <class X>
concept point_set = std::ranges::random_access_range<const X> &&
                    std::ranges::sized_range<const X> && !detail::eigen_matrix<X>;

/// The type of a point of X.
template <point_set X>
using point_t = std::ranges::range_value_t<const X>;

}  // namespace farness
