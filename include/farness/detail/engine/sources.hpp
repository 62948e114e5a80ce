#pragma once

// Turns a metric and two point sets into a source of blocks: tiles for a fold, a loop otherwise.

#include <algorithm>
#include <cstddef>
#include <farness/detail/engine/blocks.hpp>
#include <farness/detail/engine/checks.hpp>
#include <farness/detail/engine/loop.hpp>
#include <farness/detail/engine/packing.hpp>
#include <farness/detail/engine/preparation.hpp>
#include <farness/detail/engine/sparse_source.hpp>
#include <farness/detail/engine/tile.hpp>
#include <farness/detail/families/vectors.hpp>
#include <farness/detail/points/projected.hpp>
#include <farness/detail/points/vocabulary.hpp>
#include <functional>
#include <span>

namespace farness::detail::inline FARNESS_FLAGS {

template <class Result>
using source_user = function_ref<void(const block_source<Result>&)>;

/// Hands `use` the source that measures pair by pair.
template <class Result, class Callable, class X, class Y>
void use_loop(const Callable& metric, const X& x, const Y& y, source_user<Result> use) {
  // Small, since a callable may be slow; and as many pairs again when one side is short.
  constexpr std::size_t rows = 16;
  constexpr std::size_t columns = 256;
  use({rows * columns / smaller(count_of(y), columns), rows * columns / smaller(count_of(x), rows),
       [&](const block_values<Result>& values) { fill_by_loop(metric, x, y, values); }});
}

/// Measures again each value of a block that is below the doubt of one of its points.
template <class T, class Result>
void remeasure_doubted(const block_values<Result>& values, const left_point<T>* left,
                       const packed_panels<T>& right,
                       function_ref<Result(std::size_t, std::size_t)> measure) {
  const auto settle = [&](std::size_t i, std::size_t j) {
    const double threshold = std::max<double>(left[i].doubt, right.doubt(j));
    Result& value = *values.at(i, j);
    if (!simd::is_finite(threshold) || value < threshold) value = measure(i, j);
  };
  const std::span<const std::size_t> columns = right.doubted(values.column, values.column_end);
  for (std::size_t i = values.row; i < values.row_end; ++i) {
    if (left[i].doubt > 0) {
      for (std::size_t j = values.first_column(i); j < values.column_end; ++j) settle(i, j);
    } else {
      for (const std::size_t j : columns) {
        if (j >= values.first_column(i)) settle(i, j);
      }
    }
  }
}

template <class M, class X, class Y, class Result = batch_result_t<M, X, Y>>
void with_source(const M& any_metric, const X& x, const Y& y, bool same_set, unsigned threads,
                 std::type_identity_t<source_user<Result>> use);

/// What a family's `plan` is given.
template <class Result>
struct engine {
  using result = Result;
  static constexpr bool fills_matrix = true;

  unsigned threads;
  function_ref<Result(std::size_t, std::size_t)> measure_pair;
  source_user<Result> use;

  template <class Callable, class X, class Y>
  void loop(const Callable& metric, const X& x, const Y& y) const {
    use_loop<Result>(metric, x, y, use);
  }

  template <class Fold, class Reader, class X, class Y>
  void tiles(const Fold& fold, const Reader& reader, const X& x, const Y& y) const {
    use_tiles<Fold, typename Reader::element>(fold, reader.width,
                                              preparing(fold, reader, x).source(),
                                              preparing(fold, reader, y).source());
  }

  static bool wants_bits(bool they_pay) { return they_pay; }

  /// For numbered sets. `distance(shared, left, right)` takes their sizes.
  template <class Distance, class Sets>
  void by_shared_items(const Distance& distance, const Sets& x, const Sets& y,
                       std::size_t items) const {
    const inverted_index holders(y, items);
    use({16, 4096, [&](const block_values<Result>& values) {
           for (std::size_t i = values.row; i < values.row_end; ++i) {
             // The entries first hold the counts of shared items.
             const std::size_t first = values.first_column(i);
             std::fill(values.at(i, first), values.at(i, values.column_end), 0);
             holders.for_each_shared(x[i], first, values.column_end,
                                     [&](std::size_t j) { ++*values.at(i, j); });
             for (std::size_t j = first; j < values.column_end; ++j) {
               Result& entry = *values.at(i, j);
               entry = distance(static_cast<std::size_t>(entry), x[i].size, y[j].size);
             }
           }
         }});
  }

  /// For tables of sparse points. It declines a metric that is no sum.
  template <class Metric, class X, class Y, class Measure>
  bool by_shared_columns(const Metric& metric, const X& x, const Y& y,
                         const Measure& measure) const {
    return use_shared_columns<Result>(metric, x, y, measure, use);
  }

  /// The sum over the parts of `weight` × the matrix of `metric` on each point's `projection`.
  template <class X, class Y, class... Parts>
  void sum_of_parts(const X& x, const Y& y, const Parts&... parts) const {
    const auto clear = [](const block_values<Result>& values) {
      for (std::size_t i = values.row; i < values.row_end; ++i) {
        std::fill_n(values.at(i, values.column), values.columns(), 0);
      }
    };
    add_parts({24, 512, clear}, x, y, parts...);
  }

 private:
  void add_parts(const block_source<Result>& sum, const auto& /*x*/, const auto& /*y*/) const {
    use(sum);
  }

  template <class X, class Y, class Part, class... Rest>
  void add_parts(const block_source<Result>& sum, const X& x, const Y& y, const Part& part,
                 const Rest&... rest) const {
    if (part.weight == 0) return add_parts(sum, x, y, rest...);
    const projected left(x, part.projection);
    const projected right(y, part.projection);
    using Value = batch_result_t<decltype(part.metric), decltype(left), decltype(right)>;
    with_source(part.metric, left, right, false, threads, [&](const block_source<Value>& source) {
      const auto fill = [&](const block_values<Result>& values) {
        sum.fill(values);
        const buffer<Value> memory(values.rows() * values.columns());
        const block_values<Value> own{values, memory.data(),
                                      static_cast<std::ptrdiff_t>(values.columns())};
        source.fill(own);
        for (std::size_t i = values.row; i < values.row_end; ++i) {
          for (std::size_t j = values.first_column(i); j < values.column_end; ++j) {
            *values.at(i, j) = part.added_to(*values.at(i, j), *own.at(i, j));
          }
        }
      };
      add_parts({sum.block_rows, sum.block_columns, fill}, x, y, rest...);
    });
  }

  /// The part of the tiled route that does not depend on the user's types.
  template <class Fold, class T>
  void use_tiles(const Fold& fold, std::size_t width, const point_source<T>& x,
                 const point_source<T>& y) const {
    // A block's results fit the level 2 cache beside its panels.
    constexpr std::size_t most_columns = 4096 / sizeof(Result);
    constexpr std::size_t rows = 120;  // a multiple of every tile's

    const point_layout layout = layout_for<Fold, T>(width);
    const packed_rows<T> left(x, layout, threads);
    local_room<T> room;
    const packed_panels<T> right(y, layout, threads, &room);
    use({rows, cached_columns<T>(width, most_columns), [&](const block_values<Result>& values) {
           compute_block(fold, tile_task<T, Result>{left.data(), &right, values});
           if (x.may_doubt || y.may_doubt) {
             remeasure_doubted(values, left.data(), right, measure_pair);
           }
         }});
  }
};

/// Checks two point sets that are not empty, then calls `use` with the source of their matrix.
template <class M, class X, class Y, class Result>
void with_source(const M& any_metric, const X& x, const Y& y, bool same_set, unsigned threads,
                 std::type_identity_t<source_user<Result>> use) {
  const auto& metric = undeclared(any_metric);
  const auto measure_pair = [&](std::size_t i, std::size_t j) {
    Result value{};
    fill_by_loop(metric, x, y,
                 block_values<Result>{{i, i + 1, j, j + 1, region::whole}, &value, 0});
    return value;
  };
  const engine<Result> machinery{threads, measure_pair, use};
  if constexpr (has_family<undeclared_t<M>>) {
    const std::size_t length = check_all(metric, x, y, same_set);
    // Against a single point, packing would cost more than it saves.
    using Family = family_for<undeclared_t<M>, point_t<X>, point_t<Y>>;
    constexpr bool has_parts = requires { requires Family::has_parts; };
    if (has_parts || (count_of(x) > 1 && count_of(y) > 1)) {
      return Family::plan(metric, x, y, length, machinery);
    }
    if constexpr (std::is_base_of_v<vector_family, Family> &&
                  simd::half_float<element_t<point_t<X>>>) {
      // Widened once, a query halves the conversions.
      if (count_of(x) == 1) {
        copied_elements<float> query(length);
        const point_t<X>& point = point_at(x, 0);
        return machinery.loop(metric, rows(read_as(point, query.data()), 1, length), y);
      }
    }
  }
  machinery.loop(metric, x, y);
}

}  // namespace farness::detail::inline FARNESS_FLAGS
