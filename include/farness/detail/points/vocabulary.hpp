#pragma once

// Sets of items as sets of numbers, which compare far faster.

#include <algorithm>
#include <cstddef>
#include <farness/detail/points/items.hpp>
#include <map>
#include <numeric>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <vector>

namespace farness::detail::inline FARNESS_FLAGS {

struct numbered_set {
  /// In order and without repeats.
  std::vector<std::size_t> ids;
  /// It also counts the items that have no number.
  std::size_t size;
};

using numbered_sets = std::vector<numbered_set>;

/// Numbers items as it first meets them.
template <class Key>
class vocabulary {
 public:
  template <class X>
  numbered_sets number_all(const X& sets) {
    const auto id = [&](const auto& item) {
      return ids_.try_emplace(to_key<Key>(item), ids_.size()).first->second;
    };
    numbered_sets numbered;
    numbered.reserve(count_of(sets));
    for (const auto& set : sets) {
      std::vector<std::size_t> ids = sorted_keys<std::size_t>(set, id);
      const std::size_t size = ids.size();
      members_ += size;
      numbered.push_back({std::move(ids), size});
    }
    sets_ += numbered.size();
    return numbered;
  }

  /// The same, but an item that it has never met gets no number.
  template <class X>
  [[nodiscard]] numbered_sets look_up_all(const X& sets) const {
    numbered_sets numbered;
    numbered.reserve(count_of(sets));
    for (const auto& set : sets) {
      const auto keys = sorted_keys<Key>(set, [](const auto& item) { return to_key<Key>(item); });
      std::vector<std::size_t> ids;
      for (const Key& key : keys) {
        if (const auto known = ids_.find(key); known != ids_.end()) ids.push_back(known->second);
      }
      std::sort(ids.begin(), ids.end());
      numbered.push_back({std::move(ids), keys.size()});
    }
    return numbered;
  }

  [[nodiscard]] std::size_t size() const { return ids_.size(); }
  /// Of the sets that it has numbered.
  [[nodiscard]] std::size_t mean_size() const { return members_ / sets_; }

 private:
  // A user's own type is told apart by <, as in a single pair.
  std::conditional_t<std::is_arithmetic_v<Key> || string_like<Key>,
                     std::unordered_map<Key, std::size_t>, std::map<Key, std::size_t>>
      ids_;
  std::size_t members_ = 0;
  std::size_t sets_ = 0;
};

/// For each item, the sets that have it. Its work follows the items that two sets share.
class inverted_index {
 public:
  inverted_index(const numbered_sets& sets, std::size_t items) : starts_(items + 1) {
    for (const numbered_set& set : sets) {
      for (const std::size_t id : set.ids) ++starts_[id];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    holders_.resize(starts_.back());
    for (std::size_t j = sets.size(); j-- > 0;) {
      for (const std::size_t id : sets[j].ids) holders_[--starts_[id]] = j;
    }
  }

  /// Calls `visit(j)` once for each item that the set shares with a set j within [first, last).
  template <class Visit>
  void for_each_shared(const numbered_set& set, std::size_t first, std::size_t last,
                       const Visit& visit) const {
    for (const std::size_t id : set.ids) {
      const std::size_t* const end = holders_.data() + starts_[id + 1];
      const std::size_t* holder = holders_.data() + starts_[id];
      if (first != 0) holder = std::lower_bound(holder, end, first);
      for (; holder != end && *holder < last; ++holder) visit(*holder);
    }
  }

 private:
  std::vector<std::size_t> starts_;
  std::vector<std::size_t> holders_;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
