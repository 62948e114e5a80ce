#pragma once

// The strategy for points with few coordinates: nested boxes, of which a query opens those in
// reach.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <farness/detail/points/elements.hpp>
#include <farness/detail/search/collector.hpp>
#include <farness/detail/search/kd_build.hpp>
#include <farness/detail/search/space.hpp>
#include <farness/detail/simd/dispatch.hpp>
#include <span>
#include <vector>

namespace farness::detail::inline FARNESS_FLAGS {

/// The squared gaps from a query to the points of a leaf, and which of them are within reach.
template <class T>
struct leaf_job {
  using element = T;

  template <class Tier>
  FARNESS_INLINE static std::uint64_t run(const kd_layout<T>* tree, const kd_node<T>* leaf,
                                          const T* query, T reach_squared, T* squares) {
    using V = simd::lanes_t<Tier, T>;
    const std::size_t count = leaf->last - leaf->first;
    std::uint64_t within = 0;
    for (std::size_t c = 0; c < count; c += V::size) {
      V sum = 0;
      for (std::size_t k = 0; k < tree->width; ++k) {
        const V difference = V::load(tree->column(k) + leaf->first + c) - query[k];
        sum = fma(difference, difference, sum);
      }
      sum.store(squares + c);
      within |= where(sum <= reach_squared) << c;
    }
    return within & ~std::uint64_t{0} >> (64 - count);
  }
};

template <class T>
class kd_tree {
 public:
  kd_tree(const space<T>& setting, std::size_t count, coordinate_source<T> points)
      : space_(setting), tree_(kd_builder<T>(setting, count, points).build()) {}

  [[nodiscard]] point_order order() const { return {tree_.order}; }

  /// An order in which each query finds the boxes of the one before still in the cache. It is empty
  /// if that would gain little.
  [[nodiscard]] std::vector<std::size_t> arrange(std::size_t count,
                                                 coordinate_source<T> queries) const {
    constexpr std::size_t cached_points = 20'000;
    if (tree_.placed < cached_points || count < tree_.placed / 128) return {};
    return kd_builder<T>(space_, count, queries).build().order;
  }

  /// Returns the number of boxes and strays that it looked at.
  std::size_t search(collector& one, coordinate_source<T> queries) const {
    copied_elements<T> room(tree_.width);
    const located_point<T> query = space_.locate(queries(one.query, room.data()));
    if (query.stands == standing::lost) return 0;
    one.use_scale(space_.scale());

    walk state{*this, one, query.coordinates, space_.bounds_for(query)};
    const bool placed = query.stands == standing::placed;
    if (placed && tree_.placed != 0) {
      state.update_reach();
      state.open(0);
    }
    const std::size_t last = smaller(tree_.not_lost, one.end_position);
    for (std::size_t at = placed ? tree_.placed : 0; at < last; ++at, ++state.work) {
      one.offer(unknown(tree_.order[at]));
    }
    return state.work;
  }

 private:
  struct walk {
    const kd_tree& index;
    collector& one;
    const T* query;
    gap_bounds bounds;
    T reach_squared = 0;
    std::size_t work = 0;

    void update_reach() {
      const double reach = bounds.reach(one.limit());
      constexpr double beyond_all = 4 * moderate<T>;
      const double finite = reach < beyond_all ? reach : beyond_all;
      reach_squared = static_cast<T>(reach < 0 ? -1 : finite * finite);
    }

    [[nodiscard]] T squared_gap_to(std::size_t node) const {
      const std::size_t width = index.tree_.width;
      const T* const low = index.tree_.box(node);
      T sum = 0;
      for (std::size_t k = 0; k < width; ++k) {
        const T nearest = std::min<T>(std::max<T>(query[k], low[k]), low[width + k]);
        sum += (query[k] - nearest) * (query[k] - nearest);
      }
      return sum;
    }

    // NOLINTNEXTLINE(misc-no-recursion): as deep as the tree
    void open(std::size_t at) {
      const kd_node<T>& node = index.tree_.nodes[at];
      if (!one.wants(0, node.least_point) || !one.wants_any(node.first, node.last)) return;
      if (node.children == 0) return search_leaf(node);
      ++work;
      const std::array<T, 2> past{query[node.axis] - node.edges[0],
                                  node.edges[1] - query[node.axis]};
      const kd_node<T>* const children = &index.tree_.nodes[node.children];
      // Among equal points, those of lower index soon rule the rest out.
      const std::size_t farther = past[0] == past[1]
                                      ? children[0].least_point < children[1].least_point
                                      : past[0] < past[1];
      open(node.children + 1 - farther);
      if (past[farther] * past[farther] > reach_squared) return;
      ++work;
      if (squared_gap_to(node.children + farther) <= reach_squared) open(node.children + farther);
    }

    void search_leaf(const kd_node<T>& leaf) {
      std::array<T, kd_leaf_size> squares;
      const double limit = one.limit();
      std::uint64_t within =
          simd::dispatch<leaf_job<T>>(&index.tree_, &leaf, query, reach_squared, squares.data());
      if (one.end_position < leaf.last) {
        within &= (std::uint64_t{1} << (one.end_position - leaf.first)) - 1;
      }
      if (within == 0) return;
      std::array<candidate, kd_leaf_size> found;
      std::size_t count = 0;
      for (; within != 0; within &= within - 1) {
        const auto c = static_cast<std::size_t>(std::countr_zero(within));
        const double gap = std::sqrt(squares[c]);
        found[count++] = bounds.between(index.tree_.order[leaf.first + c], gap, gap);
      }
      one.offer_all({found.data(), count});
      if (!index.space_.tight()) one.settle();
      if (one.limit() != limit) update_reach();
    }
  };

  space<T> space_;
  kd_layout<T> tree_;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
