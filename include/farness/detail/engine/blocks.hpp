#pragma once

// Cuts a matrix into blocks, the unit of work for a thread.

#include <cstddef>
#include <cstdint>
#include <farness/detail/engine/buffer.hpp>
#include <farness/detail/engine/function_ref.hpp>
#include <farness/detail/engine/threads.hpp>
#include <farness/options.hpp>
#include <type_traits>
#include <vector>

namespace farness::detail::inline FARNESS_FLAGS {

/// Which entries are wanted.
enum class region : std::uint8_t { whole, from_diagonal, above_diagonal };

/// The rows [row, row_end) and columns [column, column_end) of a matrix.
struct block {
  std::size_t row;
  std::size_t row_end;
  std::size_t column;
  std::size_t column_end;
  region wanted;

  [[nodiscard]] std::size_t rows() const { return row_end - row; }
  [[nodiscard]] std::size_t columns() const { return column_end - column; }

  /// Where the wanted entries of row i begin; `column_end` if it has none.
  [[nodiscard]] std::size_t first_column(std::size_t i) const {
    if (wanted == region::whole) return column;
    return smaller(larger(column, wanted == region::from_diagonal ? i : i + 1), column_end);
  }

  [[nodiscard]] std::size_t pairs() const {
    if (wanted == region::whole) return rows() * columns();
    std::size_t count = 0;
    for (std::size_t i = row; i < row_end; ++i) count += column_end - first_column(i);
    return count;
  }
};

/// A block's entries, row by row, indexed as in the whole matrix.
template <class T>
struct block_values : block {
  T* first;
  std::ptrdiff_t stride;

  [[nodiscard]] T* at(std::size_t i, std::size_t j) const {
    return first + static_cast<std::ptrdiff_t>(i - row) * stride + (j - column);
  }
};

/// Computes blocks of up to its preferred size. It may also write entries that are not wanted.
template <class T>
struct block_source {
  std::size_t block_rows;
  std::size_t block_columns;
  function_ref<void(const block_values<T>&)> fill;
};

/// Shares the blocks of a matrix that is not empty among threads, row by row, and reports progress.
class block_grid {
 public:
  template <class T>
  block_grid(const block& matrix, const block_source<T>& source, const options& settings)
      : matrix_(matrix),
        rows_(smaller(source.block_rows, matrix.rows())),
        columns_(smaller(source.block_columns, matrix.columns())),
        across_(pieces_in(matrix.columns(), columns_)),
        workers_(pieces_in(matrix.rows(), rows_) * across_, settings.threads),
        progress_(workers_, settings, settings.progress ? matrix.pairs() : 0) {}

  /// Calls `work(block, worker)` for each block that has a wanted entry.
  void for_each(function_ref<void(const block&, std::size_t)> work) {
    workers_.run([&](std::size_t task, std::size_t worker) {
      const std::size_t down = task < across_ ? 0 : task / across_;
      const std::size_t row = down * rows_;
      const std::size_t column = (task - down * across_) * columns_;
      const block piece{row, smaller(row + rows_, matrix_.row_end), column,
                        smaller(column + columns_, matrix_.column_end), matrix_.wanted};
      if (piece.first_column(row) == piece.column_end) return;
      work(piece, worker);
      progress_.add(piece.pairs());
    });
  }

  /// Fills each block in its worker's own memory, and hands it to `take`.
  template <class T>
  void stream(const block_source<T>& source,
              std::type_identity_t<function_ref<void(const block_values<T>&)>> take) {
    // An odd number of cache lines, so that a column does not fall into one cache set.
    constexpr std::size_t line = cache_line / sizeof(T);
    const std::size_t stride = columns_ < line ? columns_ : (divide_up(columns_, line) | 1) * line;
    std::vector<buffer<T>> scratch(workers_.size());
    for (buffer<T>& memory : scratch) memory = buffer<T>(rows_ * stride);
    for_each([&](const block& piece, std::size_t worker) {
      const block_values<T> values{piece, scratch[worker].data(),
                                   static_cast<std::ptrdiff_t>(stride)};
      source.fill(values);
      take(values);
    });
  }

  void in_turn(function_ref<void()> callback) { workers_.in_turn(callback); }

 private:
  block matrix_;
  std::size_t rows_;
  std::size_t columns_;
  std::size_t across_;
  crew workers_;
  progress_meter progress_;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
