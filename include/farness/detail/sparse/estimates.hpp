#pragma once

// Runs a fold that is a sum over only the columns that two points share:
//
//   total = alone(a) + alone(b) + Σ shared (term(a, b) − term(a, 0) − term(0, b))
//
// That cancels, so it is done in double, and a distance is kept only if the rounding of its total
// could not move it far. Terms are added in the order of their columns, and all in one tier, so a
// distance does not depend on the other points.

#include <algorithm>
#include <array>
#include <cfloat>
#include <cstddef>
#include <farness/detail/fold/hooks.hpp>
#include <farness/detail/sparse/planes.hpp>
#include <farness/detail/sparse/postings.hpp>
#include <farness/detail/sparse/prepared_rows.hpp>

namespace farness::detail::inline FARNESS_FLAGS {

/// The estimate of a pair that has to be measured. It is below every limit of a search.
inline constexpr double in_doubt = -DBL_MAX;

/// What an estimate must meet.
struct estimate_limits {
  double relative_error;
  double largest;
  /// Every pair is taken to share at least this many columns, so only longer rows need a count.
  std::size_t assumed_shared;
};

/// One row against the points [first, last).
struct stretch_task {
  const prepared_rows& rows;
  std::size_t row;
  /// One for each of the row's non-zeros. They are moved on past the stretch.
  posting_range* ranges;
  const prepared_rows& points;
  const postings& columns;
  std::size_t first;
  std::size_t last;
  estimate_limits limits;
  /// How many columns each point shares with the row; null if the limits assume enough.
  const double* shared_counts;
  /// Room for the totals. The first plane then takes the estimates.
  planes_view totals;
};

/// The `pair` that `finish` and `suspect` are given. It has no coordinates to walk along, so a fold
/// that tries has its pairs measured.
template <class Terms, class V>
struct pair_of_summaries : summing<pair_of_summaries<Terms, V>> {
  std::size_t length;
  const typename Terms::summary& left;
  const typename Terms::summary& right;
  bool& walked;

  template <class Fold>
  FARNESS_INLINE auto reduce(const Fold& fold) const {
    walked = true;
    return detail::start<V>(fold, typename Terms::given{}, typename Terms::given{});
  }
};

template <class Fold>
struct estimating_job {
  using element = double;

  template <class Tier>
  FARNESS_INLINE static void run(const Fold* shared_fold, const stretch_task* task) {
    const Fold fold = *shared_fold;
    add_shared_columns<simd::lanes_t<Tier, double>>(fold, *task);
    finish_all<simd::lanes_t<Tier, double>>(fold, *task);
  }

 private:
  template <class V>
  FARNESS_INLINE static void add_shared_columns(const Fold& fold, const stretch_task& task) {
    using Coordinate = typename fold_terms<Fold, V>::coordinate;
    using Total = typename fold_terms<Fold, V>::total;
    const fold_terms<Fold, V> term{fold};
    const planes_view totals = task.totals;
    const planes_view numbers = task.columns.numbers();
    const point_number* const holders = task.columns.holders();
    const auto zero = task.rows.zero.view().template repeat<Coordinate>(0);
    const std::size_t first = task.first;
    const std::size_t last = task.last;
    for (std::size_t i = 0; i < parts_in<Total>; ++i) {
      std::fill_n(totals[i], round_up(last - first, V::size), 0.0);
    }

    const std::size_t count = task.rows.count_in(task.row);
    for (std::size_t k = 0; k < count; ++k) {
      // Postings lie far apart, and would each be waited for.
      constexpr std::size_t ahead = 8;
      if (k + ahead < count && task.ranges[k + ahead].next < last) {
        const auto coming = static_cast<std::ptrdiff_t>(task.ranges[k + ahead].at);
        prefetch<false>(holders, coming, 2 * cache_line / sizeof(point_number));
        prefetch<false>(numbers[0], coming, 4 * planes::line);
      }

      posting_range& range = task.ranges[k];
      if (range.spread_out == 0 && range.next >= last) continue;
      const auto a =
          task.rows.numbers.view().template repeat<Coordinate>(task.rows.starts[task.row] + k);
      [[maybe_unused]] const Total a_alone = term(a, zero);
      // It is exactly 0 where b is, so a column gives the same sums whether it is spread out or
      // not.
      const auto change_at = [&](std::size_t at) FARNESS_LAMBDA {
        const auto b = numbers.template load<Coordinate, V>(at);
        if constexpr (requires { fold.shared_term(a, b); }) {
          return fold.shared_term(a, b);
        } else {
          const Total both = term(a, b);
          const Total b_alone = term(zero, b);
          return from_parts<Total>([&](std::size_t i) FARNESS_LAMBDA {
            return part(both, i) - (part(a_alone, i) + part(b_alone, i));
          });
        }
      };
      if (range.spread_out != 0) {
        const std::size_t at = range.spread_out + first;
#pragma GCC unroll 2
        for (std::size_t j = 0; j < last - first; j += V::size) {
          totals.store(j,
                       detail::combine(fold, totals.template load<Total, V>(j), change_at(at + j)));
        }
      } else {
        task.columns.seek(range, first);
        range.at = scatter<V>(change_at, holders, numbers[0], range.at, first, last, totals);
        range.next = holders[range.at];
      }
    }
  }

  /// Adds the changes of the postings from `at` on to their points' totals. Returns where it ends.
  template <class V, class Change>
  FARNESS_INLINE static std::size_t scatter(const Change& change_at, const point_number* holders,
                                            const double* numbers, std::size_t at,
                                            std::size_t first, std::size_t last,
                                            planes_view totals) {
    constexpr std::size_t parts = parts_in<typename fold_terms<Fold, V>::total>;
    while (holders[at] < last) {
      prefetch<false>(holders + at, 4 * planes::line, 1);
      prefetch<false>(numbers + at, 4 * planes::line, 1);
      std::array<double, parts * V::size> changes;
      planes_view{changes.data(), V::size}.store(0, change_at(at));
#pragma GCC unroll 8
      for (std::size_t lane = 0; lane < V::size; ++lane, ++at) {
        const std::size_t point = holders[at];
        if (point >= last) return at;
        for (std::size_t i = 0; i < parts; ++i) {
          totals[i][point - first] += changes[i * V::size + lane];
        }
      }
    }
    return at;
  }

  template <class V>
  FARNESS_INLINE static void finish_all(const Fold& fold, const stretch_task& task) {
    using terms = fold_terms<Fold, V>;
    using Summary = typename terms::summary;
    using Total = typename terms::total;
    const planes_view totals = task.totals;
    const planes_view summaries = task.points.summaries.view();
    const planes_view alone = task.points.alone.view();
    const planes_view magnitudes = task.points.magnitudes.view();
    const double* const shared_counts = task.shared_counts;
    const estimate_limits limits = task.limits;
    const std::size_t dimension = task.points.dimension;
    const auto left = task.rows.summaries.view().template repeat<Summary>(task.row);
    const auto left_alone = task.rows.alone.view().template repeat<Total>(task.row);
    const auto left_magnitude = task.rows.magnitudes.view().template repeat<Total>(task.row);
    // Each shared column rounds the total once, and all the rest comes to no more than 16 times.
    const auto rounding_of = [](const V& shared) FARNESS_LAMBDA { return (shared + 16) * 0x1p-53; };
    const V least_rounding = rounding_of(limits.assumed_shared);

    for (std::size_t first = task.first, last = task.last, j = first; j < last; j += V::size) {
      const auto shared = totals.template load<Total, V>(j - first);
      const auto right_alone = alone.template load<Total, V>(j);
      const auto total = from_parts<Total>([&](std::size_t i) FARNESS_LAMBDA {
        return (part(left_alone, i) + part(right_alone, i)) + part(shared, i);
      });
      V rounding = least_rounding;
      if (shared_counts != nullptr) {
        rounding = at_least(rounding_of(V::load(shared_counts + (j - first))), rounding);
      }
      // No partial sum exceeds the two magnitudes and the total. Terms of mixed signs are the
      // fold's own risk, as long as the roundings are few enough.
      auto trusted = rounding < limits.relative_error;
      const auto right_magnitude = magnitudes.template load<Total, V>(j);
      const auto noise = from_parts<Total>([&](std::size_t i) FARNESS_LAMBDA {
        const V size = (part(left_magnitude, i) + part(right_magnitude, i)) + abs(part(total, i));
        trusted = trusted & (size < prepared_rows::untrusted);
        return rounding * size;
      });

      bool walked = false;
      const auto right = summaries.template load<Summary, V>(j);
      const pair_of_summaries<terms, V> pair{{}, dimension, left, right, walked};
      const V estimate = finish_if_steady<V>(fold, total, noise, pair, limits);
      (walked ? V(in_doubt) : select(trusted, estimate, V(in_doubt)))
          .store(totals[0] + (j - first));
    }
  }

  /// The distance, unless that much noise in the total moves it beyond the limits.
  template <class V, class Total, class Pair>
  FARNESS_INLINE static V finish_if_steady(const Fold& fold, const Total& total, const Total& noise,
                                           const Pair& pair, const estimate_limits& limits) {
    const V distance = detail::finish(fold, total, pair);
    std::array<V, 2 * parts_in<Total>> others;
    V spread = 0;
#pragma GCC unroll 8
    for (std::size_t n = 0; n < others.size(); ++n) {
      Total moved = copy_of(total);
      auto& own = part(moved, n / 2);
      own = n % 2 == 0 ? own + part(noise, n / 2) : own - part(noise, n / 2);
      others[n] = detail::finish(fold, moved, pair);
      spread = larger_magnitude(spread, abs(others[n] - distance));
    }
    auto steady = (abs(distance) < limits.largest) &
                  (spread <= abs(distance) * (limits.relative_error / parts_in<Total>));
    if (!all(steady)) {
      auto infinite = distance == simd::plus_infinity<V>();
#pragma GCC unroll 8
      for (const V& other : others) infinite = infinite & (other == distance);
      steady = steady | infinite;
    }
    if constexpr (has_careful_form<Fold, Total, Pair>) steady = steady & !fold.suspect(total, pair);
    return select(steady, distance, V(in_doubt));
  }
};

}  // namespace farness::detail::inline FARNESS_FLAGS
