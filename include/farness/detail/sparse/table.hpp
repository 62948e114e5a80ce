#pragma once

#include <cstddef>
#include <farness/concepts.hpp>
#include <farness/detail/engine/buffer.hpp>
#include <farness/detail/points/non_zeros.hpp>
#include <farness/readings.hpp>
#include <farness/sparse_rows.hpp>
#include <span>
#include <type_traits>
#include <vector>

namespace farness::detail::inline FARNESS_FLAGS {

/// All that a set metric needs of a non-zero.
using member_flag = unsigned char;

/// A copy of the non-zeros of checked points. A metric gives the same bits on the copies.
template <class T>
class sparse_table {
 public:
  template <class X>
  explicit sparse_table(const X& points, std::size_t dimension = 0) : dimension_(dimension) {
    starts_.reserve(count_of(points) + 1);
    starts_.push_back(0);
    if constexpr (sparse<point_t<X>>) reserve_for(points);
    for (std::size_t i = 0; i < count_of(points); ++i) {
      const point_t<X>& point = point_at(points, i);
      dimension_ = for_each_non_zero(bare(point), [&](std::size_t column, auto x) {
        columns_.push_back(column);
        values_.push_back(std::is_same_v<T, member_flag> ? T{1} : static_cast<T>(x));
      });
      starts_.push_back(columns_.size());
    }
  }

  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  [[nodiscard]] std::span<const std::size_t> starts() const { return starts_; }
  /// All the points' entries, end to end.
  [[nodiscard]] sparse_point<T, std::size_t> entries() const {
    return {columns_, values_, dimension_};
  }
  [[nodiscard]] sparse_points_view<T, std::size_t> points() const {
    return {starts_.data(), size(), entries()};
  }
  [[nodiscard]] auto operator[](std::size_t i) const { return points()[i]; }
  /// The points differ in size, so there is no stretch of memory to name.
  [[nodiscard]] static std::span<const std::byte> bytes_of(std::size_t /*i*/) { return {}; }

 private:
  template <class X>
  void reserve_for(const X& points) {
    std::size_t count = 0;
    for (const point_t<X>& point : points) {
      count += with_entries(bare(point), [](const auto& own) { return own.values.size(); });
    }
    columns_.reserve(count);
    values_.reserve(count);
    prefer_huge_pages(columns_.data(), count * sizeof(std::size_t));
    prefer_huge_pages(values_.data(), count * sizeof(T));
  }

  std::vector<std::size_t> starts_;
  std::vector<std::size_t> columns_;
  std::vector<T> values_;
  std::size_t dimension_;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
