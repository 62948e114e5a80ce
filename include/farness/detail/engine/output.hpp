#pragma once

// Writes blocks into a matrix of any layout and number type.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <farness/detail/engine/blocks.hpp>
#include <farness/detail/engine/transpose.hpp>
#include <farness/detail/fold/along.hpp>
#include <farness/detail/points/traits.hpp>
#include <farness/options.hpp>
#include <span>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

template <class T>
struct output_matrix {
  T* data;
  std::size_t rows;
  std::size_t columns;
  std::ptrdiff_t row_stride;
  std::ptrdiff_t column_stride;

  [[nodiscard]] T* at(std::size_t i, std::size_t j) const {
    return data + static_cast<std::ptrdiff_t>(i) * row_stride +
           static_cast<std::ptrdiff_t>(j) * column_stride;
  }
  [[nodiscard]] output_matrix transposed() const {
    return {data, columns, rows, column_stride, row_stride};
  }
};

template <class Matrix>
auto output_of(Matrix& matrix) {
  return output_matrix<typename Matrix::Scalar>{
      matrix.data(), static_cast<std::size_t>(matrix.rows()),
      static_cast<std::size_t>(matrix.cols()), matrix.rowStride(), matrix.colStride()};
}

template <class T, class Result>
void copy_run(const Result* values, std::size_t count, T* target) {
  if constexpr (!std::is_same_v<T, Result> && one_of<T, float, double> && sizeof(Result) <= 8) {
    copy_shifted(std::span(values, count), -T{}, target);
  } else if constexpr (std::is_same_v<T, Result>) {
    std::copy_n(values, count, target);
  } else {
    for (std::size_t k = 0; k < count; ++k) target[k] = static_cast<T>(values[k]);
  }
}

/// Copies the block's columns [first, last), every row of them.
template <class T, class Result>
void copy_columns(const output_matrix<T>& out, const block_values<Result>& values,
                  std::size_t first, std::size_t last) {
  if (out.column_stride == 1) {
    for (std::size_t i = values.row; i < values.row_end; ++i) {
      copy_run(values.at(i, first), last - first, out.at(i, first));
    }
    return;
  }
  if constexpr (std::is_same_v<T, Result> && one_of<T, float, double, std::uint32_t>) {
    if (out.row_stride == 1) {
      std::array<const T*, 128> rows{};
      for (std::size_t i = values.row; i < values.row_end; i += rows.size()) {
        const std::size_t count = smaller(rows.size(), values.row_end - i);
        for (std::size_t r = 0; r < count; ++r) rows[r] = values.at(i + r, first);
        transpose_rows(rows.data(), count, last - first, out.at(i, first), out.column_stride);
      }
      return;
    }
  }
  // In strips, so that either layout uses whole cache lines.
  for (std::size_t strip = first; strip < last; strip += transposed_rows) {
    for (std::size_t i = values.row; i < values.row_end; ++i) {
      for (std::size_t j = strip; j < smaller(strip + transposed_rows, last); ++j) {
        *out.at(i, j) = static_cast<T>(*values.at(i, j));
      }
    }
  }
}

/// Copies the wanted entries of a block.
template <class T, class Result>
void copy_block(const output_matrix<T>& out, const block_values<Result>& values) {
  const std::size_t full = values.first_column(values.row_end - 1);
  for (std::size_t i = values.row; i < values.row_end; ++i) {
    for (std::size_t j = values.first_column(i); j < full; ++j) {
      *out.at(i, j) = static_cast<T>(*values.at(i, j));
    }
  }
  if (full < values.column_end) copy_columns(out, values, full, values.column_end);
}

/// Computes a whole matrix, or if `mirror` is set, one triangle of it and copies that to the other.
template <class T, class Result>
void fill_matrix(const output_matrix<T>& out, const block_source<Result>& source, bool mirror,
                 const options& settings) {
  if constexpr (std::is_same_v<T, Result>) {
    // One block needs no crew.
    if (out.rows <= source.block_rows && out.columns <= source.block_columns && !mirror &&
        out.column_stride == 1 && !settings.progress) {
      return source.fill({{0, out.rows, 0, out.columns, region::whole}, out.data, out.row_stride});
    }
  }
  block_grid grid({0, out.rows, 0, out.columns, mirror ? region::from_diagonal : region::whole},
                  source, settings);
  if constexpr (std::is_same_v<T, Result>) {
    if (!mirror && out.column_stride == 1) {
      return grid.for_each([&](const block& piece, std::size_t /*worker*/) {
        source.fill({piece, out.at(piece.row, piece.column), out.row_stride});
      });
    }
  }
  grid.stream(source, [&](const block_values<Result>& values) {
    copy_block(out, values);
    if (mirror) copy_block(out.transposed(), values);
  });
}

}  // namespace farness::detail::inline FARNESS_FLAGS
