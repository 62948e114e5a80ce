#pragma once

#include <cstddef>
#include <span>

namespace bench {

/// Builds nanoflann's tree on points of three coordinates, and writes each query's k least squared
/// distances.
void nanoflann_nearest(std::span<const double> points, std::span<const double> queries,
                       std::size_t k, double* squares);

}  // namespace bench
