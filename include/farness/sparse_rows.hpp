#pragma once

// Views that present a sparse matrix as a set of points.

#include <concepts>
#include <cstddef>
#include <farness/detail/error.hpp>
#include <farness/detail/points/index_iterator.hpp>
#include <farness/detail/points/sparse_traits.hpp>
#include <farness/sparse_point.hpp>
#include <ranges>
#include <span>
#include <type_traits>
#include <utility>

namespace farness {

/// Sparse points that lie one after another in memory that someone else owns.
template <class T, std::integral Index, std::integral Offset = Index>
class sparse_points_view : public iteration::indexed_view<sparse_points_view<T, Index, Offset>> {
 public:
  FARNESS_INLINE sparse_points_view() = default;
  /// Point i has the entries from `offsets[i]` to the next offset, or `sizes[i]` of them.
  FARNESS_INLINE sparse_points_view(const Offset* offsets, std::size_t count,
                                    const sparse_point<T, Index>& entries,
                                    const Offset* sizes = nullptr)
      : offsets_(offsets), sizes_(sizes), count_(count), entries_(entries) {}

  [[nodiscard]] FARNESS_INLINE std::size_t size() const { return count_; }
  [[nodiscard]] FARNESS_INLINE std::size_t dimension() const { return entries_.dimension; }

  /// Throws std::invalid_argument if the point's offsets descend, or lie outside the entries.
  [[nodiscard]] FARNESS_INLINE sparse_point<T, Index> operator[](std::size_t i) const {
    // A negative offset wraps around, and is then too large.
    const auto first = static_cast<std::size_t>(offsets_[i]);
    const auto last = sizes_ == nullptr ? static_cast<std::size_t>(offsets_[i + 1])
                                        : first + static_cast<std::size_t>(sizes_[i]);
    if (first > last || last > entries_.values.size()) [[unlikely]] {
      detail::fail("farness", "sparse point ", i, " has the offsets ", offsets_[i], " and ",
                   static_cast<Offset>(last), ", which must ascend within [0, ",
                   entries_.values.size(), "]");
    }
    return {entries_.indices.subspan(first, last - first),
            entries_.values.subspan(first, last - first), entries_.dimension};
  }

 private:
  const Offset* offsets_ = nullptr;
  const Offset* sizes_ = nullptr;
  std::size_t count_ = 0;
  sparse_point<T, Index> entries_;
};

namespace detail::inline FARNESS_FLAGS {

template <bool ByRow, class Reference>
auto view_of_sparse_matrix(Reference&& matrix) {
  using Matrix = std::remove_cvref_t<Reference>;
  using view = sparse_points_view<typename Matrix::Scalar, typename Matrix::StorageIndex>;
  // Whatever an expression converts to has room for its result.
  static_assert(std::is_lvalue_reference_v<Reference> ||
                    !std::is_convertible_v<decltype(matrix.conjugate().pruned()), Matrix>,
                "farness: a view of a temporary matrix would dangle; give the matrix a name");
  static_assert(eigen_sparse_in_memory<Matrix>,
                "farness: rows and cols view memory; assign the expression to a matrix first");
  static_assert(!eigen_sparse_in_memory<Matrix> || static_cast<bool>(Matrix::IsRowMajor) == ByRow,
                "farness: rows takes a row-major sparse matrix, and cols a column-major one; "
                "assign this matrix to one of the other storage order first");
  if constexpr (eigen_sparse_in_memory<Matrix>) {
    const Matrix& fixed = matrix;
    const auto count = static_cast<std::size_t>(fixed.outerSize());
    if (count == 0) return view();
    const auto* const offsets = fixed.outerIndexPtr();
    const auto* const sizes = fixed.innerNonZeroPtr();
    const auto end =
        static_cast<std::size_t>(sizes == nullptr ? offsets[0] + fixed.nonZeros() : offsets[count]);
    return view(offsets, count,
                {{fixed.innerIndexPtr(), end},
                 {fixed.valuePtr(), end},
                 static_cast<std::size_t>(fixed.innerSize())},
                sizes);
  } else {
    return view();
  }
}

template <class Array>
concept borrowed_array = std::ranges::contiguous_range<Array> && std::ranges::sized_range<Array> &&
                         std::ranges::borrowed_range<Array>;

}  // namespace detail::inline FARNESS_FLAGS

inline namespace FARNESS_FLAGS {

/// The rows of a row-major Eigen sparse matrix, map or block of rows, compressed or not, as points.
template <class Matrix>
  requires detail::eigen_sparse_matrix<std::remove_cvref_t<Matrix>>
[[nodiscard]] auto rows(Matrix&& matrix) {
  return detail::view_of_sparse_matrix<true>(std::forward<Matrix>(matrix));
}

/// The columns of a column-major one.
template <class Matrix>
  requires detail::eigen_sparse_matrix<std::remove_cvref_t<Matrix>>
[[nodiscard]] auto cols(Matrix&& matrix) {
  return detail::view_of_sparse_matrix<false>(std::forward<Matrix>(matrix));
}

/// The rows of a matrix in CSR form, as vectors, arrays or spans: SciPy's `indptr`, `indices` and
/// `data`. Throws std::invalid_argument if there is no offset, or not one index for each value.
template <detail::borrowed_array Offsets, detail::borrowed_array Indices,
          detail::borrowed_array Values>
[[nodiscard]] auto sparse_rows(Offsets&& offsets, Indices&& indices, Values&& values,
                               std::size_t dimension) {
  if (std::ranges::empty(offsets)) {
    detail::fail("sparse_rows", "there are no offsets, but n rows have n + 1");
  }
  if (detail::count_of(indices) != detail::count_of(values)) {
    detail::fail("sparse_rows", "there are ", detail::count_of(indices), " indices, but ",
                 detail::count_of(values), " values");
  }
  return sparse_points_view(std::ranges::data(offsets), detail::count_of(offsets) - 1,
                            sparse_point{indices, values, dimension});
}

/// The same from pointers, for `count` rows. There are `count + 1` offsets, and as many entries as
/// the last says. Throws std::invalid_argument for a null pointer to anything that exists.
template <std::integral Offset, std::integral Index, std::semiregular T>
[[nodiscard]] auto sparse_rows(const Offset* offsets, const Index* indices, const T* values,
                               std::size_t count, std::size_t dimension) {
  if (offsets == nullptr) detail::fail("sparse_rows", "the pointer to the offsets is null");
  if (std::cmp_less(offsets[count], 0)) {
    detail::fail("sparse_rows", "the last offset is ", offsets[count]);
  }
  const auto entries = static_cast<std::size_t>(offsets[count]);
  if (entries != 0 && (indices == nullptr || values == nullptr)) {
    detail::fail("sparse_rows", "the pointer to the indices or the values is null");
  }
  return sparse_rows(std::span(offsets, count + 1), std::span(indices, entries),
                     std::span(values, entries), dimension);
}

}  // namespace FARNESS_FLAGS
}  // namespace farness
