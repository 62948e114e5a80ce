#pragma once

#include <cstddef>
#include <farness/detail/families/basic_metric.hpp>
#include <farness/detail/parameters.hpp>
#include <functional>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

namespace farness {

/// One part of a `weighted_sum`: `field{&shop::place, haversine{}, 0.1}`. The projection is a
/// pointer to a member, or any callable on the record.
template <class Projection, class Metric>
struct field {
  Projection projection;
  Metric metric;
  double weight = 1;

  template <class Record>
  using part_of = std::remove_cvref_t<std::invoke_result_t<const Projection&, const Record&>>;

  [[nodiscard]] FARNESS_INLINE double added_to(double sum, auto distance) const {
    return (detail::simd::scalar::lanes<double>(distance) * weight + sum).first();
  }
};

template <class Projection, class Metric>
field(Projection, Metric, double = 1) -> field<Projection, Metric>;

namespace detail::inline FARNESS_FLAGS {

template <class Field, class A, class B>
concept field_of = metric_for<decltype(Field::metric), typename Field::template part_of<A>,
                              typename Field::template part_of<B>>;

/// The family of metrics that add up one metric for each field of a record.
template <class... Fields>
struct record_family {
  static constexpr bool has_parts = true;
  static constexpr bool any_lengths = true;

  template <class A, class B>
  static constexpr bool accepts = (field_of<Fields, A, B> && ...);

  template <class A, class B>
  static void explain() {
    static_assert(never<A, B>,
                  "farness: each field's projection must apply to both records, and give what its "
                  "metric takes");
  }

  template <class A, class B>
  using result = double;

  template <class A, class B, class Metric, class P>
  static std::size_t check(const Metric& metric, const P& record, point_label label) {
    const auto check_field = [&]<class Field>([[maybe_unused]] const Field& one) {
      using Own = decltype(Field::metric);
      if constexpr (has_family<Own>) {
        if (one.weight == 0) return;
        using Left = typename Field::template part_of<A>;
        using Right = typename Field::template part_of<B>;
        family_for<Own, Left, Right>::template check<Left, Right>(
            one.metric, std::invoke(one.projection, record), label);
      }
    };
    std::apply([&](const Fields&... each) { (check_field(each), ...); }, metric.fields());
    return 0;
  }

  template <class Metric, class A, class B>
  static double measure(const Metric& metric, const A& a, const B& b) {
    double sum = 0;
    const auto add = [&](const auto& one) {
      if (one.weight == 0) return;
      sum = one.added_to(sum, std::invoke(one.metric, std::invoke(one.projection, a),
                                          std::invoke(one.projection, b)));
    };
    std::apply([&](const Fields&... each) { (add(each), ...); }, metric.fields());
    return sum;
  }

  template <class Metric, class X, class Y, class Engine>
  static void plan(const Metric& metric, const X& x, const Y& y, std::size_t /*length*/,
                   const Engine& engine) {
    std::apply([&](const Fields&... each) { engine.sum_of_parts(x, y, each...); }, metric.fields());
  }
};

}  // namespace detail::inline FARNESS_FLAGS

/// The distance between two records as Σ weight × metric, over their fields:
///
///     weighted_sum(field{&shop::place, haversine{}, 0.1}, field{&shop::tags, jaccard{}, 2})
///
/// In a matrix each field takes its own metric's fast path. The sum has the properties that all its
/// metrics declare. A call throws whatever they throw.
template <class... Fields>
class weighted_sum
    : public basic_metric<weighted_sum<Fields...>, detail::record_family<Fields...>> {
 public:
  static constexpr std::string_view name = "weighted_sum";

  /// Throws std::invalid_argument unless each weight is 0 or within [1e-30, 1e30].
  FARNESS_INLINE explicit weighted_sum(Fields... fields) : fields_(std::move(fields)...) {
    std::size_t k = 0;
    std::apply(
        [&](const Fields&... each) FARNESS_LAMBDA {
          (detail::checked_factor(name, each.weight, "the weight of field ", k++), ...);
        },
        fields_);
  }

  [[nodiscard]] FARNESS_INLINE const std::tuple<Fields...>& fields() const { return fields_; }

  [[nodiscard]] FARNESS_INLINE metric_properties properties() const
    requires(declares_properties<decltype(Fields::metric)> && ...)
  {
    return std::apply(
        [](const Fields&... each) FARNESS_LAMBDA {
          return metric_properties{(each.metric.properties().symmetric && ...),
                                   (each.metric.properties().triangle_inequality && ...),
                                   (each.metric.properties().zero_on_equal && ...),
                                   (each.metric.properties().never_negative && ...)};
        },
        fields_);
  }

 private:
  std::tuple<Fields...> fields_;
};

}  // namespace farness
