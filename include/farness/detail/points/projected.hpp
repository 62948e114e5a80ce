#pragma once

#include <cstddef>
#include <farness/concepts.hpp>
#include <farness/detail/points/index_iterator.hpp>
#include <functional>
#include <memory>
#include <ranges>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

/// One part of each point of a set.
template <class X, class Projection>
class projected : public iteration::indexed_view<projected<X, Projection>> {
 public:
  projected() = default;
  projected(const X& points, const Projection& projection)
      : points_(std::addressof(points)), projection_(std::addressof(projection)) {}

  [[nodiscard]] std::size_t size() const { return count_of(*points_); }

  /// A part of a point that is made on demand is copied out of it.
  [[nodiscard]] decltype(auto) operator[](std::size_t i) const {
    const point_t<X>& point = point_at(*points_, i);
    if constexpr (std::is_lvalue_reference_v<std::ranges::range_reference_t<const X>>) {
      return std::invoke(*projection_, point);
    } else {
      return std::remove_cvref_t<decltype(std::invoke(*projection_, point))>(
          std::invoke(*projection_, point));
    }
  }

 private:
  const X* points_ = nullptr;
  const Projection* projection_ = nullptr;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
