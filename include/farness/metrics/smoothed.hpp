#pragma once

#include <cstddef>
#include <farness/detail/adaptors/smoothed_family.hpp>
#include <farness/detail/parameters.hpp>
#include <string_view>

namespace farness {

/// `smoothed(metric, pseudocount)` adds the pseudocount to every bin before a metric on
/// distributions divides by the sum. An empty bin then no longer makes KL infinite. It is in the
/// unit of the points: 0.5 or 1 suits counts, and probabilities need far less.
template <class Metric>
  requires detail::has_family<Metric> && Metric::on_distributions
class smoothed
    : public basic_metric<smoothed<Metric>, detail::smoothed_family<typename Metric::family>> {
 public:
  static constexpr std::string_view name = Metric::name;
  static constexpr bool refuses_negatives = true;

  /// Throws std::invalid_argument unless the pseudocount is 0 or within [1e-30, 1e30].
  FARNESS_INLINE constexpr smoothed(const Metric& metric, double pseudocount)
      : metric_(metric),
        pseudocount_(detail::checked_factor(name, pseudocount, "the pseudocount")) {}

  [[nodiscard]] FARNESS_INLINE constexpr const Metric& unsmoothed() const { return metric_; }
  [[nodiscard]] FARNESS_INLINE constexpr double pseudocount() const { return pseudocount_; }

  [[nodiscard]] FARNESS_INLINE constexpr metric_properties properties() const
    requires declares_properties<Metric>
  {
    return metric_.properties();
  }
  [[nodiscard]] FARNESS_INLINE error_bound error(double t) const
    requires detail::bounds_its_error<Metric>
  {
    return metric_.error(t);
  }
  [[nodiscard]] FARNESS_INLINE geometry shape(std::size_t length) const
    requires detail::has_shape<Metric>
  {
    return metric_.shape(length);
  }

 private:
  Metric metric_;
  double pseudocount_;
};

}  // namespace farness
