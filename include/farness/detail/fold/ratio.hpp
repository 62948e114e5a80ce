#pragma once

#include <farness/detail/fold/range.hpp>

// Outside `detail`, because this is a base of public types.
namespace farness::folds {

/// The careful path of a metric whose `term` is a pair that scales with the points, and whose
/// `finish` is the ratio of their sums.
template <class Metric>
struct ratio_of_sums {  // NOLINT(bugprone-crtp-constructor-accessibility): heirs are aggregates
  FARNESS_INLINE static auto suspect(const auto& sums, const auto& /*pair*/) {
    return detail::out_of_range(sums[0] + sums[1]);
  }
  FARNESS_INLINE static auto careful(const auto& sums, const auto& pair) {
    const auto scale = detail::rescaling(sums[0] + sums[1]);
    return Metric::finish(pair.sum([&](const auto& a, const auto& b) FARNESS_LAMBDA {
      return Metric::term(a * scale, b * scale);
    }));
  }
};

}  // namespace farness::folds
