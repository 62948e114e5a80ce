#pragma once

// Tells the kinds of point apart. Eigen's types are known by their members, so that a metric's
// header need not include Eigen.

#include <concepts>
#include <cstddef>
#include <farness/detail/config.hpp>
#include <farness/detail/range_concepts.hpp>
#include <farness/detail/simd/halves.hpp>
#include <string_view>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

template <class T, class... Choices>
concept one_of = (std::same_as<T, Choices> || ...);

template <class T>
concept character = one_of<T, char, wchar_t, char8_t, char16_t, char32_t>;

template <class T>
concept number = (std::is_arithmetic_v<T> && !character<T>) || simd::half_float<T>;

template <class T>
concept unsigned_number = number<T> && std::is_unsigned_v<T> && !std::same_as<T, bool>;

template <class T>
concept eigen_dense = requires(const T& x) {
  T::IsVectorAtCompileTime;
  { x.derived().eval().data() } -> std::convertible_to<const void*>;
};

/// An Eigen object that might have several rows and several columns.
template <class T>
concept eigen_matrix = eigen_dense<T> && !static_cast<bool>(T::IsVectorAtCompileTime);

template <class Matrix>
void explain_bare_matrix() {
  static_assert(!eigen_matrix<Matrix>,
                "farness: are the matrix's rows the points, or its columns? Say "
                "farness::rows(matrix) or farness::cols(matrix)");
}

/// An Eigen object whose coefficients lie in memory, as opposed to an expression.
template <class T>
concept eigen_in_memory = eigen_dense<T> && requires(const T& x) {
  { x.rowStride() } -> std::integral;
  x.data();
};

/// A pointer to, or an array of, characters.
template <class T>
concept c_string = std::is_pointer_v<std::decay_t<T>> &&
                   character<std::remove_cv_t<std::remove_pointer_t<std::decay_t<T>>>>;

template <class T>
concept sized_range = std::ranges::input_range<const T> && std::ranges::sized_range<const T>;

/// std::set and its kin: the order of the elements is the container's, and means nothing.
template <class T>
concept set_container = requires { typename T::key_type; } && sized_range<T>;

template <class A, class B>
void explain_set_without_positions() {
  static_assert(!set_container<A> && !set_container<B>,
                "farness: this metric goes by position, and a set has none; use jaccard or dice, "
                "or copy the set into a vector");
}

template <class T>
struct element_of {
  using type = T;
};

template <class T>
  requires eigen_dense<T>
struct element_of<T> {
  using type = typename T::Scalar;
};

template <class T>
  requires(c_string<T> && std::is_pointer_v<T>)
struct element_of<T> {
  using type = std::remove_cv_t<std::remove_pointer_t<T>>;
};

template <class T>
  requires(!eigen_dense<T> && std::ranges::input_range<const T>)
struct element_of<T> {
  using type = std::ranges::range_value_t<const T>;
};

/// The type of a point's elements. A number is its own element.
template <class T>
using element_t = typename element_of<T>::type;

/// Something with elements in positions.
template <class T>
concept sequence = (eigen_dense<T> || c_string<T> || sized_range<T>) && !set_container<T>;

template <class T>
concept text = sequence<T> && character<element_t<T>>;

/// A number, or a sequence of them.
template <class T>
concept numeric_point = (sequence<T> || number<T>) && number<element_t<T>>;

/// A point that is nothing but its numbers.
template <class P>
concept bare_numbers =
    number<P> ||
    (std::is_aggregate_v<P> && sequence<P> && number<element_t<P>> &&
     (std::is_array_v<P> || requires { std::tuple_size<P>::value; })) ||
    (eigen_dense<P> &&
     requires { requires std::is_same_v<P, typename P::PlainObject> && P::SizeAtCompileTime > 0; });

/// Points that all have one length, and lie at equal distances in memory.
template <class X>
concept evenly_spaced = requires {
  requires X::evenly_spaced;
} || (std::ranges::contiguous_range<const X> && bare_numbers<std::ranges::range_value_t<const X>>);

/// Points whose elements outlive the call that yields them, unlike those that are made on demand.
template <class X>
concept has_lasting_points = std::is_lvalue_reference_v<std::ranges::range_reference_t<const X>> ||
                             std::ranges::borrowed_range<std::ranges::range_value_t<const X>>;

/// The i-th point of a point set.
template <class X>
FARNESS_INLINE decltype(auto) point_at(const X& points, std::size_t i) {
  return *(std::ranges::begin(points) + static_cast<std::ranges::range_difference_t<const X>>(i));
}

template <class X>
FARNESS_INLINE std::size_t count_of(const X& range) {
  return static_cast<std::size_t>(std::ranges::size(range));
}

}  // namespace farness::detail::inline FARNESS_FLAGS
