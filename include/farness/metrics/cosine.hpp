#pragma once

#include <array>
#include <cstddef>
#include <farness/detail/fold/directions.hpp>
#include <farness/fold.hpp>
#include <optional>
#include <string_view>

namespace farness {

/// 1 − a·b / (|a| |b|), within [0, 2]: how far two directions differ, whatever the lengths.
/// A zero vector has no direction, and gives NaN unless `if_zero` names another value.
///
/// It is computed as ½|â − b̂|² of the unit vectors, which does not cancel when they are close.
class cosine : public fold<cosine>, public folds::unit_vectors {
 public:
  static constexpr std::string_view name = "cosine";
  static constexpr bool ignores_shared_zeros = true;
  static constexpr double when_disjoint = 1;

  /// The metric that gives `distance` whenever either point is a zero vector.
  [[nodiscard]] FARNESS_INLINE static constexpr cosine if_zero(double distance) {
    cosine metric;
    metric.if_zero_ = distance;
    metric.properties_.zero_on_equal = !(distance < 0 || distance > 0);
    metric.properties_.never_negative = !(distance < 0);
    return metric;
  }

  [[nodiscard]] FARNESS_INLINE constexpr metric_properties properties() const {
    return properties_;
  }
  FARNESS_INLINE static constexpr error_bound error(double t) { return {t, t, t * t}; }
  [[nodiscard]] FARNESS_INLINE geometry shape(std::size_t /*length*/) const {
    return {.gap_at = detail::gap_of_half_square,
            .margin = 4,
            .origin = if_zero_ ? standing::stray : standing::lost};
  }

  /// 1 − distance: the cosine of the angle, within [−1, 1].
  template <class A, class B>
  [[nodiscard]] FARNESS_INLINE auto similarity(const A& a, const B& b) const {
    return 1 - static_cast<family::result<A, B>>((*this)(a, b));
  }

  FARNESS_INLINE static auto step(const auto& sum, const auto& a, const auto& b) {
    return fma(a - b, a - b, sum);
  }
  FARNESS_INLINE static auto shared_term(const auto& a, const auto& b) { return a * -2 * b; }
  template <class V>
  FARNESS_INLINE V finish(const V& sum, const auto& pair) const {
    return select(has_zero(pair) & (sum >= 0), for_zero(), at_most(sum * 0.5, 2));
  }

  using quick_sums = sides;
  FARNESS_INLINE static auto quick(const auto& sums, const auto& pair) {
    return quick_versine(sums, pair, 1);
  }

  using byte_sum = detail::inner_products;
  template <class V>
  FARNESS_INLINE V from_bytes(const std::array<V, 4>& sums) const {
    const auto& [ab, aa, bb, area] = sums;
    const V lengths = sqrt(aa * bb);
    // 1 − cos is also sin² / (1 + cos), which does not cancel at an acute angle.
    const auto acute = ab > 0;
    const V distance =
        select(acute, area, lengths - ab) / select(acute, lengths * (lengths + ab), lengths);
    return select(lengths == 0, for_zero(), at_most(distance, 2));
  }

 private:
  [[nodiscard]] FARNESS_INLINE double for_zero() const {
    return if_zero_ ? *if_zero_ : detail::simd::not_a_number<double>();
  }

  std::optional<double> if_zero_;
  metric_properties properties_ = semimetric;
};

}  // namespace farness
