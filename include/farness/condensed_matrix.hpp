#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <farness/detail/error.hpp>

namespace farness {
inline namespace FARNESS_FLAGS {

/// n (n − 1) / 2: the number of pairs among n points.
/// Throws std::length_error if that is more than memory can address.
[[nodiscard]] inline std::size_t condensed_size(std::size_t n) {
  return n % 2 == 0 ? detail::checked_size<char>("condensed", n / 2, n - (n > 0 ? 1 : 0))
                    : detail::checked_size<char>("condensed", n, n / 2);
}

}  // namespace FARNESS_FLAGS

/// The distances above the diagonal of a symmetric matrix, row by row: the order of SciPy's pdist.
template <class T>
class condensed_matrix {
 public:
  using value_type = T;

  FARNESS_INLINE condensed_matrix() = default;

  /// Room for the pairs among `points` points, not yet set.
  FARNESS_INLINE explicit condensed_matrix(std::size_t points)
      : points_(points),
        values_(static_cast<Eigen::Index>(
            detail::checked_size<T>("condensed", condensed_size(points), 1))) {}

  /// The distance between points i and j, in either order, and 0 if they are the same.
  /// Throws std::invalid_argument if there is no such point.
  [[nodiscard]] FARNESS_INLINE T operator()(std::size_t i, std::size_t j) const {
    if (i >= points() || j >= points()) {
      detail::fail("condensed", "there is no entry (", i, ", ", j, ") among ", points(), " points");
    }
    return i == j ? T{} : data()[i < j ? position(i, j) : position(j, i)];
  }

  /// Where the distance between points i < j is in `data()`.
  [[nodiscard]] FARNESS_INLINE std::size_t position(std::size_t i, std::size_t j) const {
    return i * (2 * points_ - i - 1) / 2 + (j - i - 1);
  }

  [[nodiscard]] FARNESS_INLINE std::size_t points() const { return points_; }
  [[nodiscard]] FARNESS_INLINE std::size_t size() const {
    return static_cast<std::size_t>(values_.size());
  }
  [[nodiscard]] FARNESS_INLINE T* data() { return values_.data(); }
  [[nodiscard]] FARNESS_INLINE const T* data() const { return values_.data(); }
  [[nodiscard]] FARNESS_INLINE const T* begin() const { return data(); }
  [[nodiscard]] FARNESS_INLINE const T* end() const { return data() + size(); }
  [[nodiscard]] FARNESS_INLINE T operator[](std::size_t k) const { return data()[k]; }

 private:
  std::size_t points_ = 0;
  Eigen::Matrix<T, Eigen::Dynamic, 1> values_;
};

}  // namespace farness
