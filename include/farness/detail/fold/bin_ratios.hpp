#pragma once

#include <array>
#include <cstddef>
#include <farness/bounds.hpp>
#include <farness/metrics/canberra.hpp>

// Outside `detail`, because this is a base of public types.
namespace farness::folds {

/// For a `step` that divides by the size of its two amounts. As in Canberra, a matrix divides once
/// for two coordinates, which is safe while all are moderate.
template <class Metric>
struct bin_ratios {  // NOLINT(bugprone-crtp-constructor-accessibility): heirs are aggregates
  static constexpr bool ignores_shared_zeros = true;
  static constexpr bool refuses_negatives = true;
  static constexpr std::size_t registers_per_pair = canberra::registers_per_pair;
  FARNESS_INLINE static constexpr error_bound error(double t) { return {.relative = t}; }

  FARNESS_INLINE static auto over(const auto& gap, const auto& size) {
    return gap / select(size == 0, 1, size);
  }

  FARNESS_INLINE static auto summarize(const auto& point) { return canberra::summarize(point); }
  FARNESS_INLINE static auto suspect(const auto& sum, const auto& pair) {
    return canberra::suspect(sum, pair);
  }
  template <class V>
  FARNESS_INLINE static V careful(const V& /*sum*/, const auto& pair) {
    return Metric::finish(pair.sum([](const V& a, const V& b) FARNESS_LAMBDA {
      const V scale = select(a + b > 1, V(0.5), V(1));  // or the size could overflow
      return Metric::step(V(0), a * scale, b * scale);
    }));
  }

  /// The sum, and that of the sizes.
  struct quick_sums {
    template <class V>
    FARNESS_INLINE static auto start(const V& zero) {
      return std::array{zero, zero};
    }
    FARNESS_INLINE static auto step(const auto& sums, const auto& a, const auto& b) {
      return std::array{Metric::step(sums[0], a, b), sums[1] + (a + b)};
    }
  };
  FARNESS_INLINE static auto quick(const auto& sums, const auto& pair) {
    return Metric::finish(canberra::quick(sums, pair));
  }
};

}  // namespace farness::folds
