#pragma once

// The matrix kernel. A tile is a few left points against a few registers of right points. Each lane
// holds a different pair, so there is no horizontal sum, and `finish` runs on whole registers.

#include <array>
#include <cstddef>
#include <farness/detail/engine/blocks.hpp>
#include <farness/detail/engine/packing.hpp>
#include <farness/detail/engine/preparation.hpp>
#include <farness/detail/fold/hooks.hpp>
#include <farness/detail/fold/runs.hpp>
#include <farness/detail/simd/dispatch.hpp>
#include <type_traits>

namespace farness::detail {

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
  static constexpr std::size_t registers = totals >= 12 ? 4 : totals >= 4 ? 2 : 1;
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

/// A call of its own, which keeps the rare path's code and registers out of the kernel.
struct careful_job {
  template <class Tier, class Fold, class Total, class Pair>
  FARNESS_INLINE static auto run(const Fold* fold, const Total* total, const Pair* pair) {
    return fold->careful(*total, *pair);
  }
};

template <class Fold, class T, class Result, class Tier, std::size_t Registers>
class tile {
  using types = fold_types<Fold, T, Tier>;
  using V = typename types::lanes;
  using Coordinate = typename types::coordinate;
  using Total = typename types::total;
  static constexpr std::size_t rows = tile_shape<Fold, T, Tier>::rows;
  using Totals = std::array<Total, rows * Registers>;

 public:
  const Fold& fold;
  const packed_points<T>& points;
  const block_values<Result>& out;
  /// Past the block's last row they repeat it.
  const std::array<const T*, rows>& left;
  std::size_t i;
  std::size_t j;
  const T* panel;
  std::size_t stride;

  FARNESS_INLINE void compute() const {
    Totals totals;
    total_in_runs(
        totals, points.width(), longest_run<T>,
        [&](Totals& run, std::size_t first, std::size_t last)
            FARNESS_LAMBDA { accumulate(run, first, last); },
        [&](Totals& sum, const Totals& earlier) FARNESS_LAMBDA {
          for (std::size_t t = 0; t < sum.size(); ++t) {
            sum[t] = detail::combine(fold, earlier[t], sum[t]);
          }
        });
    write(totals);
  }

 private:
  FARNESS_INLINE void accumulate(Totals& result, std::size_t k, std::size_t last) const {
    constexpr std::type_identity<Coordinate> each;
    const std::size_t width = points.width();
    const auto a = [&](std::size_t r, std::size_t at)
                       FARNESS_LAMBDA { return left_coordinate<Coordinate>(left[r], width, at); };
    const auto b = [&](std::size_t c, std::size_t at) FARNESS_LAMBDA {
      return right_coordinate<Coordinate>(panel + c * V::size, stride, width, at);
    };
    Totals totals;
    const auto update = [&](const auto& next) FARNESS_LAMBDA {
#pragma GCC unroll 24
      for (std::size_t t = 0; t < totals.size(); ++t) {
        totals[t] = next(totals[t], t / Registers, t % Registers);
      }
    };

#pragma GCC unroll 24
    for (Total& total : totals) total = detail::start<V>(fold, each, each);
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
#pragma GCC unroll 24
    for (std::size_t t = 0; t < totals.size(); ++t) result[t] = totals[t];
  }

  FARNESS_INLINE void write(const Totals& totals) const {
    const std::size_t row_count = smaller(rows, out.row_end - i);
    const std::size_t column_count = smaller(Registers * V::size, out.column_end - j);
    for (std::size_t r = 0; r < row_count; ++r) {
      Result* const target = out.at(i + r, j);
      for (std::size_t c = 0; c < column_count; c += V::size) {
        const auto value = finished(totals[r * Registers + c / V::size], r, c, column_count - c);
        if (c + V::size <= column_count) [[likely]] {
          value.store(target + c);
        } else {
          std::array<Result, V::size> numbers;  // NOLINT(cppcoreguidelines-pro-type-member-init)
          value.store(numbers.data());
          for (std::size_t n = 0; n < column_count - c; ++n) target[c + n] = numbers[n];
        }
      }
    }
  }

  [[nodiscard]] FARNESS_INLINE auto pair_at(std::size_t r, std::size_t c) const {
    using Summary = typename types::summary;
    return pairs_across<types, T>{{},
                                  points.width(),
                                  from_parts<Summary>([&](std::size_t s) FARNESS_LAMBDA {
                                    return points.left_summary(i + r)[s];
                                  }),
                                  from_parts<Summary>([&](std::size_t s) FARNESS_LAMBDA {
                                    return V::load(points.right_summaries(s, j + c));
                                  }),
                                  points.row(i + r),
                                  panel + c,
                                  stride};
  }

  /// Only suspect lanes take the careful value, so an entry does not depend on its neighbours.
  [[nodiscard]] FARNESS_INLINE auto finished(const Total& total, std::size_t r, std::size_t c,
                                             [[maybe_unused]] std::size_t real_lanes) const {
    const auto pair = pair_at(r, c);
    if constexpr (has_careful_form<Fold, Total, decltype(pair)>) {
      const auto suspect = fold.suspect(total, pair);
      if (any(suspect) && any(suspect & (V::indices() < real_lanes))) [[unlikely]] {
        const auto in_memory = pair_at(r, c);
        const auto careful = Tier::template enter<careful_job>(&fold, &total, &in_memory);
        return select(fold.suspect(total, in_memory), careful,
                      detail::finish(fold, total, in_memory));
      }
    }
    return detail::finish(fold, total, pair);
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
          tile<Fold, T, Result, Tier, shape::registers>{*fold, *points, out,   left,
                                                        i,     j,       panel, size}
              .compute();
        } else if constexpr (shape::registers > 2) {
          for (std::size_t c = 0; c < size; c += lanes) {
            tile<Fold, T, Result, Tier, 1>{*fold, *points, out, left, i, j + c, panel + c, size}
                .compute();
          }
        }
      }
    }
  }
};

}  // namespace farness::detail
