#pragma once

// The families for pairs in which either point is sparse: one for folds, and one for set metrics.

#include <cstddef>
#include <farness/detail/families/basic_metric.hpp>
#include <farness/detail/families/sets.hpp>
#include <farness/detail/families/vectors.hpp>
#include <farness/detail/points/non_zeros.hpp>
#include <farness/detail/points/projected.hpp>
#include <farness/detail/sparse/table.hpp>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

namespace farness::detail::inline FARNESS_FLAGS {

template <class P>
concept sparse_or_numeric = numeric_point<P> || (sparse_vector<P> && number<element_t<P>>);

/// What the two have in common. `Family` has `check_values` and `measure_entries` for
/// `sparse_point`s, `table_for<P>` to hold many, and `plan_tables`.
template <class Family>
struct on_non_zeros {  // NOLINT(bugprone-crtp-constructor-accessibility): it is never constructed
  /// Even against one point it pays to find the non-zeros of a dense point only once.
  static constexpr bool has_parts = true;

  template <class A, class B, class Metric, class P>
  static std::size_t check(const Metric& metric, const P& point, point_label label) {
    if constexpr (sparse<P>) {
      return with_entries(bare(point), [&](const auto& entries) {
        check_indices(Metric::name, entries, label);
        Family::template check_values<P>(metric, entries, label);
        return entries.dimension;
      });
    } else {
      return Metric::family::template check<P, P>(metric, point, label);
    }
  }

  template <bool Checked = false, class Metric, class A, class B>
  static auto measure(const Metric& metric, const A& a, const B& b) {
    if constexpr (!Checked) check_pair<Family>(metric, a, b);
    return with_both(
        a, b, [&](const auto& x, const auto& y) { return Family::measure_entries(metric, x, y); });
  }

  /// Only a matrix comes here; an index keeps its table.
  template <class Metric, class X, class Y, class Engine>
  static void plan(const Metric& metric, const X& x, const Y& y, std::size_t /*length*/,
                   const Engine& engine) {
    const auto plan_on = [&](const auto& left, const auto& right) {
      if (left.size() == 1 || right.size() == 1 ||
          !Family::plan_tables(metric, left, right, engine)) {
        engine.loop(metric, left.points(), right.points());
      }
    };
    const typename Family::template table_for<point_t<X>> left(x);
    if constexpr (std::is_same_v<X, Y>) {
      if (std::addressof(x) == std::addressof(y)) return plan_on(left, left);
    }
    plan_on(left, typename Family::template table_for<point_t<Y>>(y));
  }

 protected:
  template <class A, class B, class Use>
  static auto with_both(const A& a, const B& b, const Use& use) {
    return with_entries(bare(a), [&](const auto& left) {
      return with_entries(bare(b), [&](const auto& right) { return use(left, right); });
    });
  }
};

template <class Metric>
concept fold_on_non_zeros =
    std::is_same_v<typename Metric::family, vector_family> && Metric::ignores_shared_zeros;

/// A pair is two short dense points, of the coordinates where either is not 0.
template <fold_on_non_zeros Metric>
struct sparse_family<Metric> : on_non_zeros<sparse_family<Metric>> {
  template <class A, class B>
  static constexpr bool accepts = sparse_or_numeric<A> && sparse_or_numeric<B>;

  template <class A, class B>
  static void explain() {
    static_assert(never<A, B>,
                  "farness: this metric measures a sparse point of numbers against another, or "
                  "against a range or Eigen vector of numbers");
  }

  template <class A, class B>
  using result = vector_family::result<A, B>;

  template <class P>
  using table_for = sparse_table<widened_t<element_t<P>>>;

  template <class P, class T, class Index>
  static void check_values(const Metric& /*metric*/, const sparse_point<T, Index>& point,
                           point_label label) {
    check_integers(Metric::name, point.values, label);
    if constexpr (refuses_negatives<Metric> && !std::is_unsigned_v<T>) {
      for_each_non_zero(point, [&](std::size_t k, auto x) {
        if (x < 0) fail_on_negative(Metric::name, label, x, k);
      });
    }
  }

  template <class S, class I, class T, class J>
  static real_result_t<S, T> measure_entries(const Metric& metric, const sparse_point<S, I>& a,
                                             const sparse_point<T, J>& b) {
    const std::size_t most = a.values.size() + b.values.size() + 1;
    copied_elements<widened_t<S>> left(most);
    copied_elements<widened_t<T>> right(most);
    // A pair of zeros is overwritten and -0 becomes 0, so that storing either changes no bit.
    const auto put = [to_left = left.data(), to_right = right.data()](std::size_t n, auto x, auto y)
                         FARNESS_LAMBDA {
                           to_left[n] = x + 0;
                           to_right[n] = y + 0;
                         };
    put(0, widened_t<S>{}, widened_t<T>{});
    const non_zero_counts counts = merge_entries(a, b, put);
    const std::size_t length = counts.either() == 0 && a.dimension != 0 ? 1 : counts.either();
    const auto distance = measure_merged(metric, left.begin(), right.begin(), length);
    if constexpr (requires { Metric::when_disjoint; }) {
      if (counts.shared == 0 && counts.left != 0 && counts.right != 0 &&
          simd::is_finite(distance)) {
        return static_cast<real_result_t<S, T>>(Metric::when_disjoint);
      }
    }
    return distance;
  }

  template <class X, class Y, class Engine>
  static bool plan_tables(const Metric& metric, const X& x, const Y& y, const Engine& engine) {
    return engine.by_shared_columns(metric, x, y, [&](std::size_t i, std::size_t j) {
      return measure_entries(metric, x[i], y[j]);
    });
  }

 private:
  /// One copy serves every type of index and container.
  template <class S, class T>
  [[gnu::noinline]] static auto measure_merged(const Metric& metric, const S* a, const T* b,
                                               std::size_t length) {
    return vector_family::measure<true>(metric, std::span(a, length), std::span(b, length));
  }
};

/// Writes a sparse point out in full; flags become 0s and 1s.
struct expansion {
  template <sparse P>
  auto operator()(const P& point) const {
    constexpr bool flags = read_as_a<P, meaning::flags>;
    using T = std::conditional_t<flags, member_flag, widened_t<element_t<bare_t<P>>>>;
    return with_entries(bare(point), [](const auto& entries) {
      std::vector<T> dense(entries.dimension);
      for_each_non_zero(
          entries, [&](std::size_t k, auto x) { dense[k] = flags ? T{1} : static_cast<T>(x); });
      return dense;
    });
  }
};

/// The points of a table, as the sets of their indices.
template <class X>
auto members_of(const X& points) {
  static constexpr auto members = [](const auto& point) {
    return as_set(std::span(point.indices));
  };
  return projected(points, members);
}

template <class Metric>
concept counts_members = std::is_base_of_v<set_family, typename Metric::family>;

template <class P>
concept sparse_or_flags = sparse_or_numeric<bare_t<P>> && !number<P> &&
                          (std::is_same_v<bare_t<P>, P> || read_as_a<P, meaning::flags>);

template <counts_members Metric>
struct sparse_family<Metric> : on_non_zeros<sparse_family<Metric>> {
  template <class A, class B>
  static constexpr bool accepts = sparse_or_flags<A> && sparse_or_flags<B>;

  template <class A, class B>
  static void explain() {
    static_assert(never<A, B>,
                  "farness: to a set metric a sparse point is a row of flags, and goes with "
                  "another, or with bools, 0s and 1s or as_flags");
  }

  template <class A, class B>
  using result = double;

  template <class P>
  using table_for = sparse_table<member_flag>;

  template <class P, class T, class Index>
  static void check_values(const Metric& /*metric*/, const sparse_point<T, Index>& point,
                           point_label label) {
    constexpr bool any_number = read_as_a<P, meaning::flags>;
    for_each_non_zero(point, [&](std::size_t k, auto x) {
      if (simd::is_nan(x) || (!any_number && x != 1)) {
        fail(Metric::name, label, " has ", x, " at position ", k,
             any_number ? ", which is neither in a set nor out of it"
                        : ", but a flag is 0 or 1; use as_flags if any number but 0 is a member");
      }
    });
  }

  template <class A, class B>
  static auto count(const Metric& metric, const A& a, const B& b) {
    check_pair<sparse_family>(metric, a, b);
    return sparse_family::with_both(a, b,
                                    [](const auto& x, const auto& y) { return counted(x, y); });
  }

  template <class A, class B>
  static double measure_entries(const Metric& metric, const A& a, const B& b) {
    return metric.distance_of(counted(a, b)).value().first();
  }

  template <class Table, class Engine>
  static bool plan_tables(const Metric& metric, const Table& x, const Table& y,
                          const Engine& engine) {
    vocabulary<element_t<decltype(x.starts())>> items;
    const auto left = items.number_all(members_of(x.points()));
    const auto right = &x == &y ? numbered_sets() : items.number_all(members_of(y.points()));
    set_family::plan_numbered(metric, left, right.empty() ? left : right, items,
                              x.entries().dimension, engine);
    return true;
  }

 private:
  template <class A, class B>
  static auto counted(const A& a, const B& b) {
    const non_zero_counts n = merge_entries(a, b, [](auto...) FARNESS_LAMBDA {});
    return counts_of({n.shared, n.left, n.right}, a.dimension);
  }
};

}  // namespace farness::detail::inline FARNESS_FLAGS
