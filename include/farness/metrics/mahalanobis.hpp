#pragma once

#include <Eigen/Core>
#include <cmath>
#include <cstddef>
#include <farness/concepts.hpp>
#include <farness/detail/covariance.hpp>
#include <farness/detail/families/whitened.hpp>
#include <farness/detail/parameters.hpp>
#include <limits>
#include <memory>
#include <optional>
#include <string_view>
#include <type_traits>

namespace farness {
namespace detail::inline FARNESS_FLAGS {

struct mahalanobis_model {
  whitening map;
  std::optional<Eigen::VectorXd> mean;
};

/// Eigen::MatrixXd, but not compiled until T is known.
template <class T>
using late_matrix = std::conditional_t<never<T>, T, Eigen::MatrixXd>;

template <class Matrix>
std::shared_ptr<const mahalanobis_model> make_model(const Matrix& whitener,
                                                    const std::optional<Eigen::VectorXd>& mean) {
  auto model = std::make_shared<mahalanobis_model>();
  model->mean = mean;
  model->map.centre.resize(static_cast<std::size_t>(whitener.rows()));
  if (mean) model->map.centre.assign(mean->begin(), mean->end());
  model->map.set_factor([&](std::size_t i, std::size_t k) {
    return whitener(static_cast<Eigen::Index>(i), static_cast<Eigen::Index>(k));
  });
  // z is off by (d + 2) roundings of |W| |x|. With W's columns scaled to length 1, that is no
  // longer than √d ‖W⁻¹‖ |z|.
  Matrix inverse = whitener.colwise().stableNorm().asDiagonal();
  whitener.template triangularView<Eigen::Lower>().solveInPlace(inverse);
  const auto d = static_cast<double>(whitener.rows());
  model->map.rounding = (d + 2) * 0x1p-53 * std::sqrt(d) * inverse.norm();
  return model;
}

template <class T = double, class P>
Eigen::VectorX<T> to_vector(const P& point) {
  const auto& in_place = stored(point);
  const auto elements = elements_of(in_place);
  return Eigen::VectorX<T>::NullaryExpr(static_cast<Eigen::Index>(elements.size()), [&](auto k) {
    return static_cast<T>(elements[static_cast<std::size_t>(k)]);
  });
}

template <class X>
auto fit_model(std::string_view who, const X& sample, double shrinkage) {
  if (!(shrinkage >= 0 && shrinkage <= 1)) {
    fail(who, "the shrinkage is ", shrinkage, ", but must be within [0, 1]");
  }
  const std::size_t count = count_of(sample);
  const std::size_t length = sample_length(who, sample);
  checked_size<double>(who, length, count > length ? count : length);

  // Numbers that a double would round have their common offset taken out first.
  using exact = exact_t<point_t<X>, point_t<X>>;
  Eigen::VectorXd offset = to_vector<double, point_t<X>>(point_at(sample, 0));
  if (std::is_same_v<exact, double>) offset.setZero();

  late_matrix<X> points(length, count);
  for (std::size_t i = 0; i < count; ++i) {
    const auto point = to_vector<exact, point_t<X>>(point_at(sample, i));
    check_same_length(who, in_first_set(i), length_of(point), in_first_set(0), length);
    auto column = points.col(static_cast<Eigen::Index>(i));
    column = (point - offset.cast<exact>()).template cast<double>();
    if (!column.allFinite()) {
      fail(who, in_first_set(i), " has a coordinate that is NaN or infinite");
    }
  }
  const auto [mean, covariance] = estimate_covariance(who, points, shrinkage);
  const std::string_view advice = count <= length
                                      ? "; fit needs more points than columns, or a shrinkage"
                                      : "; drop it, or give fit a shrinkage such as 0.1";
  return make_model(whitener_of_covariance(who, covariance, 0, advice),
                    Eigen::VectorXd(mean + offset));
}

template <bool IsPrecision, class Given, class... Centre>
auto given_model(std::string_view who, const Given& given, const Centre&... centre) {
  const auto epsilon =
      static_cast<double>(std::numeric_limits<real_result_t<element_t<Given>, float>>::epsilon());
  const auto split =
      checked_matrix<late_matrix<Given>>(who, IsPrecision ? "precision" : "covariance",
                                         given.template cast<double>().matrix(), epsilon);
  const std::optional<Eigen::VectorXd> mean{to_vector(centre)...};
  if (mean && mean->size() != given.rows()) {
    fail(who, "the centre has length ", mean->size(), ", but the matrix has ", given.rows(),
         " rows");
  }
  if (mean && !mean->allFinite()) fail(who, "the centre has a coordinate that is NaN or infinite");
  if constexpr (IsPrecision) {
    return make_model(whitener_of_precision(who, split, epsilon), mean);
  } else {
    return make_model(whitener_of_covariance(who, split, epsilon, ""), mean);
  }
}

}  // namespace detail::inline FARNESS_FLAGS

/// √((a − b)ᵀ S⁻¹ (a − b)): Euclidean distance once the covariance S is taken out of the data.
/// Copies share one model.
class mahalanobis : public whitened_metric<mahalanobis> {
 public:
  static constexpr std::string_view name = "mahalanobis";

  /// Estimates S from a sample, dividing by n − 1. A shrinkage s within [0, 1] uses
  /// (1 − s) S + s (mean variance) I, which is never singular.
  /// Throws std::invalid_argument for fewer than 2 points, NaN, or a singular S.
  template <point_set X>
    requires detail::numeric_point<point_t<X>>
  [[nodiscard]] FARNESS_INLINE static mahalanobis fit(const X& sample, double shrinkage = 0) {
    return mahalanobis(detail::fit_model(name, sample, shrinkage));
  }

  template <detail::eigen_matrix Matrix>
  [[nodiscard]] static mahalanobis fit(const Matrix& /*sample*/, double /*shrinkage*/ = 0) {
    detail::explain_bare_matrix<Matrix>();
    return mahalanobis(nullptr);
  }

  /// From S, and optionally a centre near the data, which keeps matrices fast if the data lie far
  /// from the origin. Throws std::invalid_argument if S is singular, indefinite or asymmetric.
  template <detail::eigen_dense Matrix, detail::numeric_point... Centre>
    requires(sizeof...(Centre) <= 1)
  [[nodiscard]] FARNESS_INLINE static mahalanobis from_covariance(const Matrix& covariance,
                                                                  const Centre&... centre) {
    return mahalanobis(detail::given_model<false>(name, covariance, centre...));
  }

  /// The same, from S⁻¹.
  template <detail::eigen_dense Matrix, detail::numeric_point... Centre>
    requires(sizeof...(Centre) <= 1)
  [[nodiscard]] FARNESS_INLINE static mahalanobis from_precision(const Matrix& precision,
                                                                 const Centre&... centre) {
    return mahalanobis(detail::given_model<true>(name, precision, centre...));
  }

  /// The sample's mean, or the given centre. Throws std::invalid_argument if there is neither.
  [[nodiscard]] FARNESS_INLINE const Eigen::VectorXd& mean() const {
    const auto& known = model_->mean;
    if (!known) detail::fail(name, "there is no mean: use fit, or give a centre");
    return *known;
  }

 private:
  friend family;
  friend whitened_metric;

  FARNESS_INLINE explicit mahalanobis(std::shared_ptr<const detail::mahalanobis_model> model)
      : model_(std::move(model)) {}
  [[nodiscard]] FARNESS_INLINE const detail::whitening& whitening() const { return model_->map; }

  std::shared_ptr<const detail::mahalanobis_model> model_;
};

}  // namespace farness
