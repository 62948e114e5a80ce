#pragma once

// A family is the metrics that take one kind of point. It knows how to read and check such points,
// and has these members, each of which takes the metric first:
//
//   accepts<A, B>, explain<A, B>()  whether it takes these types, and a static_assert if not
//   result<A, B>                 the type of the distance
//   measure(m, a, b)                checks and measures one pair
//   check<A, B>(m, point, label)    checks one point of a set, and returns its length
//   plan(m, X, Y, length, engine)   hands the engine a fold and a reader, or a callable
//
// A reader turns a point into the numbers that its fold takes:
//
//   element, width                  their type and count
//   read(point, scratch)            a pointer to them, in the point itself or in scratch
//   doubt(point, numbers)           optional: below this, a distance computed from the numbers
//                                   is not to be trusted, and the pair is measured by `measure`
//   amend(point, summary)           optional: corrects what the fold made of the numbers

#include <cstddef>
#include <farness/bounds.hpp>
#include <farness/detail/error.hpp>
#include <farness/properties.hpp>
#include <string_view>

namespace farness {
namespace detail::inline FARNESS_FLAGS {

/// Checks both points, and returns their common length.
template <class Family, class Metric, class A, class B>
FARNESS_INLINE std::size_t check_pair(const Metric& metric, const A& a, const B& b,
                                      point_label label_a = first_of_pair,
                                      point_label label_b = second_of_pair) {
  const std::size_t length = Family::template check<A, B>(metric, a, label_a);
  check_same_length(Metric::name, label_a, length, label_b,
                    Family::template check<A, B>(metric, b, label_b));
  return length;
}

}  // namespace detail::inline FARNESS_FLAGS

/// The call operator that the library's metrics, and every fold, share.
template <class Metric, class Family>
struct basic_metric {  // NOLINT(bugprone-crtp-constructor-accessibility): heirs are aggregates
  using family = Family;

  /// How error messages call the metric.
  static constexpr std::string_view name = "metric";

  /// The distance between two points: smaller is closer.
  template <class A, class B>
    requires(Family::template accepts<A, B>)
  [[nodiscard]] FARNESS_INLINE typename Family::template result<A, B> operator()(const A& a,
                                                                                 const B& b) const {
    return Family::measure(static_cast<const Metric&>(*this), a, b);
  }

  template <class A, class B>
  FARNESS_INLINE detail::rejected operator()(const A&, const B&) const {
    Family::template explain<A, B>();
    return {};
  }
};

}  // namespace farness
