#pragma once

// The points under a metric that was chosen at run time.

#include <cstddef>
#include <farness/neighbours.hpp>
#include <farness/options.hpp>
#include <span>
#include <vector>

namespace farness {
struct clustering;
struct dbscan_parameters;
}  // namespace farness

namespace csv {

/// The subjects [first, last): queries, or else the table's own rows.
struct batch {
  std::size_t first;
  std::size_t last;

  [[nodiscard]] std::size_t size() const { return last - first; }
};

using neighbour_lists = std::vector<farness::neighbours<double>>;

class space {
 public:
  space() = default;
  space(const space&) = delete;
  space& operator=(const space&) = delete;
  virtual ~space() = default;

  /// Each subject against every point, row after row.
  virtual void matrix(batch subjects, std::span<double> out, const farness::options&) const = 0;
  virtual neighbour_lists nearest(batch subjects, std::size_t k, const farness::options&) = 0;
  virtual neighbour_lists within(batch subjects, double radius, const farness::options&) = 0;
  virtual farness::clustering dbscan(const farness::dbscan_parameters&,
                                     const farness::options&) = 0;

  [[nodiscard]] virtual bool has_similarity() const = 0;
  /// For a pair whose distance is known.
  [[nodiscard]] virtual double similarity(std::size_t subject, std::size_t point,
                                          double distance) const = 0;
};

}  // namespace csv
