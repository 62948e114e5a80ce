#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <farness/detail/families/whitened.hpp>
#include <farness/detail/parameters.hpp>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

namespace farness {
namespace detail::inline FARNESS_FLAGS {

inline std::shared_ptr<const whitening> standardization(std::string_view who,
                                                        std::vector<double> centre,
                                                        const std::vector<double>& deviations) {
  auto map = std::make_shared<whitening>();
  map->centre = std::move(centre);
  map->rounding = 0x1p-51;
  std::vector<double> scales;
  for (std::size_t k = 0; k < deviations.size(); ++k) {
    if (deviations[k] == 0) {
      fail(who, "column ", k, " is constant, so it has no scale; drop the column");
    }
    if (!simd::is_finite(deviations[k]) || deviations[k] < 1e-300 || deviations[k] > 1e300) {
      fail(who, "column ", k, " has a deviation of ", deviations[k], ", outside [1e-300, 1e300]");
    }
    scales.push_back(1 / deviations[k]);
  }
  map->diagonal = column_factors(std::move(scales));
  return map;
}

/// Welford's running mean and sum of squares, in units of the column's farthest from its first.
template <class X>
auto fit_standardization(std::string_view who, const X& sample) {
  struct column {
    exact_t<point_t<X>, point_t<X>> first = 0;
    double unit = 0;
    double mean = 0;
    double squares = 0;
  };
  std::vector<column> columns(sample_length(who, sample));
  for_each_cell(who, sample, columns.size(), [&](std::size_t i, std::size_t k, auto x) {
    if (!simd::is_finite(static_cast<double>(x))) {
      fail(who, in_first_set(i), " has ", x, " in column ", k);
    }
    if (i == 0) columns[k].first = x;
    columns[k].unit =
        std::max<double>(columns[k].unit, std::abs(static_cast<double>(x - columns[k].first)));
  });
  for_each_cell(who, sample, columns.size(), [&](std::size_t i, std::size_t k, auto x) {
    column& own = columns[k];
    if (own.unit == 0) return;
    const double z = static_cast<double>(x - own.first) / own.unit;
    const double off = z - own.mean;
    own.mean += off / static_cast<double>(i + 1);
    own.squares += off * (z - own.mean);
  });
  std::vector<double> centre;
  std::vector<double> deviations;
  for (const column& own : columns) {
    centre.push_back(static_cast<double>(own.first) + own.mean * own.unit);
    deviations.push_back(own.unit *
                         std::sqrt(own.squares / static_cast<double>(count_of(sample) - 1)));
  }
  return standardization(who, std::move(centre), deviations);
}

inline auto given_standardization(std::string_view who, std::vector<double> variances) {
  for (std::size_t k = 0; k < variances.size(); ++k) {
    if (variances[k] < 0) fail(who, "column ", k, " has a variance of ", variances[k]);
    variances[k] = std::sqrt(variances[k]);
  }
  return standardization(who, std::vector<double>(variances.size()), variances);
}

}  // namespace detail::inline FARNESS_FLAGS

/// √Σ((a − b)² / V): Euclidean distance with each column in units of its own deviation.
/// Copies share one model.
class standardized_euclidean : public whitened_metric<standardized_euclidean> {
 public:
  static constexpr std::string_view name = "standardized_euclidean";

  /// Estimates each column's variance V from a sample, dividing by n − 1. Throws
  /// std::invalid_argument for fewer than 2 points, a cell that is not finite, or a constant
  /// column.
  template <point_set X>
    requires detail::numeric_point<point_t<X>>
  [[nodiscard]] FARNESS_INLINE static standardized_euclidean fit(const X& sample) {
    return standardized_euclidean(detail::fit_standardization(name, sample));
  }

  template <detail::eigen_matrix Matrix>
  [[nodiscard]] static standardized_euclidean fit(const Matrix& /*sample*/) {
    detail::explain_bare_matrix<Matrix>();
    return standardized_euclidean(nullptr);
  }

  /// Throws std::invalid_argument unless each variance is positive and finite.
  template <detail::numeric_point P = std::vector<double>>
  [[nodiscard]] FARNESS_INLINE static standardized_euclidean from_variances(const P& variances) {
    return standardized_euclidean(
        detail::given_standardization(name, detail::doubles_of(variances)));
  }

  template <class T>
  [[nodiscard]] FARNESS_INLINE detail::scaled_squares<T> quick_sums_in() const {
    return {map_->diagonal.in<T>()};
  }
  FARNESS_INLINE static auto quick(const auto& squares, const auto& pair) {
    return detail::finish_unless_suspect(euclidean{}, squares, pair);
  }

 private:
  friend family;
  friend whitened_metric;

  FARNESS_INLINE explicit standardized_euclidean(std::shared_ptr<const detail::whitening> map)
      : map_(std::move(map)) {}
  [[nodiscard]] FARNESS_INLINE const detail::whitening& whitening() const { return *map_; }

  std::shared_ptr<const detail::whitening> map_;
};

}  // namespace farness
