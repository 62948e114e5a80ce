#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <farness/detail/adaptors/adapting.hpp>
#include <farness/detail/parameters.hpp>
#include <farness/fold.hpp>
#include <limits>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

namespace farness {

/// How Gower's distance compares two cells of a column.
enum class column_kind : std::uint8_t {
  numeric,      ///< their difference, over the column's range
  categorical,  ///< 0 if the two codes are equal, and otherwise 1
  presence      ///< the same, but two 0s do not count: R's asymmetric binary
};

namespace detail::inline FARNESS_FLAGS {

/// A column's difference is |a − b| × its scale, up to its cap.
struct gower_model {
  std::vector<double> scales;
  std::vector<double> caps;
  std::vector<double> weights;
  std::vector<double> weights_of_zeros;
};

struct gower_fold {
  using least_precision = double;
  static constexpr std::size_t registers_per_pair = 4;
  const double* scales;
  const double* caps;
  const double* weights;
  const double* weights_of_zeros;

  FARNESS_INLINE static auto prepare(const auto& x) { return value_and_presence(x); }
  FARNESS_INLINE static auto start(const auto& zero) { return std::array{zero, zero}; }
  template <class Sums>
  FARNESS_INLINE Sums step_at(const Sums& sums, const auto& column, const auto& a,
                              const auto& b) const {
    const auto weight =
        select(abs(a[0]) + abs(b[0]) == 0, column(weights_of_zeros), column(weights)) * a[1] * b[1];
    const auto difference = at_most(abs(a[0] - b[0]) * column(scales), column(caps));
    return {fma(weight, select(weight > 0, difference, 0), sums[0]), sums[1] + weight};
  }
  template <class V>
  FARNESS_INLINE static V finish(const std::array<V, 2>& sums) {
    return select(sums[1] == 0, simd::not_a_number<V>(), sums[0] / sums[1]);
  }
};

template <class X>
std::shared_ptr<const gower_model> fit_gower(std::string_view who, const X& sample,
                                             const std::vector<column_kind>& kinds,
                                             const std::vector<double>& given_weights) {
  const std::size_t length = sample_length(who, sample);
  const auto weights =
      given_weights.empty() ? std::vector<double>(length, 1) : checked_weights(who, given_weights);
  if (kinds.size() != length || weights.size() != length) {
    fail(who, "the points have ", length, " columns, but there are ", kinds.size(), " kinds and ",
         weights.size(), " weights");
  }
  constexpr double most = (std::numeric_limits<double>::max)();
  using exact = exact_t<point_t<X>, point_t<X>>;
  std::vector<exact> lowest(length, most);
  std::vector<exact> highest(length, -most);
  for_each_cell(who, sample, length, [&](std::size_t i, std::size_t k, exact x) {
    if (simd::is_nan(x)) return;
    if (!simd::is_finite(static_cast<double>(x))) {
      fail(who, in_first_set(i), " has ", x, " in column ", k);
    }
    lowest[k] = std::min<exact>(lowest[k], x);
    highest[k] = std::max<exact>(highest[k], x);
  });

  gower_model model{std::vector(length, most), std::vector<double>(length, 1), weights, weights};
  for (std::size_t k = 0; k < length; ++k) {
    if (kinds[k] == column_kind::presence) model.weights_of_zeros[k] = 0;
    if (kinds[k] != column_kind::numeric || weights[k] == 0) continue;
    if (highest[k] <= lowest[k]) {
      fail(who, "column ", k, highest[k] == lowest[k] ? " is constant" : " has no values",
           ", so it has no range; drop the column, or give it a weight of 0");
    }
    const auto range = static_cast<double>(highest[k] - lowest[k]);
    if (range < 1e-300 || range > 1e300) {
      fail(who, "column ", k, " has a range of ", range, ", outside [1e-300, 1e300]");
    }
    model.scales[k] = 1 / range;
    model.caps[k] = simd::plus_infinity<double>();
  }
  return std::make_shared<gower_model>(std::move(model));
}

}  // namespace detail::inline FARNESS_FLAGS

/// Gower's distance for a table of mixed columns, as R's `daisy` defines it: the weighted mean of
/// each column's difference, over the cells that both rows have. A category is any number that
/// stands for it, and a missing cell is NaN. Rows with no cell in common give NaN. Copies share one
/// model. A call throws std::invalid_argument for a row of another length.
class gower : public fold<gower> {
 public:
  static constexpr std::string_view name = "gower";
  static constexpr bool by_column = true;
  FARNESS_INLINE static constexpr metric_properties properties() { return semimetric; }
  FARNESS_INLINE static constexpr error_bound error(double t) { return {.relative = t}; }

  /// Takes each numeric column's range from a sample. The weights are all 1 if none are given.
  /// Throws std::invalid_argument for a numeric column that is constant, an infinite cell, or a
  /// weight that `weighted` would refuse.
  template <point_set X>
    requires detail::numeric_point<point_t<X>>
  [[nodiscard]] FARNESS_INLINE static gower fit(const X& sample,
                                                const std::vector<column_kind>& kinds,
                                                const std::vector<double>& weights = {}) {
    return gower(detail::fit_gower(name, sample, kinds, weights));
  }

  FARNESS_INLINE void check_point(const auto& point, detail::point_label label) const {
    detail::check_dimension(name, point, label, model_->weights.size());
  }

  template <class Result>
  FARNESS_INLINE auto with_fold(const auto& use) const {
    return use(detail::gower_fold{model_->scales.data(), model_->caps.data(),
                                  model_->weights.data(), model_->weights_of_zeros.data()});
  }

 private:
  FARNESS_INLINE explicit gower(std::shared_ptr<const detail::gower_model> model)
      : model_(std::move(model)) {}

  std::shared_ptr<const detail::gower_model> model_;
};

}  // namespace farness
