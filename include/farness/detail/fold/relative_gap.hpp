#pragma once

#include <array>
#include <farness/bounds.hpp>
#include <farness/detail/fold/quick.hpp>
#include <farness/detail/fold/range.hpp>

// Outside `detail`, because this is a base of public types.
namespace farness::folds {

/// A metric that is `ratio(gap, size)` of the gap |a − b|² and the size |a|² + |b|². Two zero
/// vectors give 0.
template <class Metric>
struct relative_gap {  // NOLINT(bugprone-crtp-constructor-accessibility): heirs are aggregates
  static constexpr bool ignores_shared_zeros = true;
  /// The absolute part is for a gap that underflows where the size does not.
  FARNESS_INLINE static constexpr error_bound error(double t) {
    return {.relative = t, .absolute = t * t};
  }

  FARNESS_INLINE static auto summarize(const auto& point) {
    return point.sum([](const auto& x) FARNESS_LAMBDA { return x * x; });
  }
  FARNESS_INLINE static auto step(const auto& gap, const auto& a, const auto& b) {
    return fma(a - b, a - b, gap);
  }
  FARNESS_INLINE static auto finish(const auto& gap, const auto& pair) {
    return Metric::ratio(gap, pair.left + pair.right);
  }

  FARNESS_INLINE static auto suspect(const auto& /*gap*/, const auto& pair) {
    return detail::out_of_range(pair.left + pair.right);
  }
  template <class V>
  FARNESS_INLINE static V careful(const V& /*gap*/, const auto& pair) {
    const V scale = detail::rescaling(pair.left + pair.right);
    const auto sums = pair.sum([&](const V& a, const V& b) FARNESS_LAMBDA {
      return quick_sums::term(a * scale, b * scale);
    });
    return Metric::ratio(sums[0], select(sums[1] == 0, 1, sums[1]));
  }

  struct quick_sums {
    FARNESS_INLINE static auto term(const auto& a, const auto& b) {
      return std::array{square(a - b), square(a) + square(b)};
    }
  };
  FARNESS_INLINE static auto quick(const auto& sums, const auto& pair) {
    const auto& [gap, size] = sums;
    return pair.if_sure(!detail::out_of_range(size), Metric::ratio(gap, size));
  }
};

}  // namespace farness::folds
