#pragma once

#include <farness/detail/families/cumulative.hpp>
#include <string_view>

namespace farness {

/// The earth mover's distance between two histograms over the same ordered bins, in bins: Σ|P − Q|
/// of the cumulative distributions. Each point is first divided by its sum, so counts work; one
/// that sums to 0 gives NaN. Throws std::invalid_argument for a negative coordinate.
struct wasserstein : basic_metric<wasserstein, detail::cumulative_family> {
  static constexpr std::string_view name = "wasserstein";
  static constexpr bool refuses_negatives = true;
  static constexpr bool on_distributions = true;
  FARNESS_INLINE static constexpr metric_properties properties() { return true_metric; }
  /// Against the exact result for the rounded distributions, which are the same on every route.
  FARNESS_INLINE static constexpr error_bound error(double t) { return {.relative = t}; }
};

}  // namespace farness
