#pragma once

// The family of metrics on vectors of numbers.

#include <cstddef>
#include <farness/detail/error.hpp>
#include <farness/detail/families/basic_metric.hpp>
#include <farness/detail/families/bytes.hpp>
#include <farness/detail/families/vector_checks.hpp>
#include <farness/detail/fold/many_pairs.hpp>
#include <farness/detail/fold/quick.hpp>
#include <farness/detail/fold/single_pair.hpp>
#include <farness/detail/points/elements.hpp>
#include <farness/detail/points/traits.hpp>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

/// The type that a fold computes in: the result's, unless it asks for more.
template <class Fold, class Result>
struct working_type {
  using type = Result;
};

template <class Fold, class Result>
  requires requires { typename Fold::least_precision; }
struct working_type<Fold, Result> {
  using type = std::common_type_t<Result, typename Fold::least_precision>;
};

struct any_use {
  int operator()(const auto& /*fold*/) const { return 0; }
};

template <class Metric, class Result>
concept chooses_fold =
    requires(const Metric& metric) { metric.template with_fold<Result>(any_use{}); };

/// Calls `use` with the fold that the metric stands for, which is itself unless it chooses.
template <class Result, class Metric, class Use>
FARNESS_INLINE auto with_fold(const Metric& metric, const Use& use) {
  if constexpr (chooses_fold<Metric, Result>) {
    return metric.template with_fold<Result>(use);
  } else {
    return use(metric);
  }
}

template <class T>
struct coordinate_reader {
  using element = T;
  std::size_t width;

  template <class P>
  const T* read(const P& point, T* scratch) const {
    if constexpr (std::is_same_v<element_t<P>, T> || may_exceed_double<P>) {
      return read_as(point, scratch);
    } else {
      const auto& in_place = stored(point);
      copy_shifted(elements_of(in_place), -T{}, scratch);
      return scratch;
    }
  }

  template <in_memory P>
    requires simd::half_float<element_t<P>> &&
             requires(const P& point) { elements_of(point).data(); }
  static const element_t<P>* halves_of(const P& point) {
    return elements_of(point).data();
  }

  template <may_exceed_double P>
  double doubt(const P& point, const T*) const {
    return exceeds_double(point) ? simd::plus_infinity<double>() : 0;
  }
};

template <class A, class B>
concept fits_lanes = exact_in_double<A, B> && !one_of<long double, element_t<A>, element_t<B>>;

template <class Metric, class A, class B>
concept has_quick_form =
    fits_lanes<A, B> && has_quick_sums<Metric, real_result_t<element_t<A>, element_t<B>>>;

/// A metric whose value for a pair starts with one total over the coordinates as they are.
template <class Metric, class A, class B, class T = real_result_t<element_t<A>, element_t<B>>>
concept starts_with_total =
    has_quick_form<Metric, A, B> ||
    (fits_lanes<A, B> && !chooses_fold<Metric, T> &&
     std::is_same_v<typename working_type<Metric, T>::type, T> && steps_at_once<Metric, T>);

struct vector_family {
  template <class A, class B>
  static constexpr bool accepts = numeric_point<A> && numeric_point<B>;

  template <class A, class B>
  static void explain() {
    if constexpr (set_container<A> || set_container<B>) {
      explain_set_without_positions<A, B>();
    } else {
      static_assert(never<A, B>,
                    "farness: this metric takes numbers, or ranges or Eigen vectors of numbers; "
                    "use haversine for places, and hamming for text or bits");
    }
  }

  template <class A, class B>
  using result = real_result_t<element_t<A>, element_t<B>>;

  template <class Metric, class P>
  static constexpr bool checks_length_only =
      !may_exceed_double<P> && !refuses_negatives<Metric> &&
      (!checks_points<Metric, P> || requires { requires Metric::checks_length_only; });

  template <class Metric, class P>
  static constexpr bool checks_length_and_signs =
      !may_exceed_double<P> && refuses_negatives<Metric> && !checks_points<Metric, P>;

  template <class A, class B, class Metric, class P>
  FARNESS_INLINE static std::size_t check([[maybe_unused]] const Metric& metric, const P& point,
                                          point_label label) {
    if constexpr (may_exceed_double<P>) check_integers(Metric::name, point, label);
    if constexpr (refuses_negatives<Metric>) {
      const auto& in_place = stored(point);
      check_not_negative(Metric::name, elements_of(in_place), label);
    }
    if constexpr (checks_points<Metric, P>) metric.check_point(point, label);
    return length_of(point);
  }

  template <bool Checked = false, class Metric, class A, class B>
  FARNESS_INLINE static auto measure(const Metric& metric, const A& a, const B& b) {
    const auto& stored_a = stored(a);
    const auto& stored_b = stored(b);
    return measure_spans<Checked>(metric, elements_of(stored_a), elements_of(stored_b));
  }

  /// For these types of element. An heir of this family has its own way to measure.
  template <class Metric, class A, class B>
  static constexpr bool takes_lists =
      lists_round_as_pairs && starts_with_total<Metric, A, B> &&
      (std::is_same_v<typename Metric::family, vector_family> || has_quick_form<Metric, A, B>);

  /// Whether checked points that fill a register may yet have negative numbers, and then give NaN.
  template <class Metric, class A, class B>
  static constexpr bool marks_negatives =
      std::is_same_v<typename Metric::family, vector_family> &&
      one_of<element_t<A>, float, double> && std::is_same_v<element_t<A>, element_t<B>> &&
      checks_length_and_signs<Metric, std::span<const element_t<A>>> &&
      starts_with_total<Metric, A, B>;

  /// Points that lie side by side are read only once.
  template <class Metric, class T>
  static constexpr bool takes_adjacent =
      takes_lists<Metric, T, T> && checks_length_only<Metric, T> &&
      !requires { requires std::is_same_v<typename Metric::quick_sums, both_sums>; };

  template <class Metric, listable Left, listable Right, class T,
            class A = element_t<typename Left::point>, class B = element_t<typename Right::point>>
    requires takes_lists<Metric, A, B>
  FARNESS_INLINE static listing measure_list(const Metric& metric, const list_side<Left>& a,
                                             const list_side<Right>& b, std::size_t count, T* out) {
    const std::size_t length = length_of(a[0]);
    if constexpr (sums_bytes<Metric, A, B>) {
      if (length > longest_byte_point) return listing::declined;
      if (length >= shortest_byte_run) {
        return count_list<false>(byte_pair_fold<Metric, byte_sum_t<Metric, A>>{{}, metric},
                                 list_of(a, b, count, length), out);
      }
    }
    if (!worth_listing<T>(length)) return listing::declined;
    return quick_values<marks_negatives<Metric, A, B>>(metric, list_of(a, b, count, length), out);
  }

  template <class Metric, class X, class Y, class Engine>
  static void plan(const Metric& metric, const X& x, const Y& y, std::size_t length,
                   const Engine& engine) {
    using Result = typename Engine::result;
    // A search has its own use for the coordinates.
    if constexpr (sums_bytes<Metric, point_t<X>, point_t<Y>> &&
                  requires { Engine::fills_matrix; }) {
      if (length > 0 && length <= longest_byte_point) {
        using Sum = byte_sum_t<Metric, element_t<point_t<X>>>;
        return engine.tiles(byte_matrix_fold<Metric, Sum>{{}, metric}, packed_bytes_reader{length},
                            x, y);
      }
    }
    with_fold<Result>(metric, [&]<class Fold>(const Fold& fold) {
      engine.tiles(fold, coordinate_reader<typename working_type<Fold, Result>::type>{length}, x,
                   y);
    });
  }

 private:
  /// The first pass over the pair can then watch the signs.
  template <class Metric, class A, class B>
  static constexpr bool sums_as_it_checks =
      checks_length_and_signs<Metric, A> && starts_with_total<Metric, A, B>;

  template <bool Checked, class Metric, class A, class B>
  FARNESS_INLINE static auto measure_spans(const Metric& metric, const A& a, const B& b) {
    if constexpr (Checked && marks_negatives<Metric, A, B>) {
      bool doubted = false;
      const auto distance = measure_numbers(metric, a, b, [&]() FARNESS_LAMBDA { doubted = true; });
      const bool negative =
          doubted && (first_negative(a) < a.size() || first_negative(b) < b.size());
      return negative ? simd::not_a_number<result<A, B>>() : distance;
    } else if constexpr (sums_as_it_checks<Metric, A, B>) {
      if (a.size() != b.size()) [[unlikely]] {
        refuse(metric, a, b);
      }
      return measure_numbers(metric, a, b, [&]() FARNESS_LAMBDA { refuse(metric, a, b); });
    } else {
      if constexpr (!Checked) check_pair<vector_family>(metric, a, b);
      if constexpr (sums_bytes<Metric, A, B>) {
        if (a.size() >= shortest_byte_run && a.size() <= longest_byte_point) {
          return measure_bytes(metric, a, b);
        }
      }
      return measure_numbers(metric, a, b, nothing{});
    }
  }

  template <class Metric, class A, class B, class IfNegative>
  FARNESS_INLINE static auto measure_numbers(const Metric& metric, const A& a, const B& b,
                                             [[maybe_unused]] const IfNegative& if_negative) {
    using T = result<A, B>;
    assume(a.size() == b.size());
    if constexpr (has_quick_form<Metric, A, B>) {
      const T distance = quick_value_of<T>(metric, a, b, if_negative);
      return simd::is_nan(distance) ? by_hooks<walk::brief>(metric, a, b) : distance;
    } else if constexpr (starts_with_total<Metric, A, B>) {
      return fold_pair<T>(metric, a, b, if_negative);
    } else {
      return by_hooks<walk::unrolled>(metric, a, b);
    }
  }

  template <class Metric, class A, class B>
  [[gnu::cold, gnu::noinline]] static void refuse(const Metric& /*metric*/, A a, B b) {
    refuse_negative(Metric::name, a, first_of_pair);
    refuse_negative(Metric::name, b, second_of_pair);
    check_same_length(Metric::name, first_of_pair, a.size(), second_of_pair, b.size());
  }

  template <walk Walk, class Metric, class A, class B>
  FARNESS_INLINE static auto by_hooks(const Metric& metric, const A& a, const B& b) {
    using Result = result<A, B>;
    return with_fold<Result>(metric, [&]<class Fold>(const Fold& fold) FARNESS_LAMBDA {
      if constexpr (!exact_in_double<A, B>) {
        if (exceeds_double(a) || exceeds_double(b)) {
          return simd::rounded_to<Result>(fold_pair<long double, walk::brief>(fold, a, b));
        }
      }
      return simd::rounded_to<Result>(
          fold_pair<typename working_type<Fold, Result>::type, Walk>(fold, a, b));
    });
  }
};

}  // namespace farness::detail::inline FARNESS_FLAGS
