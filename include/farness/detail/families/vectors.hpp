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

  template <may_exceed_double P>
  double doubt(const P& point, const T*) const {
    return exceeds_double(point) ? simd::plus_infinity<double>() : 0;
  }
};

template <class A, class B>
concept fits_lanes = exact_in_double<A, B> && !one_of<long double, element_t<A>, element_t<B>>;

template <class Metric, class A, class B>
concept has_quick_form = requires { typename Metric::quick_sums; } && fits_lanes<A, B>;

/// A metric whose value for a pair starts with one total over the coordinates as they are.
template <class Metric, class A, class B, class T = real_result_t<A, B>>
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
      !may_exceed_double<P> && !refuses_negatives<Metric> && !checks_points<Metric, P>;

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
    if constexpr (!Checked) check_spans(metric, elements_of(stored_a), elements_of(stored_b));
    return measure_spans(metric, elements_of(stored_a), elements_of(stored_b));
  }

  template <class Metric, class A, class B>
  static constexpr bool takes_lists =
      groups_round_as_pairs && std::is_same_v<typename Metric::family, vector_family> &&
      starts_with_total<Metric, A, B> && !sums_bytes<Metric, A, B>;

  /// out[i] is what `measure` gives for pair i of the list, or else NaN. Returns false if any may
  /// be NaN.
  template <class Metric, class List, class T>
  FARNESS_INLINE static bool measure_list(const Metric& metric, const List& pairs, T* out) {
    if constexpr (requires { typename Metric::quick_sums; }) {
      const auto quick = [&](const auto& sums, const auto& group)
                             FARNESS_LAMBDA { return metric.quick(sums, group); };
      return values_from_totals(typename Metric::quick_sums{}, pairs, quick, out);
    } else {
      const auto finish = [&](const auto& total, const auto& group) FARNESS_LAMBDA {
        return finish_unless_suspect(metric, total, group);
      };
      return values_from_totals(metric, pairs, finish, out);
    }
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
        return engine.tiles(byte_fold<Metric, Sum>{{}, metric}, packed_bytes_reader{length}, x, y);
      }
    }
    with_fold<Result>(metric, [&]<class Fold>(const Fold& fold) {
      engine.tiles(fold, coordinate_reader<typename working_type<Fold, Result>::type>{length}, x,
                   y);
    });
  }

 private:
  template <class Metric, class A, class B>
  FARNESS_INLINE static void check_spans(const Metric& metric, const A& a, const B& b) {
    if constexpr (refuses_negatives<Metric> && exact_in_double<A, B> && !checks_points<Metric, A>) {
      if (a.size() != b.size() || has_negative(a, b)) [[unlikely]] {
        refuse(metric, a, b);
      }
    } else {
      check_pair<vector_family>(metric, a, b);
    }
  }

  template <class Metric, class A, class B>
  FARNESS_INLINE static auto measure_spans(const Metric& metric, const A& a, const B& b) {
    assume(a.size() == b.size());
    if constexpr (sums_bytes<Metric, A, B>) {
      if (a.size() >= shortest_byte_pair && a.size() <= longest_byte_point) {
        return measure_bytes(metric, a, b);
      }
    }

    if constexpr (has_quick_form<Metric, A, B>) {
      using T = result<A, B>;
      const auto sums =
          lane(total_along<T>(typename Metric::quick_sums{}, a.size(), cursor_of(a), cursor_of(b)));
      const quick_pair<T, decltype(cursor_of(a)), decltype(cursor_of(b))> pair{
          quick_limits<simd::scalar::lanes<T>>(a.size()), cursor_of(a), cursor_of(b)};
      const T distance = metric.quick(sums, pair).first();
      return simd::is_nan(distance) ? by_hooks<walk::brief>(metric, a, b) : distance;
    } else {
      return by_hooks<walk::unrolled>(metric, a, b);
    }
  }

  template <class Metric, class A, class B>
  [[gnu::cold, gnu::noinline]] static void refuse(const Metric& metric, A a, B b) {
    check_pair<vector_family>(metric, a, b);
  }

  template <walk Walk, class Metric, class A, class B>
  FARNESS_INLINE static auto by_hooks(const Metric& metric, const A& a, const B& b) {
    using Result = result<A, B>;
    return with_fold<Result>(metric, [&]<class Fold>(const Fold& fold) FARNESS_LAMBDA {
      if constexpr (!exact_in_double<A, B>) {
        if (exceeds_double(a) || exceeds_double(b)) {
          return static_cast<Result>(fold_pair<long double, walk::brief>(fold, a, b));
        }
      }
      return static_cast<Result>(
          fold_pair<typename working_type<Fold, Result>::type, Walk>(fold, a, b));
    });
  }
};

}  // namespace farness::detail::inline FARNESS_FLAGS
