#pragma once

// The strategy that needs only the triangle inequality: a vantage-point tree. The first point of a
// subtree is its vantage, and splits the rest into the nearer half and the farther. If those lie
// within [low, high] of it, and the query at d, none is nearer to the query than low − d or d −
// high.

#include <algorithm>
#include <cstddef>
#include <farness/detail/search/collector.hpp>
#include <farness/detail/search/slack.hpp>
#include <numeric>
#include <utility>
#include <vector>

namespace farness::detail::inline FARNESS_FLAGS {

class metric_tree {
 public:
  /// `measure` is between two of the points.
  metric_tree(const slack& rounding, std::size_t count, measurer<double> measure)
      : order_(count), rounding_(rounding) {
    std::iota(order_.begin(), order_.end(), 0);
    // The inequality is promised only for finite points.
    const auto finite = [&](std::size_t i) { return simd::is_finite(measure(i, i)); };
    placed_ = static_cast<std::size_t>(std::partition(order_.begin(), order_.end(), finite) -
                                       order_.begin());
    shells_.resize(placed_);
    std::vector<ranked> entries(placed_);
    for (std::size_t at = 0; at < placed_; ++at) entries[at].second = order_[at];
    split(entries.data(), 0, placed_, measure);
    for (std::size_t at = 0; at < placed_; ++at) order_[at] = entries[at].second;
  }

  [[nodiscard]] point_order order() const { return {order_}; }

  /// Returns the number of points that it measured or had to offer.
  std::size_t search(collector& one, measurer<double> measure) const {
    walk state{*this, one, measure};
    state.open(0, placed_, -unbounded());
    const std::size_t last = smaller(order_.size(), one.end_position);
    for (std::size_t at = placed_; at < last; ++at, ++state.work) one.offer(unknown(order_[at]));
    return state.work;
  }

 private:
  /// The distances from a subtree's points to the vantage above it.
  struct shell {
    double low;
    double high;
  };
  using ranked = std::pair<double, std::size_t>;

  static std::size_t middle_of(std::size_t first, std::size_t last) {
    return first + 1 + (last - first - 1) / 2;
  }

  // NOLINTNEXTLINE(misc-no-recursion): it halves
  void split(ranked* entries, std::size_t first, std::size_t last, measurer<double> measure) {
    if (last - first <= 1) return;
    for (std::size_t at = first + 1; at < last; ++at) {
      const double distance = measure(entries[first].second, entries[at].second);
      entries[at].first = simd::is_finite(distance) ? distance : unbounded();
    }
    const std::size_t middle = middle_of(first, last);
    std::nth_element(entries + first + 1, entries + middle, entries + last);
    for (const auto& [from, to] : {std::pair{first + 1, middle}, {middle, last}}) {
      if (from == to) continue;
      const auto [nearest, farthest] = std::minmax_element(entries + from, entries + to);
      shells_[from] = {nearest->first, farthest->first};
      // A point at the edge sees the others at the most varied distances.
      std::swap(entries[from], *farthest);
      split(entries, from, to, measure);
    }
  }

  struct walk {
    const metric_tree& tree;
    collector& one;
    measurer<double> measure;
    std::size_t work = 0;

    /// The least distance from a query at d from the vantage to a point of the subtree.
    [[nodiscard]] double least_distance(double d, std::size_t subtree) const {
      const shell& around = tree.shells_[subtree];
      if (!simd::is_finite(d + around.high)) return -unbounded();
      return std::max<double>(around.low - d, d - around.high) -
             2 * tree.rounding_.at(d + around.high);
    }

    // NOLINTNEXTLINE(misc-no-recursion): it halves
    void open(std::size_t first, std::size_t last, double lower) {
      if (first == last || !one.wants(lower) || !one.wants_any(first, last)) return;
      const std::size_t vantage = tree.order_[first];
      const bool admitted = one.admits(vantage);
      // Over a few points, a vantage that is not itself wanted saves less than it costs.
      constexpr std::size_t few = 64;
      double d = unbounded();
      if (admitted || last - first > few) {
        ++work;
        d = measure(one.query, vantage);
        if (admitted && !simd::is_nan(d) && one.wants(d, vantage)) one.take({vantage, d, d});
      }
      if (last - first == 1) return;

      const std::size_t middle = middle_of(first, last);
      const double inner = least_distance(d, first + 1);
      const double outer = least_distance(d, middle);
      if (inner <= outer) open(first + 1, middle, std::max<double>(lower, inner));
      open(middle, last, std::max<double>(lower, outer));
      if (!(inner <= outer)) open(first + 1, middle, std::max<double>(lower, inner));
    }
  };

  std::vector<std::size_t> order_;
  /// The points from here on are in no subtree.
  std::size_t placed_;
  /// By the position of each subtree's vantage.
  std::vector<shell> shells_;
  slack rounding_;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
