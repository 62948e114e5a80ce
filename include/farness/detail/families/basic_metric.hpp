#pragma once

// A family is the metrics that take one kind of point. It knows how to read and check such points,
// and has these members, each of which takes the metric first:
//
//   accepts<A, B>, explain<A, B>()  whether it takes these types, and a static_assert if not
//   result<A, B>                 the type of the distance
//   measure(m, a, b)                checks and measures one pair
//   check<A, B>(m, point, label)    checks one point of a set, and returns its length
//   plan(m, X, Y, length, engine)   hands the engine a fold and a reader, or a callable
//   measure_list(m, a, b, n, out)   optional: many checked pairs at once; see fold/lists.hpp
//
// A reader turns a point into the numbers that its fold takes:
//
//   element, width                  their type and count
//   read(point, scratch)            a pointer to them, in the point itself or in scratch
//   costly                          optional: true if an index is to keep the numbers
//   doubt(point, numbers)           optional: below this, a distance computed from the numbers
//                                   is not to be trusted, and the pair is measured by `measure`
//   amend(point, summary)           optional: corrects what the fold made of the numbers

#include <concepts>
#include <cstddef>
#include <farness/bounds.hpp>
#include <farness/concepts.hpp>
#include <farness/detail/error.hpp>
#include <farness/properties.hpp>
#include <farness/readings.hpp>
#include <string_view>
#include <type_traits>

namespace farness {
namespace detail::inline FARNESS_FLAGS {

/// The family for a pair with a sparse point. families/sparse.hpp has those that take one.
template <class Metric>
struct sparse_family {
  template <class A, class B>
  static constexpr bool accepts = false;

  template <class A, class B>
  static void explain() {
    static_assert(
        never<A, B>,
        "farness: this metric takes dense points only; sparse ones need a set metric or a "
        "fold that declares ignores_shared_zeros, and <farness/sparse.hpp>");
  }

  template <class A, class B>
  using result = double;
};

template <class Metric, class Dense, class A, class B>
using sparse_family_or = std::conditional_t<sparse<A> || sparse<B>, sparse_family<Metric>, Dense>;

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
  template <class A, class B, class Chosen = detail::sparse_family_or<Metric, Family, A, B>>
    requires(Chosen::template accepts<A, B>)
  [[nodiscard]] FARNESS_INLINE typename Chosen::template result<A, B> operator()(const A& a,
                                                                                 const B& b) const {
    return Chosen::measure(static_cast<const Metric&>(*this), a, b);
  }

  template <class A, class B, class Chosen = detail::sparse_family_or<Metric, Family, A, B>>
  FARNESS_INLINE detail::rejected operator()(const A&, const B&) const {
    Chosen::template explain<A, B>();
    return {};
  }
};

namespace detail::inline FARNESS_FLAGS {

/// A metric that the engine can see into. A class derived from one is just a callable, since it may
/// have a call operator of its own.
template <class M>
concept has_family = std::is_base_of_v<basic_metric<M, typename M::family>, M>;

/// The family that reads an A and a B for the metric.
template <class M, class A, class B>
using family_for = sparse_family_or<M, typename M::family, A, B>;

/// Its family's `check` returns 0 for every point.
template <class M>
concept takes_any_lengths = requires { requires M::family::any_lengths; };

template <class M>
concept bounds_its_error = has_family<M> && requires(const M& metric) {
  { metric.error(1e-5) } -> std::same_as<error_bound>;
};

template <class M>
concept has_shape = bounds_its_error<M> && requires(const M& metric) {
  { metric.shape(std::size_t{}) } -> std::same_as<geometry>;
};

/// What the metric declares; nothing, if it is a plain callable.
template <class M>
constexpr metric_properties properties_of([[maybe_unused]] const M& metric) {
  if constexpr (declares_properties<M>) {
    return metric.properties();
  } else {
    return {};
  }
}

}  // namespace detail::inline FARNESS_FLAGS
}  // namespace farness
