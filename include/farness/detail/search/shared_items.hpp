#pragma once

// The strategy for sets over a large vocabulary: an inverted index finds the sets that share an
// item with the query. The distance to any other follows from the two sizes, and is seldom wanted.

#include <algorithm>
#include <cstddef>
#include <farness/detail/points/vocabulary.hpp>
#include <farness/detail/search/collector.hpp>
#include <vector>

namespace farness::detail::inline FARNESS_FLAGS {

/// `distance(shared, query_size, point_size)`
using set_distance = function_ref<double(std::size_t, std::size_t, std::size_t)>;

class shared_items {
 public:
  /// Queries that share one array of counts.
  static constexpr std::size_t batch_size = 256;

  shared_items(const numbered_sets& points, std::size_t items) : holders_(points, items) {
    sizes_.reserve(points.size());
    for (const numbered_set& set : points) sizes_.push_back(set.size);
    std::vector<std::size_t> sorted = sizes_;
    std::sort(sorted.begin(), sorted.end());
    distinct_sizes_.assign(sorted.begin(), std::unique(sorted.begin(), sorted.end()));
  }

  void search(query_batch searches, const numbered_sets& queries, set_distance distance) const {
    std::vector<std::size_t> shared(sizes_.size());
    std::vector<std::size_t> met(sizes_.size() + 1);
    for (collector* const one : searches) {
      const numbered_set& query = queries[one->query];
      const std::size_t end = smaller(sizes_.size(), one->end_position);
      const auto offer = [&](std::size_t point) {
        const double exact = distance(shared[point], query.size, sizes_[point]);
        one->offer({point, exact, exact});
      };

      std::size_t met_count = 0;
      holders_.for_each_shared(query, 0, end, [&](std::size_t point) {
        met[met_count] = point;
        met_count += static_cast<std::size_t>(shared[point]++ == 0);
      });
      for (std::size_t i = 0; i < met_count; ++i) offer(met[i]);

      double least = unbounded();
      for (const std::size_t size : distinct_sizes_) {
        least = std::min<double>(least, distance(0, query.size, size));
      }
      for (std::size_t point = 0; point < end && one->wants(least, point); ++point) {
        if (shared[point] == 0) offer(point);
      }
      for (std::size_t i = 0; i < met_count; ++i) shared[met[i]] = 0;
    }
  }

 private:
  inverted_index holders_;
  std::vector<std::size_t> sizes_;
  std::vector<std::size_t> distinct_sizes_;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
