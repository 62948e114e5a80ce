#pragma once

// The strategy for sparse points under a sum: estimates from their shared columns are the bounds.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <farness/bounds.hpp>
#include <farness/detail/search/collector.hpp>
#include <farness/detail/search/slack.hpp>
#include <farness/detail/sparse/shared_columns.hpp>
#include <optional>
#include <span>

namespace farness::detail::inline FARNESS_FLAGS {

template <class Result>
class sparse_search {
 public:
  /// Queries that share a stretch of points while it is in the cache.
  static constexpr std::size_t batch_size = 256;

  template <class Metric, class Table>
  sparse_search(const Metric& /*metric*/, const shared_columns& index, const Table& queries,
                error_bound error)
      : index_(&index), queries_(index.prepared(queries)), apart_(with_estimates(error)) {
    if constexpr (requires { Metric::when_disjoint; }) {
      when_disjoint_ = static_cast<Result>(Metric::when_disjoint);
    }
  }

  [[nodiscard]] bool usable() const { return apart_.usable(); }

  void operator()(query_batch searches) const {
    sweep pass(*index_, queries_, limits, searches.size(),
               [&](std::size_t n) { return searches[n]->query; });
    const std::size_t count = index_->points().size();
    constexpr std::size_t stretch = sweep::longest_stretch;
    for (std::size_t first = 0; first < count; first += stretch) {
      for (std::size_t n = 0; n < searches.size(); ++n) {
        collector& one = *searches[n];
        const std::size_t last = smaller(smaller(first + stretch, count), one.end_position);
        if (one.satisfied() || !one.wants_any(first, last)) continue;
        if (may_tie(one) && !one.wants(when_disjoint_.value_or(0), first) &&
            pass.postings_ahead(n) * steps_to_measure(one) < count - first) {
          offer_sharing_ones(one, pass.shared_counts(n, first, last), first, last);
        } else {
          offer_close_ones(one, pass, n, first, last);
        }
      }
    }
  }

 private:
  /// A bound needs no more than a float's precision.
  static constexpr estimate_limits limits = limits_for<Result, float>;

  static slack with_estimates(error_bound error) {
    error.relative += limits.relative_error;
    if (error.lengths != 0) error.lengths += limits.relative_error;
    return slack::of<Result>(error);
  }

  /// The part of the error that grows with the lengths, which are then the fold's summaries.
  [[nodiscard]] double by_lengths(std::size_t query, std::size_t first, std::size_t last) const {
    if (apart_.by_lengths() == 0) return 0;
    double longest = 0;
    for (const double length : std::span(index_->points().summaries[0] + first, last - first)) {
      longest = std::max<double>(longest, length);
    }
    return apart_.by_lengths() * queries_.summaries[0][query] * longest;
  }

  [[nodiscard]] double farthest_wanted(const collector& one, double margin) const {
    const double farthest = one.limit() + apart_.at(one.limit()) + margin;
    return simd::is_finite(farthest) ? farthest : unbounded();
  }

  /// Points that share nothing with the query all tie, and no bound could tell them apart.
  [[nodiscard]] bool may_tie(const collector& one) const {
    return when_disjoint_ && queries_.count_in(one.query) != 0;
  }

  /// For a typical point. A step takes about as long as an estimate.
  [[nodiscard]] std::size_t steps_to_measure(const collector& one) const {
    const prepared_rows& points = index_->points();
    return 16 + queries_.count_in(one.query) + points.columns.size() / points.size();
  }

  /// For when few points share a column with the query, and the rest are not wanted.
  void offer_sharing_ones(collector& one, const double* shared_counts, std::size_t first,
                          std::size_t last) const {
    const row_layout& points = index_->points();
    for (std::size_t point = first; point < last; ++point) {
      if (shared_counts[point - first] > 0 || points.count_in(point) == 0) [[unlikely]] {
        one.offer(unknown(point));
      }
    }
    one.settle();
  }

  void offer_close_ones(collector& one, sweep& pass, std::size_t n, std::size_t first,
                        std::size_t last) const {
    const double* const estimates = pass.estimates(n, first, last).data();
    const double margin = by_lengths(one.query, first, last);
    const bool ties = may_tie(one);
    const double tie = when_disjoint_.value_or(0);
    const double* shared_counts = nullptr;
    double farthest = farthest_wanted(one, margin);
    for (std::size_t j = 0; j < last - first; ++j) {
      if (estimates[j] > farthest) [[likely]] {
        continue;
      }
      const std::size_t point = first + j;
      if (ties && std::abs(estimates[j] - tie) < limits.relative_error) {
        if (shared_counts == nullptr) shared_counts = pass.shared_counts(n, first, last);
        if (shared_counts[j] == 0 && index_->points().count_in(point) != 0) {
          one.offer({point, tie, tie});
          continue;
        }
      }
      one.offer(bounded(point, estimates[j], margin));
      farthest = farthest_wanted(one, margin);
    }
  }

  [[nodiscard]] candidate bounded(std::size_t point, double estimate, double margin) const {
    if (estimate <= in_doubt || simd::is_nan(estimate)) return unknown(point);
    if (!simd::is_finite(estimate)) return {point, estimate, estimate};
    const double error = apart_.at(estimate) + margin;
    // Otherwise the metric's own value may have overflowed.
    const bool in_range = std::abs(estimate) + error < limits.largest;
    return in_range ? candidate(point, estimate - error, estimate + error) : unknown(point);
  }

  const shared_columns* index_;
  prepared_rows queries_;
  slack apart_;
  std::optional<double> when_disjoint_;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
