#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <farness/detail/adaptors/adapting.hpp>
#include <farness/detail/column_factors.hpp>
#include <farness/detail/fold/range.hpp>
#include <farness/detail/parameters.hpp>
#include <farness/fold.hpp>
#include <limits>
#include <memory>
#include <string_view>
#include <type_traits>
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
  column_factors scales;
  column_factors caps;
  column_factors weights;
  column_factors weights_of_zeros;
  bool fits_floats = scales.fit_floats() && weights.fit_floats();
};

/// `Shrunk` takes each difference far smaller, for a sum that would overflow.
template <class T, bool Shrunk = false>
struct gower_fold {
  using least_precision = T;
  static constexpr std::size_t registers_per_pair = 4;
  template <class V>
  static constexpr auto shrink = simd::part_of_range<V, -1, 2>;

  const T* scales;
  const T* caps;
  const T* weights;
  const T* weights_of_zeros;

  FARNESS_INLINE static gower_fold of(const gower_model& model) {
    return {model.scales.in<T>(), model.caps.in<T>(), model.weights.in<T>(),
            model.weights_of_zeros.in<T>()};
  }

  FARNESS_INLINE static auto prepare(const auto& x) { return value_and_presence(x); }
  FARNESS_INLINE static auto start(const auto& zero) { return std::array{zero, zero}; }
  template <class V>
  FARNESS_INLINE std::array<V, 2> step_at(const std::array<V, 2>& sums, const auto& column,
                                          const auto& a, const auto& b) const {
    const auto sized = [](const V& x) FARNESS_LAMBDA { return Shrunk ? x * shrink<V> : x; };
    const V gap = abs(sized(a[0]) - sized(b[0]));
    const V weight =
        select(abs(a[0]) + abs(b[0]) == 0, column(weights_of_zeros), column(weights)) * a[1] * b[1];
    const V difference = at_most(gap * column(scales), sized(column(caps)));
    // 0 times an infinite difference or scale would be NaN.
    return {fma(weight, select(at_most(weight, gap) > 0, difference, 0), sums[0]),
            sums[1] + weight};
  }
  template <class V>
  FARNESS_INLINE static V finish(const std::array<V, 2>& sums) {
    return select(sums[1] == 0, simd::not_a_number<V>(), sums[0] / sums[1]);
  }

  template <class V>
  FARNESS_INLINE static auto suspect(const std::array<V, 2>& sums, const auto& /*pair*/) {
    return sums[0] > highest_safe_sum<V>;
  }
  template <class V>
  FARNESS_INLINE V careful(const std::array<V, 2>& sums, const auto& pair) const {
    const auto shrunk = pair.reduce(gower_fold<T, true>{scales, caps, weights, weights_of_zeros});
    return shrunk[0] / sums[1] * (1 / shrink<V>);
  }
};

/// Scaled so that the least is about 1, and no weighted difference underflows. The mean is the
/// same.
inline std::vector<double> raised_weights(std::vector<double> weights) {
  double least = 1e30;
  for (const double weight : weights) least = weight > 0 && weight < least ? weight : least;
  for (double& weight : weights) weight = std::ldexp(weight, -std::ilogb(least));
  return weights;
}

template <class X>
std::shared_ptr<const gower_model> fit_gower(std::string_view who, const X& sample,
                                             const std::vector<column_kind>& kinds,
                                             const std::vector<double>& given_weights) {
  const std::size_t length = sample_length(who, sample);
  const auto weights = given_weights.empty() ? std::vector<double>(length, 1)
                                             : raised_weights(checked_weights(who, given_weights));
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

  std::vector<double> scales(length, simd::plus_infinity<double>());
  std::vector<double> caps(length, 1);
  std::vector<double> weights_of_zeros = weights;
  for (std::size_t k = 0; k < length; ++k) {
    if (kinds[k] == column_kind::presence) weights_of_zeros[k] = 0;
    if (kinds[k] != column_kind::numeric || weights[k] == 0) continue;
    if (highest[k] <= lowest[k]) {
      fail(who, "column ", k, highest[k] == lowest[k] ? " is constant" : " has no values",
           ", so it has no range; drop the column, or give it a weight of 0");
    }
    const auto range = static_cast<double>(highest[k] - lowest[k]);
    if (range < 1e-300 || range > 1e300) {
      fail(who, "column ", k, " has a range of ", range, ", outside [1e-300, 1e300]");
    }
    scales[k] = 1 / range;
    caps[k] = simd::plus_infinity<double>();
  }
  return std::make_shared<gower_model>(gower_model{column_factors(scales), column_factors(caps),
                                                   column_factors(weights),
                                                   column_factors(weights_of_zeros)});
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
  static constexpr bool checks_length_only = true;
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
    if constexpr (std::is_same_v<Result, float>) {
      if (model_->fits_floats) return use(detail::gower_fold<float>::of(*model_));
    }
    return use(detail::gower_fold<double>::of(*model_));
  }

  template <class T>
  FARNESS_INLINE auto quick_sums_in() const {
    return detail::marking_presence<detail::gower_fold<T>>{detail::gower_fold<T>::of(*model_)};
  }
  template <class V, class T = typename V::value_type>
  FARNESS_INLINE V quick(const std::array<V, 2>& sums, const auto& pair) const {
    if (std::is_same_v<T, float> && !model_->fits_floats) return detail::simd::not_a_number<V>();
    return detail::finish_unless_suspect(quick_sums_in<T>().fold, sums, pair);
  }

 private:
  FARNESS_INLINE explicit gower(std::shared_ptr<const detail::gower_model> model)
      : model_(std::move(model)) {}

  std::shared_ptr<const detail::gower_model> model_;
};

}  // namespace farness
