#pragma once

// The matrix kernel. A tile is a few left points against a few registers of right points. Each lane
// holds a different pair, so there is no horizontal sum, and `finish` runs on whole registers.

#include <algorithm>
#include <array>
#include <cstddef>
#include <farness/detail/engine/blocks.hpp>
#include <farness/detail/engine/packing.hpp>
#include <farness/detail/engine/preparation.hpp>
#include <farness/detail/fold/hooks.hpp>
#include <farness/detail/fold/runs.hpp>
#include <farness/detail/simd/dispatch.hpp>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

template <class Fold, class T, class Tier>
struct tile_shape {
  static consteval std::size_t count_totals() {
    if constexpr (requires { requires Fold::costly; }) {
      return 2;
    } else if constexpr (requires { Fold::registers_per_pair; }) {
      return larger(Tier::tile_registers / Fold::registers_per_pair, 1);
    } else {
      return larger(Tier::tile_registers / parts_in<typename fold_types<Fold, T>::total>, 1);
    }
  }

  static constexpr std::size_t totals = count_totals();
  static constexpr std::size_t registers = totals >= 12 ? 4 : smaller(divide_up(totals, 3), 2);
  static constexpr std::size_t rows = totals / registers;
  static constexpr std::size_t columns = registers * simd::lanes_t<Tier, T>::size;
};

/// Coordinate k of one left point, in every lane.
template <class Coordinate, class T>
FARNESS_INLINE Coordinate left_coordinate(const T* row, std::size_t width, std::size_t k) {
  return from_parts<Coordinate>([&](std::size_t p) FARNESS_LAMBDA { return row[p * width + k]; });
}

/// Coordinate k of a register of right points.
template <class Coordinate, class T>
FARNESS_INLINE Coordinate right_coordinate(const T* panel, std::size_t stride, std::size_t width,
                                           std::size_t k) {
  return from_parts<Coordinate>([&](std::size_t p) FARNESS_LAMBDA {
    return part_t<Coordinate>::load(panel + (p * width + k) * stride);
  });
}

/// The `pair` that `finish`, `suspect` and `careful` are given: one left point against one
/// register.
template <class Types, class T>
struct pairs_across : summing<pairs_across<Types, T>> {
  std::size_t length;
  typename Types::summary left;
  typename Types::summary right;
  const T* row;
  const T* panel;
  std::size_t stride;

  template <class Fold>
  FARNESS_INLINE auto reduce(const Fold& fold) const {
    using Coordinate = typename Types::coordinate;
    constexpr std::type_identity<Coordinate> each;
    return total_of_steps(fold, detail::start<typename Types::lanes>(fold, each, each), length,
                          [&](const auto& total, std::size_t k) FARNESS_LAMBDA {
                            return detail::step(
                                fold, total, left_coordinate<Coordinate>(row, length, k),
                                right_coordinate<Coordinate>(panel, stride, length, k));
                          });
  }
};

/// One left point against the right points of a panel from j on: a row of a tile.
template <class Fold, class T, class Tier>
struct tile_row {
  using types = fold_types<Fold, T, Tier>;
  using V = typename types::lanes;
  using Summary = typename types::summary;

  const packed_points<T>* points;
  std::size_t i;
  std::size_t j;
  const T* panel;
  std::size_t stride;

  /// The register of pairs that starts `offset` points along.
  [[nodiscard]] FARNESS_INLINE pairs_across<types, T> pairs(std::size_t offset) const {
    const auto left = [&](std::size_t s) FARNESS_LAMBDA { return points->left_summary(i)[s]; };
    const auto right = [&](std::size_t s) FARNESS_LAMBDA {
      return V::load(points->right_summaries(s, j + offset));
    };
    return {{},
            points->width(),
            from_parts<Summary>(left),
            from_parts<Summary>(right),
            points->row(i),
            panel + offset,
            stride};
  }
};

/// Replaces the suspect values in a row of a tile, and only those, so that an entry does not depend
/// on its neighbours. It is a call of its own, to keep its code and registers out of the kernel.
struct careful_job {
  template <class Tier, class Fold, class Row, class Total, class Result>
  FARNESS_INLINE static void run(const Fold* fold, Row row, const Total* totals, std::size_t count,
                                 Result* values) {
    using V = typename Row::V;
    for (std::size_t c = 0; c < count; c += V::size) {
      const Total& total = totals[c / V::size];
      const auto pairs = row.pairs(c);
      const auto suspect = fold->suspect(total, pairs) & (V::indices() < count - c);
      if (any(suspect)) {
        select(suspect, fold->careful(total, pairs), V::load(values + c)).store(values + c);
      }
    }
  }
};

template <class Fold, class T, class Result, class Tier, std::size_t Registers>
class tile {
  using types = fold_types<Fold, T, Tier>;
  using V = typename types::lanes;
  using Coordinate = typename types::coordinate;
  using Total = typename types::total;
  using Row = tile_row<Fold, T, Tier>;
  static constexpr std::size_t rows = tile_shape<Fold, T, Tier>::rows;
  static constexpr std::size_t columns = Registers * V::size;
  using Totals = std::array<Total, rows * Registers>;

 public:
  const Fold& fold;
  const block_values<Result>& out;
  /// Past the block's last row they repeat it.
  const std::array<const T*, rows>& left;
  Row top;

  FARNESS_INLINE void compute() const {
    Totals totals;
    total_in_runs(fold, totals, top.points->width(), longest_run<T>,
                  [&](Totals& run, std::size_t first, std::size_t last)
                      FARNESS_LAMBDA { accumulate(run, first, last); });
    Totals in_memory;
    copy_registers(totals, in_memory);

    const std::size_t count = smaller(columns, out.column_end - top.j);
    const std::size_t row_end = smaller(top.i + rows, out.row_end);
    const Total* row_totals = in_memory.data();
    for (Row row = top; row.i < row_end; ++row.i, row_totals += Registers) {
      Result* const target = out.at(row.i, row.j);
      std::array<Result, columns> partial;
      // Otherwise a large output's cache misses stall the next tiles, and are not hidden by them.
      prefetch(target, static_cast<std::ptrdiff_t>(rows) * out.stride, columns);
      finish_row(row, row_totals, count, count == columns ? target : partial.data());
      if (count != columns) [[unlikely]] {
        std::copy_n(partial.data(), count, target);
      }
    }
  }

 private:
  FARNESS_INLINE void accumulate(Totals& totals, std::size_t k, std::size_t last) const {
    constexpr std::type_identity<Coordinate> each;
    const std::size_t width = top.points->width();
    const auto a = [&](std::size_t r, std::size_t at)
                       FARNESS_LAMBDA { return left_coordinate<Coordinate>(left[r], width, at); };
    const auto b = [&](std::size_t c, std::size_t at) FARNESS_LAMBDA {
      return right_coordinate<Coordinate>(top.panel + c * V::size, top.stride, width, at);
    };
    const auto update = [&](const auto& next) FARNESS_LAMBDA {
#pragma GCC unroll 24
      for (std::size_t t = 0; t < totals.size(); ++t) {
        totals[t] = next(totals[t], t / Registers, t % Registers);
      }
    };

    update([&](const Total&, std::size_t, std::size_t)
               FARNESS_LAMBDA { return detail::start<V>(fold, each, each); });
    if constexpr (takes_two_steps<Fold, Total, Coordinate>) {
      for (; k + 2 <= last; k += 2) {
        update([&](const Total& total, std::size_t r, std::size_t c) FARNESS_LAMBDA {
          return fold.step_twice(total, a(r, k), b(c, k), a(r, k + 1), b(c, k + 1));
        });
      }
    }
    for (; k < last; ++k) {
      update([&](const Total& total, std::size_t r, std::size_t c)
                 FARNESS_LAMBDA { return detail::step(fold, total, a(r, k), b(c, k)); });
    }
  }

  FARNESS_INLINE void finish_row(const Row& row, const Total* totals,
                                 [[maybe_unused]] std::size_t count, Result* values) const {
    // All are finished before any is stored, which could otherwise change what the rest read.
    std::array<decltype(detail::finish(fold, *totals, row.pairs(0))), Registers> finished;
#pragma GCC unroll 4
    for (std::size_t c = 0; c < Registers; ++c) {
      finished[c] = detail::finish(fold, totals[c], row.pairs(c * V::size));
    }
#pragma GCC unroll 4
    for (std::size_t c = 0; c < Registers; ++c) finished[c].store(values + c * V::size);

    if constexpr (has_careful_form<Fold, Total, pairs_across<types, T>>) {
      auto suspects = fold.suspect(totals[0], row.pairs(0));
#pragma GCC unroll 4
      for (std::size_t c = 1; c < Registers; ++c) {
        suspects = suspects | fold.suspect(totals[c], row.pairs(c * V::size));
      }
      if (any(suspects)) [[unlikely]] {
        Tier::template enter<careful_job>(&fold, row, totals, count, values);
      }
    }
  }
};

/// The number of right points in a panel.
template <class Fold, class T>
struct panel_size_job {
  using element = T;
  static constexpr bool counts_bits = simd::counts_bits<Fold>;

  template <class Tier>
  FARNESS_INLINE static std::size_t run() {
    return tile_shape<Fold, T, Tier>::columns;
  }
};

/// Fills a block, whose columns start and end with panels.
template <class Fold, class T, class Result>
struct block_job {
  using element = T;
  static constexpr bool counts_bits = simd::counts_bits<Fold>;

  template <class Tier>
  FARNESS_INLINE static void run(const Fold* fold, const packed_points<T>* points,
                                 const block_values<Result>* target) {
    using shape = tile_shape<Fold, T, Tier>;
    constexpr std::size_t lanes = simd::lanes_t<Tier, T>::size;
    const block_values<Result> out = *target;
    for (std::size_t i = out.row; i < out.row_end; i += shape::rows) {
      std::array<const T*, shape::rows> left{};
      for (std::size_t r = 0; r < shape::rows; ++r) {
        left[r] = points->row(smaller(i + r, out.row_end - 1));
      }
      const std::size_t first = out.first_column(i) / shape::columns * shape::columns;
      for (std::size_t j = first; j < out.column_end; j += shape::columns) {
        const T* const panel = points->panel(j);
        const std::size_t size = points->panel_size(j);
        if (shape::registers <= 2 || size > 2 * lanes) [[likely]] {
          tile<Fold, T, Result, Tier, shape::registers>{
              *fold, out, left, {points, i, j, panel, size}}
              .compute();
        } else if constexpr (shape::registers > 2) {
          for (std::size_t c = 0; c < size; c += lanes) {
            tile<Fold, T, Result, Tier, 1>{*fold, out, left, {points, i, j + c, panel + c, size}}
                .compute();
          }
        }
      }
    }
  }
};

}  // namespace farness::detail::inline FARNESS_FLAGS
