#pragma once

// Distances between many points. Each function checks all its input before it writes anything,
// throws std::invalid_argument naming a point that is wrong, and throws std::length_error for a
// result that memory cannot address.

#include <Eigen/Core>
#include <concepts>
#include <cstddef>
#include <farness/concepts.hpp>
#include <farness/condensed_matrix.hpp>
#include <farness/detail/engine/batches.hpp>
#include <farness/options.hpp>
#include <farness/points.hpp>
#include <farness/sparse.hpp>
#include <functional>
#include <type_traits>

namespace farness {

/// What `pairwise` returns.
template <class T>
using distance_matrix = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// What `for_each_block` hands to its callback.
template <class T>
using distance_block = Eigen::Map<const distance_matrix<T>, Eigen::Unaligned, Eigen::OuterStride<>>;

namespace detail::inline FARNESS_FLAGS {

template <class M, class X, class Y>
auto new_matrix(const X& x, const Y& y, const M& metric, bool same_set, const options& settings) {
  using Result = batch_result_t<M, X, Y>;
  distance_matrix<Result> distances;
  if constexpr (usable<M, X, Y>()) {
    const std::size_t size = checked_size<Result>("pairwise", count_of(x), count_of(y));
    distances.resize(static_cast<Eigen::Index>(count_of(x)),
                     static_cast<Eigen::Index>(count_of(y)));
    prefer_huge_pages(distances.data(), size * sizeof(Result));
    compute_matrix(output_of(distances), x, y, metric, same_set, settings);
  }
  return distances;
}

template <class Matrix>
concept writable_matrix = eigen_in_memory<Matrix> &&
                          requires(Matrix& matrix) { *matrix.data() = typename Matrix::Scalar{}; };

}  // namespace detail::inline FARNESS_FLAGS

inline namespace FARNESS_FLAGS {

/// The n × m matrix whose entry (i, j) is the distance from x[i] to y[j].
template <detail::points_argument X, detail::points_argument Y, detail::metric_argument M>
[[nodiscard]] auto pairwise(const X& x, const Y& y, const M& metric, const options& settings = {}) {
  return detail::new_matrix(x, y, metric, false, settings);
}

/// The n × n matrix among the points of x. A symmetric metric measures each pair once.
template <detail::points_argument X, detail::metric_argument M>
[[nodiscard]] auto pairwise(const X& x, const M& metric, const options& settings = {}) {
  return detail::new_matrix(x, x, metric, true, settings);
}

/// `pairwise` into an Eigen matrix, block or map of any layout, which is not resized. It may hold
/// any floating type, or an integer type that is wide enough for the metric's counts.
/// Also throws std::invalid_argument if `out` has the wrong shape, or overlaps a point.
template <class Out, detail::points_argument X, detail::points_argument Y,
          detail::metric_argument M>
  requires detail::writable_matrix<std::remove_reference_t<Out>>
void pairwise_into(Out&& out, const X& x, const Y& y, const M& metric,
                   const options& settings = {}) {
  if constexpr (detail::usable<M, X, Y>()) {
    detail::compute_into(detail::output_of(out), x, y, metric, false, settings);
  }
}

/// The same, among the points of x.
template <class Out, detail::points_argument X, detail::metric_argument M>
  requires detail::writable_matrix<std::remove_reference_t<Out>>
void pairwise_into(Out&& out, const X& x, const M& metric, const options& settings = {}) {
  if constexpr (detail::usable<M, X, X>()) {
    detail::compute_into(detail::output_of(out), x, x, metric, true, settings);
  }
}

/// The distance from x[i] to x[j] for each i < j, in half the memory of `pairwise`.
/// A metric that declares itself asymmetric is refused, at compile time if its type says so.
template <detail::points_argument X, detail::metric_argument M>
[[nodiscard]] auto condensed(const X& x, const M& metric, const options& settings = {}) {
  static_assert(!detail::never_symmetric<M>,
                "farness: condensed keeps one distance for each pair, but this metric is not "
                "symmetric; use pairwise");
  if constexpr (detail::usable<M, X, X>()) {
    return detail::compute_condensed(x, metric, settings);
  } else {
    return condensed_matrix<double>();
  }
}

/// The Eigen vector whose entry i is the distance from x[i] to y[i].
/// Also throws std::invalid_argument if the two sets differ in size.
template <detail::points_argument X, detail::points_argument Y, detail::metric_argument M>
[[nodiscard]] auto paired(const X& x, const Y& y, const M& metric, const options& settings = {}) {
  Eigen::Matrix<detail::batch_result_t<M, X, Y>, Eigen::Dynamic, 1> distances;
  if constexpr (detail::usable<M, X, Y>()) {
    detail::compute_paired(distances, x, y, metric, settings);
  }
  return distances;
}

/// Streams the n × m matrix through bounded memory: calls `visit(row, column, block)` once for each
/// block, whose entry (0, 0) is the matrix's (row, column). A block is valid during that call.
/// Calls never overlap, and with one thread come row by row.
template <detail::points_argument X, detail::points_argument Y, detail::metric_argument M,
          class Visit, class Result = detail::batch_result_t<M, X, Y>>
  requires std::invocable<Visit&, std::size_t, std::size_t, const distance_block<Result>&>
void for_each_block(const X& x, const Y& y, const M& metric, Visit&& visit,
                    const options& settings = {}) {
  if constexpr (detail::usable<M, X, Y>()) {
    detail::stream_matrix(x, y, metric, settings, [&](const detail::block_values<Result>& values) {
      const distance_block<Result> block(values.first, static_cast<Eigen::Index>(values.rows()),
                                         static_cast<Eigen::Index>(values.columns()),
                                         Eigen::OuterStride<>(values.stride));
      std::invoke(visit, std::size_t{values.row}, std::size_t{values.column}, block);
    });
  }
}

}  // namespace FARNESS_FLAGS
}  // namespace farness
