#pragma once

// The floating types that suit the elements of two points.

#include <farness/detail/points/traits.hpp>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

template <class S, class T>
using real_result_t =
    std::conditional_t<one_of<long double, S, T>, long double,
                       std::conditional_t<std::is_same_v<simd::unhalved_t<S>, float> &&
                                              std::is_same_v<simd::unhalved_t<T>, float>,
                                          float, double>>;

template <class P>
concept may_exceed_double = std::is_integral_v<element_t<P>> && (sizeof(element_t<P>) > 4);

template <class A, class B>
concept exact_in_double = !may_exceed_double<A> && !may_exceed_double<B>;

/// A floating type that holds the coordinates of both points.
template <class A, class B>
using exact_t =
    std::conditional_t<may_exceed_double<A> || may_exceed_double<B>, long double,
                       std::common_type_t<double, real_result_t<element_t<A>, element_t<B>>>>;

}  // namespace farness::detail::inline FARNESS_FLAGS
