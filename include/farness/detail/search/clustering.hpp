#pragma once

// DBSCAN in three searches, none of which keeps a list of neighbours: count up to `min_samples` to
// find the core points, join those that are neighbours, and give each border point its cluster.

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <farness/detail/search/collector.hpp>
#include <farness/detail/search/queries.hpp>
#include <farness/detail/search/within.hpp>
#include <functional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace farness::detail::inline FARNESS_FLAGS {

/// Disjoint sets that threads join without locks. A set's root is its lowest member. Links only
/// ever point lower within one set, so a stale read costs time and nothing else.
class disjoint_sets {
 public:
  explicit disjoint_sets(std::size_t count) : parents_(count) {
    for (std::size_t i = 0; i < count; ++i) parents_[i].store(i, relaxed);
  }

  std::size_t root(std::size_t i) {
    for (std::size_t parent = parents_[i].load(relaxed); parent != i;) {
      const std::size_t above = parents_[parent].load(relaxed);
      if (above != parent) parents_[i].store(above, relaxed);
      i = std::exchange(parent, above);
    }
    return i;
  }

  void join(std::size_t a, std::size_t b) {
    while ((a = root(a)) != (b = root(b))) {
      std::size_t higher = larger(a, b);
      if (parents_[higher].compare_exchange_weak(higher, smaller(a, b), relaxed)) return;
    }
  }

 private:
  static constexpr auto relaxed = std::memory_order_relaxed;
  std::vector<std::atomic<std::size_t>> parents_;
};

enum class point_role : std::uint8_t { alone, accompanied, core, duplicate };

/// What the three searches share.
struct cluster_search {
  double eps;
  std::size_t min_samples;
  /// `in_reach(query, point)` measures the pair.
  function_ref<bool(std::size_t, std::size_t)> in_reach;
  std::vector<point_role> roles;
  disjoint_sets sets;

  [[nodiscard]] bool core(std::size_t point) const { return roles[point] == point_role::core; }
};

class neighbourhood : public radius_collector {
 protected:
  explicit neighbourhood(cluster_search& search) : radius_collector(search.eps), shared(&search) {}
  neighbourhood(const neighbourhood&) = default;
  neighbourhood& operator=(const neighbourhood&) = default;
  ~neighbourhood() = default;

  [[nodiscard]] bool holds(const candidate& found) const {
    return found.upper < limit() || shared->in_reach(query, found.point);
  }

  cluster_search* shared;
};

class core_finder final : public neighbourhood {
 public:
  explicit core_finder(cluster_search& search) : neighbourhood(search) {}

  bool start(std::size_t /*position*/) {
    restart();
    left_out = query;
    count_ = 1;
    if (count_ >= shared->min_samples) want_nothing();
    return shared->roles[query] != point_role::duplicate;
  }
  void take(const candidate& found) override {
    if (holds(found) && ++count_ == shared->min_samples) want_nothing();
  }
  void finish() {
    if (count_ > 1) shared->roles[query] = point_role::accompanied;
    if (count_ >= shared->min_samples) shared->roles[query] = point_role::core;
  }

 private:
  std::size_t count_ = 0;
};

/// Knows which stretches of positions have all their core points in one set. A query that has
/// joined that set passes over them, so a dense cluster costs far less than its pairs.
class joined_runs {
 public:
  joined_runs(cluster_search& search, point_order order)
      : search_(&search),
        order_(order),
        next_core_(search.roles.size() + 1, search.roles.size()),
        run_end_(search.roles.size()) {
    for (std::size_t at = search.roles.size(); at-- > 0;) {
      next_core_[at] = search.core(order[at]) ? at : next_core_[at + 1];
      run_end_[at].store(next_core_[at + 1], std::memory_order_relaxed);
    }
  }

  /// Whether every core point among the positions [first, last) is in the same set as `point`.
  bool all_with(std::size_t point, std::size_t first, std::size_t last) {
    const std::size_t root = search_->sets.root(point);
    const std::size_t start = next_core_[first];
    std::size_t end = start;
    while (end < last && search_->sets.root(order_[end]) == root) {
      end = run_end_[end].load(std::memory_order_relaxed);
      run_end_[start].store(end, std::memory_order_relaxed);
    }
    return end >= last;
  }

 private:
  cluster_search* search_;
  point_order order_;
  std::vector<std::size_t> next_core_;
  /// For a core point's position: the next core position that is not known to be in its set.
  std::vector<std::atomic<std::size_t>> run_end_;
};

class core_joiner final : public neighbourhood {
 public:
  core_joiner(cluster_search& search, joined_runs& runs) : neighbourhood(search), runs_(&runs) {
    be_selective();
  }

  bool start(std::size_t position) {
    restart();
    end_position = position;
    return shared->core(query);
  }
  void take(const candidate& found) override {
    if (holds(found)) shared->sets.join(query, found.point);
  }
  void finish() {}

 private:
  bool accepts(std::size_t point) override {
    return shared->core(point) && shared->sets.root(point) != shared->sets.root(query);
  }
  bool passes_over(std::size_t first, std::size_t last) override {
    return runs_->all_with(query, first, smaller(last, end_position));
  }

  joined_runs* runs_;
};

class border_labeller final : public neighbourhood {
 public:
  border_labeller(cluster_search& search, int* labels) : neighbourhood(search), labels_(labels) {
    be_selective();
  }

  bool start(std::size_t /*position*/) {
    restart();
    return shared->roles[query] == point_role::accompanied;
  }
  void take(const candidate& found) override {
    if (holds(found)) labels_[query] = labels_[found.point];
  }
  void finish() {}

 private:
  bool accepts(std::size_t point) override {
    return shared->core(point) && (labels_[query] < 0 || labels_[point] < labels_[query]);
  }

  int* labels_;
};

using byte_reader = function_ref<std::span<const std::byte>(std::size_t)>;

/// Pairs each point with an equal one that stands for it, where a small table finds one. Rounded
/// data has great piles of these, and a pile just out of reach of another would cost all their
/// pairs.
inline auto find_duplicates(const cluster_search& search, byte_reader bytes_of) {
  constexpr std::size_t none = SIZE_MAX;
  const auto text_of_point = [&](std::size_t point) {
    const std::span<const std::byte> bytes = bytes_of(point);
    return std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  };
  std::vector<std::pair<std::size_t, std::size_t>> duplicates;
  std::vector<std::pair<std::size_t, std::size_t>> latest(smaller(search.roles.size(), 4096),
                                                          {0, none});
  for (std::size_t point = 0; point < search.roles.size(); ++point) {
    const std::string_view text = text_of_point(point);
    if (text.empty()) continue;
    const std::size_t hash = std::hash<std::string_view>{}(text);
    auto& [its_hash, original] = latest[hash % latest.size()];
    if (original != none && its_hash == hash && text_of_point(original) == text &&
        search.in_reach(original, point)) {
      duplicates.emplace_back(point, original);
    } else {
      its_hash = hash;
      original = point;
    }
  }
  return duplicates;
}

/// Fills in the labels, which start as noise, and the core points. Returns the number of clusters.
template <class Result>
std::size_t find_clusters(const query_run& run, measurer<Result> measure, byte_reader bytes_of,
                          double eps, std::size_t min_samples, std::vector<int>& labels,
                          std::vector<std::size_t>& core_points) {
  const auto in_reach = [&](std::size_t i, std::size_t j) { return inside(measure(i, j), eps); };
  cluster_search search{eps, min_samples, in_reach, std::vector<point_role>(run.count),
                        disjoint_sets(run.count)};

  std::size_t searches_done = 0;
  options staged{.threads = run.settings.threads};
  if (run.settings.progress) {
    staged.progress = [&](std::size_t done, std::size_t total) {
      run.settings.progress(searches_done * total + done, 3 * total);
    };
  }
  const auto search_with = [&](const auto& model) {
    run_queries({run.way, run.count, true, staged}, [&](crew& /*workers*/) { return model; });
    ++searches_done;
  };

  // A duplicate counts as a neighbour, and otherwise takes no part.
  const auto duplicates = find_duplicates(search, bytes_of);
  for (const auto& [point, original] : duplicates) search.roles[point] = point_role::duplicate;

  search_with(core_finder(search));
  joined_runs runs(search, run.way.order);
  search_with(core_joiner(search, runs));

  int clusters = 0;
  for (std::size_t point = 0; point < run.count; ++point) {
    if (!search.core(point)) continue;
    const std::size_t root = search.sets.root(point);
    labels[point] = root == point ? clusters++ : labels[root];
  }
  search_with(border_labeller(search, labels.data()));

  for (const auto& [point, original] : duplicates) {
    search.roles[point] = search.roles[original];
    labels[point] = labels[original];
  }
  for (std::size_t point = 0; point < run.count; ++point) {
    if (search.core(point)) core_points.push_back(point);
  }
  return static_cast<std::size_t>(clusters);
}

}  // namespace farness::detail::inline FARNESS_FLAGS
