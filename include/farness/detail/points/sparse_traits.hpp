#pragma once

// Tells sparse points from dense ones. This is all of them that a metric's header needs.

#include <concepts>
#include <farness/detail/points/traits.hpp>

namespace farness {

template <class T, std::integral Index>
struct sparse_point;

namespace detail::inline FARNESS_FLAGS {

template <class T>
concept eigen_sparse = requires(const T& x) {
  T::IsVectorAtCompileTime;
  x.derived().eval().innerIndexPtr();
};

template <class T>
concept eigen_sparse_matrix = eigen_sparse<T> && !static_cast<bool>(T::IsVectorAtCompileTime);

/// As opposed to an expression, or a line that cuts across the storage order.
template <class T>
concept eigen_sparse_in_memory = eigen_sparse<T> && requires(const T& x) { x.valuePtr(); };

template <class P>
concept sparse_vector = requires {
  requires std::same_as<P, sparse_point<typename P::Scalar, typename P::index_type>>;
} || (eigen_sparse<P> && static_cast<bool>(P::IsVectorAtCompileTime));

template <sparse_vector P>
struct element_of<P> {
  using type = typename P::Scalar;
};

}  // namespace detail::inline FARNESS_FLAGS
}  // namespace farness
