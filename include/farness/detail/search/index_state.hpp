#pragma once

// An index's points and shortcuts. This is the last place that knows the user's types.

#include <cstddef>
#include <farness/concepts.hpp>
#include <farness/detail/engine/checks.hpp>
#include <farness/detail/families/sets.hpp>
#include <farness/detail/families/sparse.hpp>
#include <farness/detail/points/kept.hpp>
#include <farness/detail/search/router.hpp>
#include <farness/detail/search/shortcuts.hpp>
#include <farness/detail/search/sparse_search.hpp>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>

namespace farness::detail::inline FARNESS_FLAGS {

/// Points that a family reads as rows of numbers, all of one length.
template <class P, class M>
concept flat_for = has_family<M> && sequence<bare_t<P>> && single_element<element_t<bare_t<P>>> &&
                   !read_as_a<P, meaning::set> && !takes_any_lengths<M>;

template <class P, class M>
concept sparse_for = has_family<M> && sparse<P> && sparse_family<M>::template accepts<P, P>;

template <class P, class M>
struct store_for : std::conditional<flat_for<P, M>, flat_store<P>, object_store<P>> {};

template <class P, class M>
  requires sparse_for<P, M>
struct store_for<P, M> : std::type_identity<typename sparse_family<M>::template table_for<P>> {};

template <class Point, class M>
class index_state {
  using Metric = undeclared_t<M>;
  using store = typename store_for<Point, Metric>::type;
  static constexpr bool in_table = sparse_for<Point, Metric>;

 public:
  using points_type = stored_points<store>;
  using point = point_t<points_type>;

  template <class X>
  index_state(const X& points, M metric, search_strategy asked)
      : metric_(std::move(metric)), store_(points, checked(points)) {
    built_.forced = asked != search_strategy::automatic;
    if (size() == 0 || asked == search_strategy::loop || (tiled<point> && length_ == 0)) return;
    if constexpr (compares_its_points) build(asked);
    if (built_.forced && built_.strategy != asked) {
      fail("search_index", "that strategy does not suit this metric and these points");
    }
  }

  [[nodiscard]] std::size_t size() const { return store_.size(); }
  [[nodiscard]] points_type points() const { return points_type(store_); }
  [[nodiscard]] point_memory memory() const {
    const std::span<const std::byte> bytes = store_.bytes_of(0);
    return {bytes.data(), bytes.size()};
  }
  /// Points whose bytes are equal are equal to the metric. It is empty where bytes do not tell.
  [[nodiscard]] std::span<const std::byte> telling_bytes([[maybe_unused]] std::size_t i) const {
    if constexpr (numbered<point>) {
      if (!items_.sets.empty()) return std::as_bytes(std::span(items_.sets[i].ids));
    } else if constexpr (has_family<Metric> &&
                         (flat_for<Point, Metric> || std::is_trivial_v<Point>)) {
      return store_.bytes_of(i);
    }
    return {};
  }
  [[nodiscard]] const M& metric() const { return metric_; }
  [[nodiscard]] search_strategy strategy() const { return built_.strategy; }

  [[nodiscard]] metric_properties properties() const { return properties_of(metric_); }

  template <class Q>
  void check_queries([[maybe_unused]] const Q& queries,
                     [[maybe_unused]] point_labeller label) const {
    if constexpr (has_family<Metric>) {
      using Query = point_t<Q>;
      using Family = family_for<Metric, Query, point>;
      if (size() != 0) {
        const std::size_t length = length_beside<Query>();
        // Symbols are read as flags beside bits, and were not checked as such.
        if (bit_point<Query> && !bit_point<point> && !in_table) {
          check_each<Query, point>(plain(), points(), in_first_set, length);
        }
        return check_each<Query, point>(plain(), queries, label, length);
      }
      for (std::size_t q = 0; q < count_of(queries); ++q) {
        const Query& query = point_at(queries, q);
        Family::template check<Query, point>(plain(), query, label(q));
      }
    }
  }

  /// Calls `use(route, measure)`, for checked queries and an index that is not empty. If the
  /// queries are the points `in_pairs`, each pair is measured from its lower index.
  template <class Q, class Use>
  void with_route(const Q& queries, std::optional<double> radius, bool in_pairs,
                  const Use& use) const {
    if constexpr (!in_table) {
      route_for(queries, nothing{}, radius, in_pairs, use);
    } else if constexpr (std::is_same_v<Q, points_type>) {
      route_for(queries, store_, radius, in_pairs, use);
    } else {
      const typename sparse_family<Metric>::template table_for<point_t<Q>> table(queries);
      route_for(table.points(), table, radius, in_pairs, use);
    }
  }

 private:
  /// If the points are in a table, so are the queries.
  template <class Q, class Table, class Use>
  void route_for(const Q& queries, [[maybe_unused]] const Table& table,
                 std::optional<double> radius, bool in_pairs, const Use& use) const {
    using Result = distance_t<M, point_t<Q>, point>;
    const auto with_query = [&](std::size_t q, const auto& use_measure) {
      [[maybe_unused]] const point_t<Q>& query = point_at(queries, q);
      return use_measure([&](std::size_t i) -> Result {
        if constexpr (std::is_same_v<Q, points_type>) {
          const bool swapped = in_pairs && i < q;
          return distance(store_[swapped ? i : q], store_[swapped ? q : i]);
        } else {
          return distance(query, store_[i]);
        }
      });
    };
    const auto measure = [&](std::size_t q, std::size_t i) {
      return with_query(q, [&](const auto& measure_point) { return measure_point(i); });
    };
    const auto looped = [&](query_batch searches, const position_range& range) {
      loop_over<Result>(queries, in_pairs, searches, range, with_query);
    };
    const auto use_route = [&](const route& way) { use(way, measurer<Result>(measure)); };
    const router<Result, coordinate, shaped> choice{built_,
                                                    radius,
                                                    error_in<Result>(),
                                                    properties().never_negative,
                                                    std::is_same_v<Q, points_type>,
                                                    size(),
                                                    looped,
                                                    use_route};

    if (built_.strategy == search_strategy::loop || (in_pairs && !properties().symmetric)) {
      return choice.loop();
    }
    if constexpr (declares_properties<M>) {
      if (built_.vantages) return choice.by_vantages(*built_.vantages, measure);
    }
    if constexpr (summed<point_t<Q>>) {
      if (columns_) {
        const sparse_search<Result> search(plain(), *columns_, table, choice.error);
        if (search.usable()) return use_route({{}, sparse_search<Result>::batch_size, search});
      }
    }
    plan_search(queries, choice);
  }

  /// `with_query(query, use)` hands `use` a function that measures a point, by its index.
  template <class Result, class Q>
  void loop_over([[maybe_unused]] const Q& queries, [[maybe_unused]] bool in_pairs,
                 query_batch searches, const position_range& range, const auto& with_query) const {
    search_by_loop(searches, range, [&](collector& search, const position_range& stretch) {
      if constexpr (listed<point_t<Q>>) {
        if (stretch.order.points.empty() && !in_pairs && !search.selective()) {
          const point_t<Q>& query = point_at(queries, search.query);
          return measure_rows<Result>(search, stretch, plain(), elements_of(query), store_.rows());
        }
      }
      with_query(search.query, [&](const auto& each) { measure_each(search, stretch, each); });
    });
  }

  template <class A, class B>
  FARNESS_INLINE auto distance(const A& a, const B& b) const {
    if constexpr (in_table) {
      return sparse_family<Metric>::measure_entries(plain(), a, b);
    } else {
      return measure_checked(plain(), a, b);
    }
  }

  /// An undeclared callable may be meant only for queries of another type, and is never tried.
  static constexpr bool compares_its_points = requires {
    requires has_family<Metric> || declares_properties<M>;
    requires metric_for<M, point>;
  };

  static constexpr bool on_sets = requires {
    requires has_family<Metric> && std::is_base_of_v<set_family, typename Metric::family>;
  };

  template <class Query>
  static constexpr bool tiled = requires {
    requires bounds_its_error<Metric> && !(on_sets && item_set<point>) && !in_table;
    requires fits_key<distance_t<M, Query, point>>;
  };

  template <class Query>
  static constexpr bool listed = requires(const Query& query) {
    requires flat_for<Point, Metric> && numeric_point<Point> && numeric_point<Query>;
    requires Metric::family::template takes_lists<Metric, element_t<Query>, element_t<Point>>;
    elements_of(query).data();
  };

  /// Sparse points under a fold, which gets an inverted index if it turns out to be a sum.
  template <class Query>
  static constexpr bool summed = requires {
    requires in_table && !on_sets && bounds_its_error<Metric>;
    requires fits_key<distance_t<M, Query, point>>;
  };

  /// Sets of items are numbered once, and serve the queries whose items compare in the same type.
  template <class Query>
  static constexpr bool numbered = (in_table && on_sets) || requires {
    requires on_sets && item_set<point> && item_set<Query>;
    requires numberable_sets<point, point> && numberable_sets<Query, point>;
    requires std::is_same_v<key_t<Query, point>, key_t<point, point>>;
  };

  template <class X>
  static decltype(auto) sets_in(const X& points) {
    if constexpr (in_table) {
      return members_of(points);
    } else {
      return (points);
    }
  }

  template <class X>
  struct numbering {
    using set = point_t<std::remove_cvref_t<decltype(sets_in(std::declval<const X&>()))>>;
    vocabulary<key_t<set, set>> words;
    numbered_sets sets;
  };

  template <class Q>
  void plan_search([[maybe_unused]] const Q& queries, const auto& choice) const {
    if constexpr (tiled<point_t<Q>> && sparse<point_t<Q>>) {
      // The dense strategies only need bounds, and a dense copy of the query gives those.
      plan_search(projected(queries, expansion{}), choice);
    } else if constexpr (tiled<point_t<Q>>) {
      Metric::family::plan(plain(), queries, points(), length_beside<point_t<Q>>(), choice);
    } else if constexpr (numbered<point_t<Q>>) {
      if constexpr (std::is_same_v<Q, points_type>) {
        plan_numbered(items_.sets, choice);
      } else {
        plan_numbered(items_.words.look_up_all(sets_in(queries)), choice);
      }
    } else {
      choice.loop();
    }
  }

  void plan_numbered(const numbered_sets& queries, const auto& engine) const {
    set_family::plan_numbered(plain(), queries, items_.sets, items_.words, length_, engine);
  }

  static constexpr bool shaped = has_shape<Metric> && tiled<point>;
  using coordinate = std::conditional_t<requires {
    requires shaped;
    requires std::is_same_v<distance_t<M, point>, float>;
  }, float, double>;

  [[nodiscard]] const Metric& plain() const { return undeclared(metric_); }

  /// Checks the user's points, and returns their length.
  template <class X>
  std::size_t checked([[maybe_unused]] const X& points) {
    if constexpr (has_family<Metric>) {
      if (count_of(points) != 0) length_ = check_all(plain(), points, points, true);
    }
    return length_;
  }

  template <class Query>
  [[nodiscard]] std::size_t length_beside() const {
    if constexpr (unsigned_number<point> && !sparse<Query>) {
      return Metric::family::template check<Query, point>(plain(), store_[0], in_first_set(0));
    } else {
      return length_;
    }
  }

  /// A callable that declares the triangle inequality is taken to round no worse than a float.
  template <class Result>
  [[nodiscard]] error_bound error_in() const {
    if constexpr (bounds_its_error<Metric>) {
      return plain().error(tolerance<Result>);
    } else {
      return {.relative = std::is_integral_v<Result> ? 0 : tolerance<float>};
    }
  }

  void build(search_strategy asked) {
    using Result = distance_t<M, point>;
    const auto measure = [&](std::size_t i, std::size_t j) {
      return static_cast<double>(distance(store_[i], store_[j]));
    };
    const auto shape = [&]([[maybe_unused]] std::size_t length) {
      if constexpr (shaped) {
        return plain().shape(length);
      } else {
        return geometry{};
      }
    };
    // A class derived from a metric inherits its properties, whatever its own call operator does.
    constexpr bool inherited =
        std::is_same_v<M, Metric> && !has_family<M> && requires { typename Metric::family; };
    const bool triangle = properties().symmetric && properties().triangle_inequality && !inherited;
    const shortcut_builder<Result, coordinate, shaped> builder{
        built_, asked, size(), memory(), measure, error_in<Result>(), triangle, shape};
    if constexpr (tiled<point>) {
      Metric::family::plan(plain(), points(), points(), length_, builder);
    } else if constexpr (numbered<point>) {
      items_.sets = items_.words.number_all(sets_in(points()));
      plan_numbered(items_.sets, builder);
    } else if (!try_shared_columns(asked)) {
      builder.loop();
    }
  }

  bool try_shared_columns([[maybe_unused]] search_strategy asked) {
    if constexpr (summed<point>) {
      if (built_.forced && asked != search_strategy::inverted_index) return false;
      if (auto kernel = sum_kernel_for(plain()); kernel && shared_columns::can_hold(store_)) {
        columns_.emplace(std::move(kernel), store_);
        built_.strategy = search_strategy::inverted_index;
        return true;
      }
    }
    return false;
  }

  M metric_;
  std::size_t length_ = 0;
  store store_;
  std::conditional_t<numbered<point>, numbering<points_type>, nothing> items_;
  std::conditional_t<summed<point>, std::optional<shared_columns>, nothing> columns_;
  shortcuts<coordinate> built_;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
