#include "searcher.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <utility>

namespace test {

found_lists ranked(std::size_t queries, std::size_t points, const measure& distance) {
  found_lists lists(queries);
  for (std::size_t q = 0; q < queries; ++q) {
    for (std::size_t i = 0; i < points; ++i) {
      if (const double d = distance(q, i); !std::isnan(d)) lists[q].push_back({i, d});
    }
    std::ranges::sort(lists[q], {}, [](auto n) { return std::pair{n.distance, n.index}; });
  }
  return lists;
}

found_lists first_of(found_lists lists, std::size_t k) {
  for (found_list& list : lists) list.resize(std::min(k, list.size()));
  return lists;
}

found_lists up_to(found_lists lists, double radius) {
  for (found_list& list : lists) std::erase_if(list, [&](auto n) { return n.distance > radius; });
  return lists;
}

found_lists without_self(found_lists lists) {
  for (std::size_t q = 0; q < lists.size(); ++q) {
    std::erase_if(lists[q], [&](auto n) { return n.index == q; });
  }
  return lists;
}

found_pairs pairs_up_to(const found_lists& lists, double radius) {
  found_pairs pairs;
  for (std::size_t i = 0; i < lists.size(); ++i) {
    for (const auto [j, distance] : lists[i]) {
      if (i < j && distance <= radius) pairs.emplace_back(i, j, distance);
    }
  }
  return sorted(pairs);
}

std::vector<int> textbook_labels(const found_lists& lists, double eps, std::size_t min_samples) {
  const found_lists around = without_self(up_to(lists, eps));
  const auto core = [&](std::size_t i) { return around[i].size() + 1 >= min_samples; };
  std::vector<int> labels(lists.size(), -1);
  int cluster = 0;
  for (std::size_t seed = 0; seed < lists.size(); ++seed) {
    if (labels[seed] != -1 || !core(seed)) continue;
    for (std::vector<std::size_t> waiting{seed}; !waiting.empty();) {
      const std::size_t i = waiting.back();
      waiting.pop_back();
      if (labels[i] != -1) continue;
      labels[i] = cluster;
      if (!core(i)) continue;
      for (const auto next : around[i]) waiting.push_back(next.index);
    }
    ++cluster;
  }
  return labels;
}

found_pairs sorted(found_pairs pairs) {
  std::ranges::sort(pairs);
  return pairs;
}

std::string difference(const found_lists& ours, const found_lists& expected) {
  if (ours.size() != expected.size()) return "the numbers of queries differ";
  const auto [list, right_list] = std::ranges::mismatch(ours, expected);
  if (list == ours.end()) return "none";
  const auto [entry, right_entry] = std::ranges::mismatch(*list, *right_list);
  std::ostringstream text;
  text.precision(17);
  text << "query " << list - ours.begin() << ", rank " << entry - list->begin() << ':';
  if (entry != list->end()) text << " found " << entry->index << " at " << entry->distance;
  if (right_entry != right_list->end()) {
    text << " expected " << right_entry->index << " at " << right_entry->distance;
  }
  return text.str();
}

}  // namespace test
