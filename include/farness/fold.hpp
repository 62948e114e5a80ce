#pragma once

#include <farness/detail/families/basic_metric.hpp>
#include <farness/detail/families/vectors.hpp>
#include <farness/detail/simd/exponential.hpp>
#include <farness/properties.hpp>

namespace farness {

/// The base of a metric on vectors that is written as hooks on SIMD lanes. The smallest has one:
///
///     struct manhattan : farness::fold<manhattan> {
///       FARNESS_INLINE static auto term(const auto& a, const auto& b) { return abs(a - b); }
///     };
///
/// It then runs vectorised for one pair and in every algorithm. docs/folds.md has all the hooks.
/// A call throws std::invalid_argument if the points' lengths differ.
template <class Metric>
using fold = basic_metric<Metric, detail::vector_family>;

}  // namespace farness
