#pragma once

#include <cstddef>
#include <farness/detail/adaptors/weighted_fold.hpp>
#include <farness/detail/column_factors.hpp>
#include <farness/detail/fold/range.hpp>
#include <farness/detail/parameters.hpp>
#include <farness/fold.hpp>
#include <memory>
#include <string_view>
#include <type_traits>
#include <vector>

namespace farness {

/// `weighted(metric, weights)` counts each coordinate as often as its weight says, in every sum of
/// the metric, as SciPy's `w` does: Euclidean becomes √Σ w (a − b)². A weight of 0 drops its
/// column.
///
/// It takes the metrics on vectors and distributions that are folds, a user's own included, and
/// Hamming and the set metrics on vectors of numbers. Copies share the weights.
/// A call throws std::invalid_argument for a point of another length, and whatever the metric
/// throws.
template <detail::adaptable Metric>
class weighted : public fold<weighted<Metric>> {
  using plain = detail::on_numbers_t<Metric>;

 public:
  static constexpr std::string_view name = Metric::name;
  static constexpr bool by_column = true;
  static constexpr bool checks_length_only =
      detail::vector_family::checks_length_only<plain, double>;

  /// Throws std::invalid_argument unless each weight is 0 or within [1e-30, 1e30], and one is not
  /// 0.
  template <detail::numeric_point Weights = std::vector<double>>
  FARNESS_INLINE weighted(const Metric& metric, const Weights& weights)
      : metric_(detail::on_numbers(metric, false)),
        weights_(std::make_shared<detail::column_factors>(detail::checked_weights(name, weights))) {
  }

  [[nodiscard]] FARNESS_INLINE metric_properties properties() const
    requires declares_properties<Metric>
  {
    return metric_.properties();
  }
  [[nodiscard]] FARNESS_INLINE error_bound error(double t) const
    requires detail::bounds_its_error<plain>
  {
    return metric_.error(t);
  }

  template <class P>
  FARNESS_INLINE void check_point(const P& point, detail::point_label label) const {
    detail::vector_family::check<P, P>(metric_, point, label);
    detail::check_dimension(name, point, label, weights_->size());
  }

  template <class Result>
  FARNESS_INLINE auto with_fold(const auto& use) const {
    return detail::with_fold<Result>(
        metric_, [&]<class Fold>(const Fold& unweighted) FARNESS_LAMBDA {
          return use(detail::weighted_fold<Fold>{{unweighted, weights_->template in<double>()}});
        });
  }

  template <class T>
    requires detail::plain_sum<plain, T>
  FARNESS_INLINE auto quick_sums_in() const {
    return detail::weighted_steps<plain, T>{metric_, weights_->template in<T>()};
  }
  /// In float it vouches only for totals that the weights have left in range.
  template <class Total, class Pair, class T = typename Pair::T>
  FARNESS_INLINE auto quick(const Total& total, const Pair& pair) const {
    auto value = detail::finish_unless_suspect(
        metric_, total, detail::with_weights(pair, weights_->template in<T>()));
    if constexpr (std::is_same_v<T, float>) {
#pragma GCC unroll 4
      for (std::size_t p = 0; p < detail::parts_in<Total>; ++p) {
        value = pair.if_sure(!detail::out_of_range(abs(detail::part(total, p))), value);
      }
    }
    return value;
  }

 private:
  plain metric_;
  std::shared_ptr<const detail::column_factors> weights_;
};

}  // namespace farness
