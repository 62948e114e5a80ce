#pragma once

// Turns a metric and two point sets into a source of blocks: tiles for a fold, a loop otherwise.

#include <algorithm>
#include <cstddef>
#include <farness/detail/engine/blocks.hpp>
#include <farness/detail/engine/checks.hpp>
#include <farness/detail/engine/packing.hpp>
#include <farness/detail/engine/preparation.hpp>
#include <farness/detail/engine/tile.hpp>
#include <functional>
#include <ranges>
#include <vector>

namespace farness::detail::inline FARNESS_FLAGS {

template <class Result>
using source_user = function_ref<void(const block_source<Result>&)>;

/// A range may hand out proxies; the metric gets the points themselves.
template <class M, class X, class Y>
FARNESS_INLINE auto measure_at(const M& metric, const X& x, std::size_t i, const Y& y,
                               std::size_t j) {
  const point_t<X>& a = point_at(x, i);
  const point_t<Y>& b = point_at(y, j);
  return std::invoke(metric, a, b);
}

/// The part of the tiled route that does not depend on the user's types.
template <class Result, class Fold, class T>
void use_tiles(const Fold& fold, std::size_t width, const point_source<T>& left,
               const point_source<T>& right, unsigned threads, source_user<Result> use) {
  // A block's panels stay in the level 2 cache while its rows pass by. Its results fit there too.
  constexpr std::size_t panel_bytes = std::size_t{256} << 10;
  constexpr std::size_t most_columns = 4096 / sizeof(Result);
  constexpr std::size_t rows = 120;  // a multiple of every tile's

  using types = fold_types<Fold, T>;
  const packed_points<T> points(
      left, right, {width, parts_in<typename types::coordinate>, parts_in<typename types::summary>},
      simd::dispatch<panel_size_job<Fold, T>>(), threads);
  const std::size_t columns = smaller(panel_bytes / sizeof(T) / larger(width, 1), most_columns);
  use({rows, round_up(larger(columns, 1), widest_panel), [&](const block_values<Result>& values) {
         simd::dispatch<block_job<Fold, T, Result>>(&fold, &points, &values);
       }});
}

/// For each point of a set, the distance below which the tiles' value for it is not to be trusted.
class doubts {
 public:
  explicit doubts(std::size_t count) : thresholds_(count) {}

  void note(std::size_t i, double threshold) { thresholds_[i] = threshold; }
  [[nodiscard]] double operator[](std::size_t i) const {
    return thresholds_.empty() ? 0 : thresholds_[i];
  }
  /// The points within [first, last) that have any.
  [[nodiscard]] std::vector<std::size_t> among(std::size_t first, std::size_t last) const {
    std::vector<std::size_t> points;
    for (std::size_t i = first; i < last; ++i) {
      if ((*this)[i] > 0) points.push_back(i);
    }
    return points;
  }

 private:
  std::vector<double> thresholds_;
};

template <class Result>
void remeasure_doubted(const block_values<Result>& values, const doubts& left, const doubts& right,
                       function_ref<Result(std::size_t, std::size_t)> measure) {
  const auto settle = [&](std::size_t i, std::size_t j) {
    const double threshold = std::max<double>(left[i], right[j]);
    Result& value = *values.at(i, j);
    if (!simd::is_finite(threshold) || value < threshold) value = measure(i, j);
  };
  const std::vector<std::size_t> columns = right.among(values.column, values.column_end);
  for (std::size_t i = values.row; i < values.row_end; ++i) {
    if (left[i] > 0) {
      for (std::size_t j = values.first_column(i); j < values.column_end; ++j) settle(i, j);
    } else {
      for (const std::size_t j : columns) {
        if (j >= values.first_column(i)) settle(i, j);
      }
    }
  }
}

template <class Reader, class X>
concept may_doubt = requires(const Reader& reader, const point_t<X>& point) {
  reader.doubt(point, static_cast<const typename Reader::element*>(nullptr));
};

/// What a family's `plan` is given.
template <class Result>
struct engine {
  using result = Result;

  unsigned threads;
  function_ref<Result(std::size_t, std::size_t)> measure_pair;
  source_user<Result> use;

  template <class Callable, class X, class Y>
  void loop(const Callable& metric, const X& x, const Y& y) const {
    // Small, since a callable may be slow; and as many pairs again when one side is short.
    constexpr std::size_t rows = 16;
    constexpr std::size_t columns = 256;
    use({rows * columns / smaller(count_of(y), columns),
         rows * columns / smaller(count_of(x), rows), [&](const block_values<Result>& values) {
           for (std::size_t i = values.row; i < values.row_end; ++i) {
             const point_t<X>& a = point_at(x, i);
             for (std::size_t j = values.first_column(i); j < values.column_end; ++j) {
               const point_t<Y>& b = point_at(y, j);
               *values.at(i, j) = std::invoke(metric, a, b);
             }
           }
         }});
  }

  template <class Fold, class Reader, class X, class Y>
  void tiles(const Fold& fold, const Reader& reader, const X& x, const Y& y) const {
    using T = typename Reader::element;
    doubts left(may_doubt<Reader, X> ? count_of(x) : 0);
    doubts right(may_doubt<Reader, Y> ? count_of(y) : 0);
    use_tiles<Result, Fold, T>(
        fold, reader.width, {count_of(x), preparer(fold, reader, x, left)},
        {count_of(y), preparer(fold, reader, y, right)}, threads,
        [&](const block_source<Result>& source) {
          if constexpr (may_doubt<Reader, X> || may_doubt<Reader, Y>) {
            use({source.block_rows, source.block_columns, [&](const block_values<Result>& values) {
                   source.fill(values);
                   remeasure_doubted(values, left, right, measure_pair);
                 }});
          } else {
            use(source);
          }
        });
  }

 private:
  template <class Fold, class Reader, class X, class T = typename Reader::element>
  static auto preparer(const Fold& fold, const Reader& reader, const X& points, doubts& noted) {
    return [&](std::size_t i, T* room, T* summary) {
      // A point that is made on demand and owns its elements is gone after this call.
      constexpr bool lasts = std::is_lvalue_reference_v<std::ranges::range_reference_t<const X>> ||
                             std::ranges::borrowed_range<point_t<X>>;
      const point_t<X>& point = point_at(points, i);
      const T* raw = reader.read(point, room);
      if (!lasts && raw != room) {
        std::copy_n(raw, reader.width, room);
        raw = room;
      }
      if constexpr (may_doubt<Reader, X>) noted.note(i, reader.doubt(point, raw));
      return prepare_point(fold, raw, reader.width, room, summary);
    };
  }
};

/// Checks two point sets that are not empty, then calls `use` with the source of their matrix.
template <class M, class X, class Y, class Result = batch_result_t<M, X, Y>>
void with_source(const M& any_metric, const X& x, const Y& y, bool same_set, unsigned threads,
                 std::type_identity_t<source_user<Result>> use) {
  const auto& metric = undeclared(any_metric);
  const auto measure_pair = [&](std::size_t i, std::size_t j) {
    return measure_at(metric, x, i, y, j);
  };
  const engine<Result> machinery{threads, measure_pair, use};
  if constexpr (has_family<undeclared_t<M>>) {
    const std::size_t length = check_all(metric, x, y, same_set);
    // Against a single point, packing would cost more than it saves.
    if (count_of(x) > 1 && count_of(y) > 1) {
      return undeclared_t<M>::family::plan(metric, x, y, length, machinery);
    }
  }
  machinery.loop(metric, x, y);
}

}  // namespace farness::detail::inline FARNESS_FLAGS
