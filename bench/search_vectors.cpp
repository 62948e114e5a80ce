// The index's choices beside our own scan, and how its time and memory grow.

#include <farness/dbscan.hpp>
#include <farness/metrics/euclidean.hpp>
#include <farness/metrics/haversine.hpp>
#include <farness/metrics/manhattan.hpp>
#include <farness/search.hpp>
#include <print>
#include <random>

#include "duel.hpp"
#include "inputs.hpp"
#include "searches.hpp"

namespace bench {
namespace {

namespace fn = farness;

/// Clusters of the given spread about `clustered` centres. Many tiny ones defeat the copy in bytes.
matrix<float> blobs(Eigen::Index count, std::size_t dimension, Eigen::Index clusters,
                    float spread) {
  const matrix<float> centres = clustered<float>(clusters, dimension, 1);
  std::mt19937 random(2);
  std::normal_distribution<float> noise(0, spread);
  return matrix<float>::NullaryExpr(count, centres.cols(), [&](auto i, auto k) {
    return centres(i % clusters, k) + noise(random);
  });
}

template <class Metric>
void against_scan(const std::string& data, std::size_t d, Eigen::Index clusters, float spread) {
  const std::string name =
      "search/" + std::string(Metric::name) + "/" + data + "/" + std::to_string(d);
  add_duel(name, {"our scan", 0.9}, [=](const auto& time) {
    constexpr Eigen::Index count = 50'021;
    constexpr Eigen::Index query_count = 1000;
    const matrix<float> all = blobs(count + query_count, d, clusters, spread);
    const auto queries = fn::rows(all.bottomRows(query_count));
    const fn::search_index chosen(fn::rows(all.topRows(count)), Metric{});
    const fn::search_index scan(fn::rows(all.topRows(count)), Metric{}, fn::search_strategy::scan);
    time(finding([&] { return chosen.nearest_each(queries, 10); },
                 [&] { return scan.nearest_each(queries, 10); }, count * query_count));
  });
}

void add_thread_duel() {
  add_duel("search/two_threads/128", {"one thread", 1.8}, [](const auto& time) {
    const matrix<float> points = blobs(30'011, 128, 1, 1);
    const fn::search_index index(fn::rows(points), fn::euclidean{});
    time(finding([&] { return index.nearest_others(10, {.threads = 2}); },
                 [&] { return index.nearest_others(10); }, index.size() * index.size()));
  });
}

/// `make(count)` gives the points. Times `work(index)`, with building, on all and on a tenth.
template <class Metric, class Make, class Work>
void add_growth_duel(const std::string& name, std::size_t count, Make make, Work work) {
  add_duel("search/growth/" + name, {"a tenth, x10", {}}, [=](const auto& time) {
    const auto run = [&](const auto& points) { return work(fn::search_index(points, Metric{})); };
    const auto bytes_each = [](const auto& points) {
      const double before = heap_bytes();
      const fn::search_index index(points, Metric{});
      return (heap_bytes() - before) / static_cast<double>(index.size());
    };
    const auto many = make(count);
    const auto few = make(count / 10);
    std::println("  an index of {} takes {:.1f} bytes a point, and one of {} takes {:.1f}",
                 few.size(), bytes_each(few), many.size(), bytes_each(many));
    const auto ten_small = [&] {
      for (int repeat = 0; repeat < 10; ++repeat) run(few);
    };
    time({[&] { run(many); }, ten_small, [&] { return run(many) && run(few); }, count});
  });
}

void add_growth_duels() {
  const auto places = [](std::size_t count) { return towns(count, 1); };
  const auto embeddings = [](std::size_t count) {
    const matrix<float> points = blobs(static_cast<Eigen::Index>(count), 128, 1, 1);
    std::vector<std::vector<float>> rows;
    for (const auto row : fn::rows(points)) rows.emplace_back(row.begin(), row.end());
    return rows;
  };
  add_growth_duel<fn::haversine>("places/others", 1'000'000, places, [](const auto& index) {
    return index.nearest_others(5).size() == index.size();
  });
  add_growth_duel<fn::haversine>("places/dbscan", 1'000'000, places, [](const auto& index) {
    return fn::dbscan(index, {.eps = 3, .min_samples = 10}).cluster_count > 0;
  });
  add_growth_duel<fn::euclidean>("embeddings", 500'000, embeddings,
                                 [queries = embeddings(1000)](const auto& index) {
                                   return index.nearest_each(queries, 10)[0].size() == 10;
                                 });
}

const registration search_vectors_duels([] {
  for (const std::size_t d : {2U, 5U, 9U, 14U, 19U, 40U, 131U}) {
    against_scan<fn::euclidean>("gaussian", d, 1, 1);
    against_scan<fn::euclidean>("tight", d, 7, 0.003F);
    if (d > 16) against_scan<fn::euclidean>("many_tight", d, 300, 0.003F);
    against_scan<fn::manhattan>("blobs", d, 500, 0.03F);
  }
  add_thread_duel();
  add_growth_duels();
});

}  // namespace
}  // namespace bench
