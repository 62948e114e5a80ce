#pragma once

// Reduces sparse points, and the dense ones that they are measured against, to their non-zeros.

#include <cstddef>
#include <farness/detail/error.hpp>
#include <farness/detail/points/elements.hpp>
#include <farness/detail/points/sparse_traits.hpp>
#include <farness/detail/simd/special_values.hpp>
#include <farness/sparse_point.hpp>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

namespace farness::detail::inline FARNESS_FLAGS {

/// Holds any T, and gives the same type of distance. It keeps the number of kernels down.
template <class T>
using widened_t =
    std::conditional_t<std::is_integral_v<T> && sizeof(T) <= 4, double, simd::unhalved_t<T>>;

template <class T>
FARNESS_INLINE widened_t<T> widened(T x) {
  return static_cast<widened_t<T>>(x);
}

/// Calls `use` with the vector as a `sparse_point`, which may refer to a temporary.
template <sparse_vector P, class Use>
auto with_entries(const P& point, const Use& use) {
  if constexpr (!eigen_sparse<P>) {
    return use(point);
  } else if constexpr (!eigen_sparse_in_memory<P>) {
    return with_entries(point.eval(), use);
  } else {
    const auto first = point.outerIndexPtr() == nullptr ? 0 : *point.outerIndexPtr();
    const auto count = static_cast<std::size_t>(point.nonZeros());
    return use(sparse_point<element_t<P>, typename P::StorageIndex>{
        {point.innerIndexPtr() + first, count},
        {point.valuePtr() + first, count},
        static_cast<std::size_t>(point.size())});
  }
}

/// Calls `visit(index, widened value)` for each non-zero of a sparse or dense point, and returns
/// its dimension.
template <class P, class Visit>
std::size_t for_each_non_zero(const P& point, const Visit& visit) {
  const auto offer = [&](std::size_t index, element_t<P> value) {
    if (widened(value) != 0 || simd::is_nan(widened(value))) visit(index, widened(value));
  };
  if constexpr (sparse_vector<P>) {
    return with_entries(point, [&](const auto& entries) {
      for (std::size_t k = 0; k < entries.values.size(); ++k) {
        offer(static_cast<std::size_t>(entries.indices[k]), entries.values[k]);
      }
      return entries.dimension;
    });
  } else {
    const auto& in_place = stored(point);
    const auto elements = elements_of(in_place);
    for (std::size_t k = 0; k < elements.size(); ++k) offer(k, elements[k]);
    return elements.size();
  }
}

/// `with_entries`, for a dense point too.
template <numeric_point P, class Use>
auto with_entries(const P& point, const Use& use) {
  using T = widened_t<element_t<P>>;
  copied_elements<std::size_t> indices(length_of(point));
  copied_elements<T> values(length_of(point));
  std::size_t count = 0;
  const std::size_t dimension = for_each_non_zero(point, [&](std::size_t k, T x) {
    indices.data()[count] = k;
    values.data()[count++] = x;
  });
  return use(
      sparse_point<T, std::size_t>{{indices.data(), count}, {values.data(), count}, dimension});
}

template <class T, class Index>
void check_indices(std::string_view who, const sparse_point<T, Index>& point, point_label label) {
  const std::span<const Index> indices = point.indices;
  if (indices.size() != point.values.size()) {
    fail(who, label, " has ", indices.size(), " indices, but ", point.values.size(), " values");
  }
  for (std::size_t k = 0; k < indices.size(); ++k) {
    if (std::cmp_less(indices[k], 0) || std::cmp_greater_equal(indices[k], point.dimension)) {
      fail(who, label, " has the index ", indices[k], ", outside [0, ", point.dimension, ")");
    }
    if (k == 0 || indices[k - 1] < indices[k]) continue;
    if (indices[k - 1] == indices[k]) fail(who, label, " has the index ", indices[k], " twice");
    fail(who, label, " has the index ", indices[k], " after ", indices[k - 1],
         "; the indices of a sparse point must be sorted");
  }
}

/// How many coordinates are not 0 in each point of a pair, and in both.
struct non_zero_counts {
  std::size_t left = 0;
  std::size_t right = 0;
  std::size_t shared = 0;

  [[nodiscard]] FARNESS_INLINE std::size_t either() const { return left + right - shared; }
};

/// Calls `visit(n, x, y)` with the two widened values at each index that either point stores. Of
/// the earlier calls, n had a value that is not 0.
template <class S, class I, class T, class J, class Visit>
FARNESS_INLINE non_zero_counts merge_entries(const sparse_point<S, I>& a,
                                             const sparse_point<T, J>& b, const Visit& visit) {
  non_zero_counts counts;
  const auto offer = [&](widened_t<S> x, widened_t<T> y) FARNESS_LAMBDA {
    visit(counts.either(), x, y);
    const auto in_a = static_cast<std::size_t>(x != 0);
    const auto in_b = static_cast<std::size_t>(y != 0);
    counts.left += in_a;
    counts.right += in_b;
    counts.shared += in_a & in_b;
  };
  std::size_t i = 0;
  std::size_t j = 0;
  while (i < a.indices.size() && j < b.indices.size()) {
    // Chosen by index, since a branch here could not be predicted.
    const widened_t<S> x[]{0, widened(a.values[i])};
    const widened_t<T> y[]{0, widened(b.values[j])};
    const auto from_a = static_cast<std::size_t>(a.indices[i]);
    const auto from_b = static_cast<std::size_t>(b.indices[j]);
    const auto take_a = static_cast<std::size_t>(from_a <= from_b);
    const auto take_b = static_cast<std::size_t>(from_b <= from_a);
    offer(x[take_a], y[take_b]);
    i += take_a;
    j += take_b;
  }
  for (; i < a.indices.size(); ++i) offer(widened(a.values[i]), 0);
  for (; j < b.indices.size(); ++j) offer(0, widened(b.values[j]));
  return counts;
}

}  // namespace farness::detail::inline FARNESS_FLAGS
