#pragma once

// Builds a k-d tree. Each node is cut across its widest coordinate, near the median, as a small
// sample shows them. The points are kept one column to a coordinate.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <farness/detail/engine/buffer.hpp>
#include <farness/detail/search/selection.hpp>
#include <farness/detail/search/space.hpp>
#include <span>
#include <utility>
#include <vector>

namespace farness::detail::inline FARNESS_FLAGS {

/// The most points in a leaf: a multiple of every register, and no more than the bits in a word.
inline constexpr std::size_t kd_leaf_size = 32;

template <class T>
struct kd_node {
  /// Its points' positions.
  std::size_t first;
  std::size_t last;
  /// The first of the two, or 0 in a leaf.
  std::size_t children = 0;
  std::size_t least_point = 0;
  /// Along this coordinate, where the first child ends and the second begins.
  std::size_t axis = 0;
  std::array<T, 2> edges = {};
};

template <class T>
struct kd_layout {
  std::size_t width;
  /// The placed points come first, then the strays, and then the lost.
  std::vector<std::size_t> order;
  std::size_t placed = 0;
  std::size_t not_lost = 0;
  buffer<T> columns;
  std::vector<kd_node<T>> nodes;
  std::vector<T> boxes;

  /// A leaf's last register may read on past the column's end.
  [[nodiscard]] std::size_t stride() const { return order.size() + kd_leaf_size; }
  [[nodiscard]] T* column(std::size_t k) const { return columns.data() + k * stride(); }
  /// The lowest coordinates of a node's points, and then the highest.
  [[nodiscard]] const T* box(std::size_t node) const { return boxes.data() + 2 * width * node; }
};

template <class T>
class kd_builder {
 public:
  kd_builder(const space<T>& setting, std::size_t count, coordinate_source<T> points)
      : passed_(count), failed_(count) {
    tree_.width = setting.width();
    tree_.order.reserve(count);
    prefer_huge_pages(tree_.order.data(), count * sizeof(std::size_t));
    tree_.order.resize(count);
    tree_.columns = buffer<T>(checked_size<T>("search_index", tree_.stride(), tree_.width));

    const buffer<T> room(tree_.width);
    std::vector<std::size_t> strays;
    std::size_t lost_from = count;
    for (std::size_t i = 0; i < count; ++i) {
      const located_point<T> point = setting.locate(points(i, room.data()));
      if (point.stands == standing::lost) {
        tree_.order[--lost_from] = i;
      } else if (point.stands == standing::stray) {
        strays.push_back(i);
      } else {
        for (std::size_t k = 0; k < tree_.width; ++k) {
          tree_.column(k)[tree_.placed] = point.coordinates[k];
        }
        tree_.order[tree_.placed++] = i;
      }
    }
    std::copy(strays.begin(), strays.end(), tree_.order.data() + tree_.placed);
    tree_.not_lost = lost_from;
    for (std::size_t k = 0; k < tree_.width; ++k) {
      std::fill(tree_.column(k) + tree_.placed, tree_.column(k + 1), 0);
    }
  }

  kd_layout<T> build() && {
    if (tree_.placed != 0) {
      tree_.nodes.reserve(4 * tree_.placed / kd_leaf_size + 1);
      tree_.nodes.push_back({0, tree_.placed});
      split(0);
      tree_.boxes.resize(2 * tree_.width * tree_.nodes.size());
      for (std::size_t node = tree_.nodes.size(); node-- > 0;) enclose(node);
    }
    return std::move(tree_);
  }

 private:
  // NOLINTNEXTLINE(misc-no-recursion): each half has an eighth of the points, or more
  void split(std::size_t node) {
    const std::size_t first = tree_.nodes[node].first;
    const std::size_t count = tree_.nodes[node].last - first;
    if (count <= kd_leaf_size) return;

    std::size_t lower_half = cut(tree_.nodes[node], smaller(count / 64 * 2 + 7, 63));
    if (smaller(lower_half, count - lower_half) < count / 8) {
      lower_half = cut(tree_.nodes[node], count);
    }

    const std::size_t children = tree_.nodes[node].children = tree_.nodes.size();
    tree_.nodes.push_back({first, first + lower_half});
    tree_.nodes.push_back({first + lower_half, first + count});
    split(children);
    split(children + 1);
  }

  /// Moves the lower half of the points to the front, and returns their number.
  std::size_t cut(kd_node<T>& node, std::size_t samples) {
    const std::size_t first = node.first;
    const std::size_t count = node.last - first;
    std::size_t* const picks = passed_.data();
    for (std::size_t s = 0; s < samples; ++s) picks[s] = first + sampled(s, samples, count);
    node.axis = widest_axis({picks, samples});
    const T* const column = tree_.column(node.axis);
    sample_.resize(samples);
    for (std::size_t s = 0; s < samples; ++s) sample_[s] = column[picks[s]];
    const T median = nth_smallest(sample_, samples / 2);

    const std::size_t last = first + count;
    const std::size_t below = move_forward(column, first, last, [=](T x) { return x < median; });
    if (below >= count / 4) return below;
    // Many points may lie on the median itself, and then they fill the lower half up.
    const std::size_t equal =
        move_forward(column, first + below, last, [=](T x) { return x <= median; });
    return smaller(below + equal, count / 2);
  }

  std::size_t widest_axis(std::span<const std::size_t> picks) const {
    std::size_t widest = 0;
    T widest_extent = 0;
    for (std::size_t k = 0; k < tree_.width; ++k) {
      const T* const column = tree_.column(k);
      T low = column[picks[0]];
      T high = low;
      for (const std::size_t pick : picks) {
        low = std::min<T>(low, column[pick]);
        high = std::max<T>(high, column[pick]);
      }
      widest = high - low > widest_extent ? k : widest;
      widest_extent = std::max<T>(widest_extent, high - low);
    }
    return widest;
  }

  /// Partitions the points by a test on one column, and returns how many pass. Listing them first
  /// takes no branch, and leaves only the misplaced to be swapped in each column.
  template <class Test>
  std::size_t move_forward(const T* column, std::size_t first, std::size_t last, const Test& test) {
    std::size_t* const passed = passed_.data();
    std::size_t* const failed = failed_.data();
    std::size_t passes = 0;
    for (std::size_t i = 0; i < last - first; ++i) {
      passed[passes] = failed[i - passes] = i;
      passes += static_cast<std::size_t>(test(column[first + i]));
    }
    const auto swaps = static_cast<std::size_t>(
        std::lower_bound(failed, failed + (last - first - passes), passes) - failed);
    const std::size_t* const late = passed + passes - swaps;
    const auto swap_misplaced = [&](auto* elements) {
      for (std::size_t s = 0; s < swaps; ++s) std::swap(elements[failed[s]], elements[late[s]]);
    };
    for (std::size_t k = 0; k < tree_.width; ++k) swap_misplaced(tree_.column(k) + first);
    swap_misplaced(tree_.order.data() + first);
    return passes;
  }

  /// A node's children come after it, and are done first.
  void enclose(std::size_t at) {
    kd_node<T>& node = tree_.nodes[at];
    const std::size_t width = tree_.width;
    T* const box = tree_.boxes.data() + 2 * width * at;
    for (std::size_t k = 0; k < width; ++k) {
      if (node.children == 0) {
        const T* const column = tree_.column(k);
        T low = column[node.first];
        T high = low;
        for (std::size_t i = node.first + 1; i < node.last; ++i) {
          low = std::min<T>(low, column[i]);
          high = std::max<T>(high, column[i]);
        }
        box[k] = low;
        box[width + k] = high;
      } else {
        const T* const a = tree_.box(node.children);
        const T* const b = tree_.box(node.children + 1);
        box[k] = std::min<T>(a[k], b[k]);
        box[width + k] = std::max<T>(a[width + k], b[width + k]);
      }
    }
    if (node.children == 0) {
      node.least_point = SIZE_MAX;
      for (std::size_t i = node.first; i < node.last; ++i) {
        node.least_point = smaller(node.least_point, tree_.order[i]);
      }
    } else {
      node.edges = {tree_.box(node.children)[width + node.axis],
                    tree_.box(node.children + 1)[node.axis]};
      node.least_point = smaller(tree_.nodes[node.children].least_point,
                                 tree_.nodes[node.children + 1].least_point);
    }
  }

  kd_layout<T> tree_{};
  buffer<std::size_t> passed_;
  buffer<std::size_t> failed_;
  std::vector<T> sample_;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
