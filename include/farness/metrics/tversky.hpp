#pragma once

#include <farness/detail/families/sets.hpp>
#include <farness/detail/parameters.hpp>
#include <string_view>

namespace farness {

/// 1 − |A ∩ B| / (|A ∩ B| + α |A − B| + β |B − A|). It is Jaccard at α = β = 1, and Dice at ½. Two
/// empty sets give 0, and one gives 1. See `set_metric` for the points and the errors.
class tversky : public set_metric<tversky> {
 public:
  static constexpr std::string_view name = "tversky";
  static constexpr bool closest_when_nested = true;

  /// Throws std::invalid_argument unless each is 0 or within [1e-30, 1e30].
  FARNESS_INLINE constexpr tversky(double alpha, double beta)
      : alpha_(detail::checked_factor(name, alpha, "alpha")),
        beta_(detail::checked_factor(name, beta, "beta")) {}

  [[nodiscard]] FARNESS_INLINE constexpr metric_properties properties() const {
    if (alpha_ != beta_) return divergence;
    return alpha_ >= 1 ? true_metric : semimetric;
  }

  FARNESS_INLINE auto distance_of(const auto& n) const {
    const auto apart = n.only_left() * alpha_ + n.only_right() * beta_;
    return detail::over(apart, apart + n.shared, n);
  }

 private:
  double alpha_;
  double beta_;
};

}  // namespace farness
