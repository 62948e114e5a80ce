#pragma once

// Puts a metric through every route. Only `calls` depends on the metric's type.

#include <Eigen/Core>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "inputs.hpp"
#include "sweep/formulas.hpp"

namespace bench {

/// farness's side, on two sets of points that it has put in its own layout. Each call leaves its
/// distances in `out`, row after row.
template <class Result>
class calls {
 public:
  calls() = default;
  calls(const calls&) = delete;
  calls& operator=(const calls&) = delete;
  virtual ~calls() = default;

  virtual void pair_by_pair(Result* out) const = 0;
  virtual void paired(Result* out) const = 0;
  virtual void pairwise(Result* out) const = 0;
  /// Among the second set.
  virtual void condensed(Result* out) const = 0;
  /// Only the sum of each block's first row, over the first row of blocks.
  virtual void blocks(Result* out) const = 0;

  // The second set is indexed, once, and the first holds the queries.
  virtual void nearest(std::size_t k, bool one_by_one, Result* out) = 0;
  /// Each query's least distance within the radius, or else 0.
  virtual void within(double radius, bool one_by_one, Result* out) = 0;
  virtual void nearest_other(Result* out) = 0;
  /// Only how many there are.
  virtual void pairs_within(double radius, Result* out) = 0;
};

template <class T, class Result = real_for<T>>
struct subject {
  /// The metric, the element type and the layout.
  std::string name;
  formula<T> peer;
  std::vector<std::size_t> widths;
  std::function<matrix<T>(Eigen::Index count, std::size_t width, unsigned seed)> points;
  std::function<std::unique_ptr<calls<Result>>(const matrix<T>& x, const matrix<T>& y)> ours;
  bool symmetric;
  bool searches;
  /// Whether one row also meets a million.
  bool from_memory;
  /// A loop that prepares each point once, if that is another. The faster one is the peer.
  std::function<void(const loop_task<T, Result>&)> preparing_peer;
};

template <class T>
void add_routes(const subject<T>& entry);

}  // namespace bench
