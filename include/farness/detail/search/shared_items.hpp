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
    const std::size_t longest = smaller(sizes_.size(), longest_stretch);
    std::vector<std::size_t> shared(longest);
    std::vector<std::size_t> met(longest + 1);
    for (collector* const one : searches) {
      const numbered_set& query = queries[one->query];
      double least_unshared = unbounded();
      for (const std::size_t size : distinct_sizes_) {
        least_unshared = std::min<double>(least_unshared, distance(0, query.size, size));
      }
      // The stretches start short, since a few equal sets may be all that is wanted.
      const std::size_t end = smaller(sizes_.size(), one->end_position);
      for (std::size_t first = 0, last = 0; first < end && one->wants(0, first); first = last) {
        last = smaller(end, first + smaller(4 * first + 256, longest));
        if (!one->wants_any(first, last)) continue;
        const auto offer = [&](std::size_t point) {
          const double exact = distance(shared[point - first], query.size, sizes_[point]);
          one->offer({point, exact, exact});
        };
        std::size_t met_count = 0;
        holders_.for_each_shared(query, first, last, [&](std::size_t point) {
          met[met_count] = point;
          met_count += static_cast<std::size_t>(shared[point - first]++ == 0);
        });
        for (std::size_t i = 0; i < met_count; ++i) offer(met[i]);
        for (std::size_t point = first; point < last && one->wants(least_unshared, point);
             ++point) {
          if (shared[point - first] == 0) offer(point);
        }
        for (std::size_t i = 0; i < met_count; ++i) shared[met[i] - first] = 0;
        one->settle();
      }
    }
  }

 private:
  /// Its counts fit the level 2 cache.
  static constexpr std::size_t longest_stretch = 32768;

  inverted_index holders_;
  std::vector<std::size_t> sizes_;
  std::vector<std::size_t> distinct_sizes_;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
