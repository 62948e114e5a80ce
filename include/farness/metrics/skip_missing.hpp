#pragma once

#include <cstddef>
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
  static constexpr bool checks_length_only =
      detail::vector_family::checks_length_only<plain, double>;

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

  template <class T>
    requires detail::plain_sum<plain, T>
  FARNESS_INLINE auto quick_sums_in() const {
    return detail::marking_presence<detail::skipping_fold<plain, T>>{{{metric_}}};
  }
  template <class Total, class Pair, class T = typename Pair::T>
  FARNESS_INLINE auto quick(const Total& total, const Pair& pair) const {
    const auto reduce = [&]<class Fold>(const Fold& fold) FARNESS_LAMBDA {
      return pair.reduce(detail::marking_presence<const Fold&>{fold});
    };
    const detail::part_t<Total> length = static_cast<std::ptrdiff_t>(pair.length);
    return detail::finish_unless_suspect(quick_sums_in<T>().fold, total,
                                         detail::walker_of(pair.length, reduce, length, length));
  }

 private:
  plain metric_;
};

}  // namespace farness
