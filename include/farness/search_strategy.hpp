#pragma once

#include <cstdint>

namespace farness {

/// How an index rules points out. It changes the speed, and never the result.
enum class search_strategy : std::uint8_t {
  automatic,      ///< the index chooses, from the metric and the points
  loop,           ///< measures every point; for any metric
  scan,           ///< the matrix kernel; for a metric with an error bound
  kd_tree,        ///< for a metric that follows the straight line between its points
  quantised,      ///< a copy in bytes; for the same metrics
  metric_tree,    ///< for a metric that declares symmetry and the triangle inequality
  pigeonholes,    ///< hash tables for a radius search; for Hamming on bits
  inverted_index  ///< for sets of items, and sparse points under a set metric or a sum
};

}  // namespace farness
