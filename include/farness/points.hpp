#pragma once

// Views that present a matrix or a buffer as a set of points.

#include <cstddef>
#include <farness/detail/error.hpp>
#include <farness/detail/points/index_iterator.hpp>
#include <farness/detail/points/traits.hpp>
#include <farness/sparse_rows.hpp>
#include <farness/strided_span.hpp>
#include <span>
#include <type_traits>

namespace farness {

/// Equally spaced points in memory that someone else owns. Each point is a `std::span` if
/// `Contiguous`, and otherwise a `strided_span`.
template <class T, bool Contiguous = true>
class points_view : public iteration::indexed_view<points_view<T, Contiguous>> {
 public:
  static constexpr bool evenly_spaced = true;

  FARNESS_INLINE points_view() = default;
  FARNESS_INLINE points_view(const T* data, std::size_t count, std::size_t dimension,
                             std::ptrdiff_t point_stride, std::ptrdiff_t coordinate_stride)
      : data_(data),
        count_(count),
        dimension_(dimension),
        point_stride_(dimension == 0 ? 0 : point_stride),
        coordinate_stride_(coordinate_stride) {}

  [[nodiscard]] FARNESS_INLINE std::size_t size() const { return count_; }
  [[nodiscard]] FARNESS_INLINE std::size_t dimension() const { return dimension_; }

  [[nodiscard]] FARNESS_INLINE auto operator[](std::size_t i) const {
    const T* first = data_ + static_cast<std::ptrdiff_t>(i) * point_stride_;
    if constexpr (Contiguous) {
      return std::span<const T>(first, dimension_);
    } else {
      return strided_span<T>(first, dimension_, coordinate_stride_);
    }
  }

 private:
  const T* data_ = nullptr;
  std::size_t count_ = 0;
  std::size_t dimension_ = 0;
  std::ptrdiff_t point_stride_ = 0;
  std::ptrdiff_t coordinate_stride_ = 1;
};

namespace detail::inline FARNESS_FLAGS {

/// Whatever an expression converts to has room for its result: a matrix, or a Ref to a const one.
template <class Matrix>
concept owns_coefficients =
    std::is_convertible_v<decltype(std::declval<const Matrix&>().reverse()), Matrix>;

template <bool ByRow, class Reference>
auto view_of_matrix(Reference&& matrix) {
  using Matrix = std::remove_cvref_t<Reference>;
  static_assert(std::is_lvalue_reference_v<Reference> || !owns_coefficients<Matrix>,
                "farness: a view of a temporary matrix would dangle; give the matrix a name");
  static_assert(eigen_in_memory<Matrix>,
                "farness: rows and cols view memory; assign the expression to a matrix first");
  constexpr bool contiguous =
      static_cast<bool>(Matrix::IsRowMajor) == ByRow && Matrix::InnerStrideAtCompileTime == 1;
  using view = points_view<typename Matrix::Scalar, contiguous>;
  if constexpr (eigen_in_memory<Matrix>) {
    const auto height = static_cast<std::size_t>(matrix.rows());
    const auto width = static_cast<std::size_t>(matrix.cols());
    return ByRow ? view(matrix.data(), height, width, matrix.rowStride(), matrix.colStride())
                 : view(matrix.data(), width, height, matrix.colStride(), matrix.rowStride());
  } else {
    return view();
  }
}

template <class T>
void check_buffer(std::string_view who, const T* data, std::size_t count, std::size_t stride) {
  if (checked_size<T>(who, count, stride) != 0 && data == nullptr) fail(who, "the pointer is null");
}

}  // namespace detail::inline FARNESS_FLAGS

inline namespace FARNESS_FLAGS {

/// The rows of an Eigen matrix, block or map, in either storage order, as points.
template <class Matrix>
  requires detail::eigen_dense<std::remove_cvref_t<Matrix>>
[[nodiscard]] auto rows(Matrix&& matrix) {
  return detail::view_of_matrix<true>(std::forward<Matrix>(matrix));
}

/// The columns of an Eigen matrix, block or map, in either storage order, as points.
template <class Matrix>
  requires detail::eigen_dense<std::remove_cvref_t<Matrix>>
[[nodiscard]] auto cols(Matrix&& matrix) {
  return detail::view_of_matrix<false>(std::forward<Matrix>(matrix));
}

/// `count` points of `dimension` elements, each starting `stride` elements after the last.
/// Throws std::invalid_argument for a null pointer or a stride below the dimension, and
/// std::length_error for a size that no buffer can have.
template <std::semiregular T>
[[nodiscard]] points_view<T> rows(const T* data, std::size_t count, std::size_t dimension,
                                  std::size_t stride) {
  if (stride < dimension) {
    detail::fail("rows", "the stride ", stride, " is less than the dimension ", dimension);
  }
  detail::check_buffer("rows", data, count, stride);
  return {data, count, dimension, static_cast<std::ptrdiff_t>(stride), 1};
}

/// `count` points of `dimension` elements, one straight after another.
template <std::semiregular T>
[[nodiscard]] points_view<T> rows(const T* data, std::size_t count, std::size_t dimension) {
  return rows(data, count, dimension, dimension);
}

}  // namespace FARNESS_FLAGS
}  // namespace farness
