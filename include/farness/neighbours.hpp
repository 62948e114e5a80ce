#pragma once

// What a search returns.

#include <cstddef>
#include <farness/detail/config.hpp>
#include <utility>
#include <vector>

namespace farness {

template <class Distance>
struct neighbour {
  std::size_t index;  ///< among the points that the index was built from
  Distance distance;

  FARNESS_INLINE friend constexpr bool operator==(const neighbour&, const neighbour&) = default;
};

/// Sorted by distance, and then by index.
template <class Distance>
using neighbours = std::vector<neighbour<Distance>>;

/// The neighbours of each query.
template <class Distance>
class neighbour_lists {
 public:
  using value_type = neighbours<Distance>;

  FARNESS_INLINE neighbour_lists() = default;
  FARNESS_INLINE explicit neighbour_lists(std::vector<value_type> lists)
      : lists_(std::move(lists)) {}

  [[nodiscard]] FARNESS_INLINE const value_type& operator[](std::size_t q) const& {
    return lists_[q];
  }
  /// A copy, so that `for (auto n : index.nearest_each(queries, k)[q])` does not dangle.
  [[nodiscard]] FARNESS_INLINE value_type operator[](std::size_t q) const&& { return lists_[q]; }

  [[nodiscard]] FARNESS_INLINE std::size_t size() const { return lists_.size(); }
  [[nodiscard]] FARNESS_INLINE bool empty() const { return lists_.empty(); }
  [[nodiscard]] FARNESS_INLINE auto begin() const { return lists_.begin(); }
  [[nodiscard]] FARNESS_INLINE auto end() const { return lists_.end(); }

  FARNESS_INLINE friend bool operator==(const neighbour_lists&, const neighbour_lists&) = default;

 private:
  std::vector<value_type> lists_;
};

}  // namespace farness
