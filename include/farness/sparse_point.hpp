#pragma once

#include <concepts>
#include <cstddef>
#include <farness/detail/points/sparse_traits.hpp>
#include <ranges>
#include <span>

namespace farness {

/// A point of `dimension` coordinates, which are 0 but for `values[k]` at `indices[k]`. It refers
/// to memory that someone else owns: `sparse_point{indices, values, dimension}`. A metric throws
/// std::invalid_argument unless the indices ascend, lie below the dimension and are as many as the
/// values. A value may be 0.
template <class T, std::integral Index = int>
struct sparse_point {
  using Scalar = T;
  using index_type = Index;

  std::span<const Index> indices;
  std::span<const T> values;
  std::size_t dimension = 0;
};

template <std::ranges::borrowed_range Indices, std::ranges::borrowed_range Values>
sparse_point(Indices&&, Values&&, std::size_t)
    -> sparse_point<std::ranges::range_value_t<Values>, std::ranges::range_value_t<Indices>>;

}  // namespace farness
