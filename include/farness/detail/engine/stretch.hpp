#pragma once

// Neighbouring points of a set, in the form in which they are best measured pair by pair.

#include <array>
#include <cstddef>
#include <farness/concepts.hpp>
#include <farness/detail/engine/transpose.hpp>
#include <farness/detail/families/basic_metric.hpp>
#include <farness/detail/points/elements.hpp>
#include <farness/points.hpp>
#include <functional>
#include <span>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

/// The points [first, first + count) of a set.
template <class M, class X>
class stretch_of {
 public:
  using point = point_t<X>;
  static constexpr bool evenly_spaced = detail::evenly_spaced<X>;

  stretch_of(const X& points, std::size_t first, std::size_t /*count*/)
      : points_(points), first_(first) {}

  static std::size_t longest(const X& /*points*/) { return SIZE_MAX; }
  FARNESS_INLINE decltype(auto) operator[](std::size_t i) const {
    return point_at(static_cast<const X&>(points_), first_ + i);
  }

 private:
  /// A copy of a view can stay in registers.
  std::conditional_t<requires { X::evenly_spaced; }, X, std::reference_wrapper<const X>> points_;
  std::size_t first_;
};

/// The rows of a column-major matrix are copied side by side, a register of them at a time. That
/// is faster than gathering each, and changes no value.
template <has_family M, class T>
class stretch_of<M, points_view<T, false>> {
  using view = points_view<T, false>;

 public:
  using point = std::span<const T>;
  static constexpr bool evenly_spaced = true;

  stretch_of(const view& points, std::size_t first, std::size_t count)
      : width_(points.dimension()), copy_(count * width_) {
    if (width_ == 0) return;
    if constexpr (one_of<T, float, double>) {
      if (count >= transposed_rows && &points[first + 1][0] == &points[first][0] + 1) {
        transpose_from(points[first], count);
        return;
      }
    }
    for (std::size_t i = 0; i < count; ++i) read_as(points[first + i], copy_.data() + i * width_);
  }

  /// As many as fit the level 1 cache, or else one cache line of them.
  static std::size_t longest(const view& points) {
    constexpr std::size_t bytes = 16384;
    const std::size_t each = larger(points.dimension(), 1) * sizeof(T);
    return each > 4 * bytes ? 1 : round_up(divide_up(bytes, each), transposed_rows);
  }
  FARNESS_INLINE point operator[](std::size_t i) const {
    return {copy_.begin() + i * width_, width_};
  }

 private:
  void transpose_from(const strided_span<T>& top, std::size_t height) {
    std::array<const T*, 64> columns;
    for (std::size_t next = 0; next < width_; next += columns.size()) {
      // The last group reaches back, so that it fills a register too.
      const std::size_t k = smaller(next, width_ - smaller(width_, transposed_rows));
      const std::size_t group = smaller(columns.size(), width_ - k);
      for (std::size_t c = 0; c < group; ++c) columns[c] = &top[k + c];
      transpose_rows(columns.data(), group, height, copy_.data() + k,
                     static_cast<std::ptrdiff_t>(width_));
    }
  }

  std::size_t width_;
  copied_elements<T> copy_;
};

/// A range may hand out proxies; the metric gets the points themselves.
template <class M, class X>
using measured_point_t = typename stretch_of<M, X>::point;

}  // namespace farness::detail::inline FARNESS_FLAGS
