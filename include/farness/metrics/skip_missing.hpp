#pragma once

#include <farness/detail/adaptors/skipping_fold.hpp>
#include <farness/fold.hpp>
#include <string_view>

namespace farness {

/// `skip_missing(metric)` takes NaN for a missing value. It measures the coordinates that both
/// points have, and scales each sum up to the full length, as scikit-learn's `nan_euclidean` does.
/// With no coordinate in common it gives NaN. The triangle inequality is lost.
///
/// It takes the metrics that `weighted` takes. For both, write `weighted(skip_missing(metric), w)`.
template <detail::adaptable Metric>
class skip_missing : public fold<skip_missing<Metric>> {
  using plain = detail::on_numbers_t<Metric>;

 public:
  static constexpr std::string_view name = Metric::name;

  FARNESS_INLINE explicit skip_missing(const Metric& metric)
      : metric_(detail::on_numbers(metric, true)) {}

  [[nodiscard]] FARNESS_INLINE metric_properties properties() const
    requires declares_properties<Metric>
  {
    metric_properties kept = metric_.properties();
    kept.triangle_inequality = false;
    return kept;
  }
  /// The points' lengths are no longer known.
  [[nodiscard]] FARNESS_INLINE error_bound error(double t) const
    requires detail::bounds_its_error<plain>
  {
    const error_bound bound = metric_.error(t);
    return bound.lengths == 0 ? bound : error_bound{.relative = 1};
  }

  template <class P>
  FARNESS_INLINE void check_point(const P& point, detail::point_label label) const {
    detail::vector_family::check<P, P>(metric_, point, label);
  }

  template <class Result>
  FARNESS_INLINE auto with_fold(const auto& use) const {
    return detail::with_fold<Result>(metric_, [&]<class Fold>(const Fold& complete) FARNESS_LAMBDA {
      return use(detail::skipping_fold<Fold, Result>{{complete}});
    });
  }

 private:
  plain metric_;
};

}  // namespace farness
