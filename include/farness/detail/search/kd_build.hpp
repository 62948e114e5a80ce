#pragma once

// Builds a k-d tree. Each node is cut across its widest coordinate, near the median, as a small
// sample shows them. The points are kept one column to a coordinate, and keep their order within
// each half, so that equal points end up in order of index.

#include <algorithm>
#include <array>
#include <cstddef>
#include <farness/detail/engine/buffer.hpp>
#include <farness/detail/search/selection.hpp>
#include <farness/detail/search/space.hpp>
#include <tuple>
#include <utility>
#include <vector>

namespace farness::detail::inline FARNESS_FLAGS {

/// The most points in a leaf: a multiple of every register, and no more than the bits in a word.
inline constexpr std::size_t kd_leaf_size = 32;

struct kd_node {
  /// Its points' positions.
  std::size_t first;
  std::size_t last;
  /// The first of the two, or 0 in a leaf.
  std::size_t children = 0;
  std::size_t least_point = 0;
};

template <class T>
struct kd_layout {
  std::size_t width;
  /// The placed points come first, then the strays, and then the lost.
  std::vector<std::size_t> order;
  std::size_t placed = 0;
  std::size_t not_lost = 0;
  buffer<T> columns;
  std::vector<kd_node> nodes;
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
      : spare_numbers_(count), spare_points_(count), sides_(count) {
    tree_.width = setting.width();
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
      tree_.nodes.push_back({0, tree_.placed});
      split(0);
      tree_.nodes.shrink_to_fit();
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

    const std::size_t samples = smaller(count / 32 * 2 + 7, 63);
    std::size_t lower_half = choose_sides(first, count, samples);
    if (smaller(lower_half, count - lower_half) < count / 8) {
      lower_half = choose_sides(first, count, count);
    }
    for (std::size_t k = 0; k < tree_.width; ++k) {
      separate(tree_.column(k) + first, count, spare_numbers_.data());
    }
    separate(tree_.order.data() + first, count, spare_points_.data());

    const std::size_t children = tree_.nodes[node].children = tree_.nodes.size();
    tree_.nodes.push_back({first, first + lower_half});
    tree_.nodes.push_back({first + lower_half, first + count});
    split(children);
    split(children + 1);
  }

  /// Sets `sides_` to 1 for the points of the lower half, and returns their number.
  std::size_t choose_sides(std::size_t first, std::size_t count, std::size_t samples) {
    sample_.resize(samples);
    std::size_t* const picks = spare_points_.data();
    for (std::size_t s = 0; s < samples; ++s) picks[s] = first + sampled(s, samples, count);

    const T* widest = tree_.column(0);
    T widest_extent = 0;
    for (std::size_t k = 0; k < tree_.width; ++k) {
      const T* const column = tree_.column(k);
      T low = column[picks[0]];
      T high = low;
      for (std::size_t s = 1; s < samples; ++s) {
        low = std::min<T>(low, column[picks[s]]);
        high = std::max<T>(high, column[picks[s]]);
      }
      if (high - low > widest_extent) std::tie(widest, widest_extent) = std::pair(column, high - low);
    }
    for (std::size_t s = 0; s < samples; ++s) sample_[s] = widest[picks[s]];
    const T median = nth_smallest(sample_, samples / 2);

    unsigned char* const sides = sides_.data();
    std::size_t lower_half = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const bool lower = widest[first + i] < median;
      sides[i] = lower;
      lower_half += static_cast<std::size_t>(lower);
    }
    // Many points may lie on the median itself, and then they fill the lower half up.
    if (lower_half >= count / 4) return lower_half;
    for (std::size_t i = 0; i < count && lower_half < count / 2; ++i) {
      if (widest[first + i] == median) {
        sides[i] = 1;
        ++lower_half;
      }
    }
    return lower_half;
  }

  /// A stable partition by `sides_`. Each element is written to both halves, and one moves on.
  template <class Element>
  void separate(Element* elements, std::size_t count, Element* spare) const {
    const unsigned char* const sides = sides_.data();
    std::size_t lower = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Element element = elements[i];
      elements[lower] = element;
      spare[i - lower] = element;
      lower += sides[i];
    }
    std::copy_n(spare, count - lower, elements + lower);
  }

  /// A node's children come after it, and are done first.
  void enclose(std::size_t at) {
    kd_node& node = tree_.nodes[at];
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
    node.least_point = node.children == 0 ? tree_.order[node.first]
                                          : smaller(tree_.nodes[node.children].least_point,
                                                    tree_.nodes[node.children + 1].least_point);
  }

  kd_layout<T> tree_{};
  buffer<T> spare_numbers_;
  buffer<std::size_t> spare_points_;
  buffer<unsigned char> sides_;
  std::vector<T> sample_;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
