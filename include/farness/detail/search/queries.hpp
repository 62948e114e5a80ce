#pragma once

// Runs queries along a route: in batches, on threads, one collector to each.

#include <cstddef>
#include <farness/detail/engine/buffer.hpp>
#include <farness/detail/engine/threads.hpp>
#include <farness/detail/search/collector.hpp>
#include <farness/detail/search/nearest.hpp>
#include <farness/detail/search/within.hpp>
#include <farness/options.hpp>
#include <vector>

namespace farness::detail::inline FARNESS_FLAGS {

struct query_run {
  const route& way;
  std::size_t count;
  /// Whether the queries are the index's own points, which are then taken in the route's order.
  bool own_points;
  const options& settings;
};

/// `make(workers)` returns a collector. Beside the usual members it has `start(position)`, which
/// says whether its query is to be searched, and `finish()`.
template <class Make>
void run_queries(const query_run& run, const Make& make, std::size_t most_at_once = SIZE_MAX) {
  using Collector = decltype(make(std::declval<crew&>()));
  const std::size_t threads = crew(run.count, run.settings.threads).size();
  const std::size_t at_once = smaller(run.way.batch_size, most_at_once);
  // Equal tasks, and several for each thread, since queries differ in cost.
  const std::size_t least_tasks = threads == 1 ? 1 : 4 * threads;
  const std::size_t task_size = divide_up(
      run.count, round_up(divide_up(run.count, at_once == 1 ? 64 : at_once), least_tasks));
  const point_order order = run.own_points ? run.way.order : run.way.query_order;

  crew workers(divide_up(run.count, task_size), run.settings.threads);
  progress_meter progress(workers, run.settings, run.count);
  struct alignas(cache_line) desk {
    std::vector<Collector> collectors;
    std::vector<collector*> started;
  };
  std::vector<desk> desks(workers.size());
  workers.run([&](std::size_t task, std::size_t worker) {
    auto& [collectors, started] = desks[worker];
    if (collectors.empty()) collectors.assign(smaller(at_once, task_size), make(workers));
    const std::size_t first = task * task_size;
    const std::size_t last = smaller(first + task_size, run.count);
    for (std::size_t position = first; position < last && !workers.stopped();) {
      started.clear();
      for (; position < last && started.size() < collectors.size(); ++position) {
        Collector& next = collectors[started.size()];
        next.query = order[position];
        if (next.start(position)) started.push_back(&next);
      }
      if (!started.empty()) run.way.search(started);
      for (std::size_t q = 0; q < started.size(); ++q) collectors[q].finish();
    }
    progress.add(last - first);
  });
}

/// One query needs no crew.
template <class Collector>
void run_query(const route& way, Collector one) {
  collector* const only = &one;
  one.start(0);
  way.search({&only, 1});
  one.finish();
}

template <class Collector>
void run_copies_of(const Collector& model, const query_run& run, std::size_t most_at_once) {
  if (run.count == 1 && !run.settings.progress) return run_query(run.way, model);
  run_queries(run, [&](crew& /*workers*/) { return model; }, most_at_once);
}

template <class Result>
void find_nearest(const query_run& run, const nearest_task<Result>& task) {
  constexpr std::size_t bytes_per_thread = std::size_t{12} << 20;
  run_copies_of(nearest_collector<Result>(task), run,
                larger(bytes_per_thread / nearest_collector<Result>::bytes_for(task.k), 6));
}

template <class Result>
void find_within(const query_run& run, double radius, measurer<Result> measure,
                 const point_filter* filter, neighbours<Result>* results) {
  run_copies_of(within_collector<Result>(radius, measure, filter, results), run, SIZE_MAX);
}

template <class Result>
void find_pairs(const query_run& run, double radius, measurer<Result> measure,
                pair_visitor<Result> visit) {
  run_queries(
      run, [&](crew& workers) { return pair_collector<Result>(radius, measure, workers, visit); });
}

}  // namespace farness::detail::inline FARNESS_FLAGS
