#pragma once

// The matrix kernel. A tile is a few left points against a few registers of right points. Each lane
// holds a different pair, so there is no horizontal sum, and `finish` runs on whole registers.

#include <array>
#include <cstddef>
#include <cstdint>
#include <farness/detail/engine/blocks.hpp>
#include <farness/detail/engine/packing.hpp>
#include <farness/detail/engine/preparation.hpp>
#include <farness/detail/fold/hooks.hpp>
#include <farness/detail/fold/runs.hpp>
#include <farness/detail/simd/dispatch.hpp>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

/// Turns the kernel from storing every value to reporting the few that a search may want.
template <class Result>
struct screen {
  /// One for each row. `report` may lower its own.
  const Result* limits;
  /// `report(i, j, values, passed)` has row i's values from column j on. Bit c of `passed` is set
  /// unless `values[c]` is known to exceed the limit.
  function_ref<void(std::size_t, std::size_t, const Result*, std::uint64_t)> report;
};

/// A block for the kernel to compute, whose columns start with a panel.
template <class T, class Result>
struct tile_task {
  const left_point<T>* left;
  const packed_panels<T>* right;
  block_values<Result> out;
  /// If there is one, `out` has no memory.
  const screen<Result>* screened = nullptr;
};

template <class Fold, class T, class Tier>
struct tile_shape {
  static consteval std::size_t count_totals() {
    if constexpr (is_costly<Fold>) {
      return 2;
    } else if constexpr (requires { Fold::registers_per_pair; }) {
      return larger(Tier::tile_registers / Fold::registers_per_pair, 1);
    } else {
      return larger(Tier::tile_registers / parts_in<typename fold_types<Fold, T>::total>, 1);
    }
  }

  static constexpr std::size_t totals = count_totals();
  /// Across: as many as leave about three rows or more.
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
    return total_of_steps<is_costly<Fold> ? 1 : 2>(
        fold, detail::start<typename Types::lanes>(fold, each, each), length,
        [&](const auto& total, std::size_t k) FARNESS_LAMBDA {
          return detail::step_at(fold, total, column_at<typename Types::lanes, false>{k},
                                 left_coordinate<Coordinate>(row, length, k),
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

  const left_point<T>* point;
  const packed_panels<T>* panels;
  std::size_t j;
  const T* panel;
  std::size_t stride;

  /// The register of pairs that starts `offset` points along.
  [[nodiscard]] FARNESS_INLINE pairs_across<types, T> pairs(std::size_t offset) const {
    const auto left = [&](std::size_t s) FARNESS_LAMBDA { return point->summary[s]; };
    const auto right = [&](std::size_t s)
                           FARNESS_LAMBDA { return V::load(panels->summaries(s, j + offset)); };
    return {{},
            panels->width(),
            from_parts<Summary>(left),
            from_parts<Summary>(right),
            point->numbers,
            panel + offset,
            stride};
  }
};

/// Replaces the suspect values in the columns [first, count) of a tile's row, and only those, so
/// that an entry does not depend on its neighbours. It is a call of its own, to keep its code and
/// registers out of the kernel.
struct careful_job {
  template <class Tier, class Fold, class Row, class Total, class Result>
  FARNESS_INLINE static void run(const Fold* fold, Row row, const Total* totals, std::size_t first,
                                 std::size_t count, Result* values) {
    using V = typename Row::V;
    for (std::size_t c = 0; c < count; c += V::size) {
      const Total& total = totals[c / V::size];
      const auto pairs = row.pairs(c);
      const V column = V::indices() + c;
      const auto suspect = fold->suspect(total, pairs) & (column >= first) & (column < count);
      if (any(suspect)) {
        select(suspect, fold->careful(total, pairs), V::load(values + c)).store(values + c);
      }
    }
  }
};

template <class Fold, class T, class Result, class Tier, std::size_t Rows, std::size_t Registers>
class tile {
  using types = fold_types<Fold, T, Tier>;
  using V = typename types::lanes;
  using Coordinate = typename types::coordinate;
  using Total = typename types::total;
  using Row = tile_row<Fold, T, Tier>;
  static constexpr std::size_t columns = Registers * V::size;
  using Totals = std::array<Total, Rows * Registers>;

 public:
  const Fold& fold;
  const tile_task<T, Result>& task;
  /// Past the block's last row they repeat it.
  const std::array<const T*, Rows>& left;
  std::size_t first_row;
  Row top;

  FARNESS_INLINE void compute() const {
    Totals totals;
    total_in_runs(fold, totals, top.panels->width(), longest_run<T>,
                  [&](Totals& run, std::size_t first, std::size_t last)
                      FARNESS_LAMBDA { accumulate(run, first, last); });
    if constexpr (requires { fold.headroom(totals[0], top.pairs(0), Result{}); }) {
      if (task.screened != nullptr && all_beyond(totals)) return;
    }
    Totals in_memory;
    copy_registers(totals, in_memory);

    const block_values<Result>& out = task.out;
    const std::size_t count = smaller(columns, out.column_end - top.j);
    const std::size_t row_end = smaller(first_row + Rows, out.row_end);
    const Total* row_totals = in_memory.data();
    Row row = top;
    for (std::size_t i = first_row; i < row_end; ++i, ++row.point, row_totals += Registers) {
      std::array<Result, columns> aside;
      const bool direct = task.screened == nullptr && count == columns;
      Result* const values = direct ? out.at(i, row.j) : aside.data();
      // Otherwise a large output's cache misses stall the next tiles, and are not hidden by them.
      if (direct) prefetch<true>(values, static_cast<std::ptrdiff_t>(Rows) * out.stride, columns);
      const std::uint64_t passed = finish_row(i, row, row_totals, count, values);
      if (task.screened == nullptr) {
        if (!direct) copy_fewer_than<columns>(values, count, out.at(i, row.j));
      } else if (passed != 0) [[unlikely]] {
        task.screened->report(i, row.j, values, passed & ~std::uint64_t{0} >> (64 - count));
      }
    }
  }

 private:
  FARNESS_INLINE void accumulate(Totals& totals, std::size_t k, std::size_t last) const {
    constexpr std::type_identity<Coordinate> each;
    const std::size_t width = top.panels->width();
    const auto a = [&](std::size_t r, std::size_t at)
                       FARNESS_LAMBDA { return left_coordinate<Coordinate>(left[r], width, at); };
    const auto b = [&](std::size_t c, std::size_t at) FARNESS_LAMBDA {
      return right_coordinate<Coordinate>(top.panel + c * V::size, top.stride, width, at);
    };
    const auto update = [&](const auto& next) FARNESS_LAMBDA {
#pragma GCC unroll 24
      for (std::size_t t = 0; t < totals.size(); ++t) {
        assign(totals[t], next(totals[t], t / Registers, t % Registers));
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
      update([&](const Total& total, std::size_t r, std::size_t c) FARNESS_LAMBDA {
        return detail::step_at(fold, total, column_at<V, false>{k}, a(r, k), b(c, k));
      });
    }
  }

  /// A fold may have a test that is short enough to run on the whole tile, while it is in
  /// registers: `headroom(total, pair, limit)` has its sign bit set only where the value exceeds
  /// the limit. Masks would be joined in one slow chain.
  FARNESS_INLINE bool all_beyond(const Totals& totals) const {
    const auto signs_at = [&](std::size_t t) FARNESS_LAMBDA {
      const std::size_t i = smaller(first_row + t / Registers, task.out.row_end - 1);
      Row row = top;
      row.point = task.left + i;
      return to_bits(
          fold.headroom(totals[t], row.pairs(t % Registers * V::size), task.screened->limits[i]));
    };
    auto signs = signs_at(0);
#pragma GCC unroll 24
    for (std::size_t t = 1; t < totals.size(); ++t) signs = signs & signs_at(t);
    return all(signs > ~simd::bits_t<T>{} >> 1);
  }

  /// Returns the columns that pass the screen. If there is one and none does, nothing is stored.
  FARNESS_INLINE std::uint64_t finish_row(std::size_t i, const Row& row, const Total* totals,
                                          [[maybe_unused]] std::size_t count,
                                          Result* values) const {
    // All are finished before any is stored, which could otherwise change what the rest read.
    std::array<decltype(detail::finish(fold, *totals, row.pairs(0))), Registers> finished;
#pragma GCC unroll 4
    for (std::size_t c = 0; c < Registers; ++c) {
      finished[c] = detail::finish(fold, totals[c], row.pairs(c * V::size));
    }

    constexpr bool careful = has_careful_form<Fold, Total, pairs_across<types, T>>;
    bool suspect = false;
    if constexpr (careful) {
      auto suspects = fold.suspect(totals[0], row.pairs(0));
#pragma GCC unroll 4
      for (std::size_t c = 1; c < Registers; ++c) {
        suspects = suspects | fold.suspect(totals[c], row.pairs(c * V::size));
      }
      suspect = any(suspects);
    }

    std::uint64_t passed = ~std::uint64_t{0};
    if (task.screened != nullptr && !suspect) {
      const Result limit = task.screened->limits[i];
      auto beyond = finished[0] > limit;
#pragma GCC unroll 4
      for (std::size_t c = 1; c < Registers; ++c) beyond = beyond & (finished[c] > limit);
      if (all(beyond)) [[likely]] {
        return 0;
      }
#pragma GCC unroll 4
      for (std::size_t c = 0; c < Registers; ++c) {
        passed ^= where(finished[c] > limit) << c * V::size;
      }
    }

#pragma GCC unroll 4
    for (std::size_t c = 0; c < Registers; ++c) finished[c].store(values + c * V::size);
    if constexpr (careful) {
      if (suspect) [[unlikely]] {
        const std::size_t first = larger(task.out.first_column(i), row.j) - row.j;
        Tier::template enter<careful_job>(&fold, row, totals, first, count, values);
      }
    }
    return passed;
  }
};

/// The number of right points in a panel.
template <class Fold, class T>
struct panel_size_job {
  using element = T;
  static constexpr auto needs = simd::extension_of<Fold>;

  template <class Tier>
  FARNESS_INLINE static std::size_t run() {
    return tile_shape<Fold, T, Tier>::columns;
  }
};

/// Computes a block, in tiles of the usual height or of one row.
template <class Fold, class T, class Result, bool OneRow = false>
struct block_job {
  using element = T;
  static constexpr auto needs = simd::extension_of<Fold>;

  template <class Tier>
  FARNESS_INLINE static void run(const Fold* fold, const tile_task<T, Result>* given) {
    using shape = tile_shape<Fold, T, Tier>;
    constexpr std::size_t rows = OneRow ? 1 : shape::rows;
    constexpr std::size_t lanes = simd::lanes_t<Tier, T>::size;
    // Where half of a panel or more is missing or not wanted, tiles are one register wide.
    constexpr bool narrows = !OneRow && shape::registers > 1 &&
                             Tier::register_bytes >= simd::common_tier::register_bytes;
    const tile_task<T, Result> task = *given;
    const block& out = task.out;
    for (std::size_t i = out.row; i < out.row_end; i += rows) {
      std::array<const T*, rows> left{};
      for (std::size_t r = 0; r < rows; ++r) {
        left[r] = task.left[smaller(i + r, out.row_end - 1)].numbers;
      }
      const std::size_t first = out.first_column(i) / lanes * lanes;
      for (std::size_t j = first - first % shape::columns; j < out.column_end;
           j += shape::columns) {
        const T* const panel = task.right->panel(j);
        const std::size_t size = task.right->panel_size(j);
        const std::size_t skipped = larger(first, j) - j;
        if (!narrows || size > skipped + shape::columns / 2) [[likely]] {
          tile<Fold, T, Result, Tier, rows, shape::registers>{
              *fold, task, left, i, {task.left + i, task.right, j, panel, size}}
              .compute();
        } else if constexpr (narrows) {
          for (std::size_t c = skipped; c < smaller(size, out.column_end - j); c += lanes) {
            tile<Fold, T, Result, Tier, rows, 1>{
                *fold, task, left, i, {task.left + i, task.right, j + c, panel + c, size}}
                .compute();
          }
        }
      }
    }
  }
};

/// Runs `block_job`. Right points that all fit an AVX2 register use no wider one. Their only panel
/// suits either tier, and both round alike unless -ffast-math has them estimate.
template <class Fold, class T, class Result>
FARNESS_INLINE void compute_block(const Fold& fold, const tile_task<T, Result>& task) {
  constexpr bool either_tier = std::is_floating_point_v<T> && !simd::fast_math;
  simd::dispatch_within<block_job<Fold, T, Result>>(
      either_tier ? 2 * task.right->count() - 1 : SIZE_MAX, &fold, &task);
}

/// How the kernel wants the points of a fold laid out.
template <class Fold, class T>
point_layout layout_for(std::size_t width) {
  using types = fold_types<Fold, T>;
  return {width, parts_in<typename types::coordinate>, parts_in<typename types::summary>,
          simd::dispatch<panel_size_job<Fold, T>>()};
}

}  // namespace farness::detail::inline FARNESS_FLAGS
