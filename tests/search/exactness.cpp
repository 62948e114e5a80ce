// Every strategy, for every metric that has it, finds what a plain loop finds.

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>
#include <string>

#include "support/catch.hpp"
#include "support/samples.hpp"
#include "support/searcher.hpp"

namespace test {
namespace {

using enum fn::search_strategy;
constexpr double limitless = std::numeric_limits<double>::infinity();

/// A distance that some pair is at, so that the boundary is tested.
double radius_at_rank(const found_lists& lists, std::size_t rank) {
  for (const found_list& list : lists) {
    if (list.size() > rank) return list[rank].distance;
  }
  return 1;
}

template <class T>
void check_among_points(const searcher<T>& index, const found_lists& among) {
  CHECK_FOUND(index.others(2), first_of(without_self(among), 2));
  if (!index.pairs) return;
  const double radius = radius_at_rank(among, 4);
  CAPTURE(radius);
  CHECK((sorted(index.pairs(radius)) == pairs_up_to(among, radius)));
  CHECK(index.labels(radius, 5) == textbook_labels(among, radius, 5));
}

/// The last rows are the queries, and a few of those are points too. Returns the strategies tried.
template <class T>
std::set<fn::search_strategy> check_strategies(const subject<T>& metric, const matrix<T>& rows,
                                               bool among_points = true) {
  constexpr Eigen::Index query_count = 13;
  const auto points = fn::rows(rows.topRows(rows.rows() - query_count + 3));
  const auto queries = fn::rows(rows.bottomRows(query_count));
  const auto last_query = fn::rows(rows.bottomRows(1));
  const found_lists all = ranked_by(queries, points, metric.pair);
  among_points = among_points && metric.blocks;
  const found_lists among = among_points ? ranked_by(points, points, metric.pair) : found_lists();

  std::set<fn::search_strategy> tried;
  for (const auto strategy :
       {automatic, loop, scan, kd_tree, quantised, metric_tree, pigeonholes}) {
    CAPTURE(metric.name, rows.cols(), strategy);
    searcher<T> index;
    if (const auto refusal = ERROR_OF(index = metric.index(points, strategy)); !index.nearest) {
      CHECK_MENTIONS(refusal, "strategy does not suit");
      continue;
    }
    tried.insert(strategy);
    for (const std::size_t k : {0U, 1U, 7U, 40U, 300U}) {
      CAPTURE(k);
      CHECK_FOUND(index.nearest(queries, k), first_of(all, k));
    }
    CHECK_FOUND(index.nearest(last_query, 3), first_of({all.back()}, 3));
    for (const double radius : {0.0, radius_at_rank(all, 0), radius_at_rank(all, 9), limitless}) {
      if (rows.rows() > 1000 && radius == limitless) continue;
      CAPTURE(radius);
      CHECK_FOUND(index.within(queries, radius), up_to(all, radius));
    }
    if (among_points) check_among_points(index, among);
  }
  return tried;
}

/// `alter(metric, rows, cup)` changes ordinary points, or returns false if it does not apply.
template <class T, class Alter>
void check_each_metric(const Alter& alter, Eigen::Index count = 160) {
  dice_cup cup(5);
  for (const auto& metric : subjects<T>()) {
    for (const Eigen::Index length : {3, 37}) {
      matrix<T> rows = ordinary<T>(metric, count, length, cup);
      if (alter(metric, rows, cup)) check_strategies(metric, rows, count < 1000);
    }
  }
}

template <class Matrix, class Change>
void change_some_rows(Matrix& rows, dice_cup& cup, double share, const Change& change) {
  for (Eigen::Index i = 0; i < rows.rows(); ++i) {
    if (cup.chance(share)) change(rows.row(i));
  }
}

TEST_CASE("a metric has the strategies that its declarations allow") {
  const std::map<std::string, std::set<fn::search_strategy>> expected{
      {"euclidean", {automatic, loop, scan, kd_tree, quantised, metric_tree}},
      {"haversine", {automatic, loop, scan, kd_tree, quantised, metric_tree}},
      {"cosine", {automatic, loop, scan, kd_tree, quantised}},
      {"canberra", {automatic, loop, scan, metric_tree}},
      {"kl_divergence", {automatic, loop, scan}},
      {"dice", {automatic, loop, scan}},
      {"hamming of bits", {automatic, loop, scan, pigeonholes}}};
  dice_cup cup(1);
  for (const auto& [name, strategies] : expected) {
    const auto& metric = subject_named<double>(name);
    CHECK(check_strategies(metric, ordinary<double>(metric, 30, 9, cup)) == strategies);
  }
}

TEMPLATE_TEST_CASE("search breaks ties by index", "", float, double) {
  check_each_metric<TestType>([](const facts&, auto& rows, dice_cup&) {
    rows = rows.array().round();
    return rows.cols() < 10;
  });
}

TEMPLATE_TEST_CASE("search among ordinary points", "", float, double) {
  check_each_metric<TestType>([](const facts&, auto& rows, dice_cup&) { return rows.cols() > 10; },
                              145);
}

TEMPLATE_TEST_CASE("search across many stretches of panels", "[slow]", float, double) {
  check_each_metric<TestType>([](const facts&, auto&, dice_cup&) { return true; }, 4500);
}

TEMPLATE_TEST_CASE("search among duplicates and near duplicates", "[slow]", float, double) {
  check_each_metric<TestType>([](const facts& metric, auto& rows, dice_cup& cup) {
    change_some_rows(rows, cup, 0.9, [&](auto row) { row = rows.row(cup.below(3)).eval(); });
    if (metric.takes == domain::flags) return true;
    change_some_rows(rows, cup, 0.5, [&](auto row) {
      row(cup.below(2)) *=
          1 - static_cast<TestType>(cup.below(4)) * std::numeric_limits<TestType>::epsilon();
    });
    return true;
  });
}

TEMPLATE_TEST_CASE("search among zero vectors and sparse rows", "[slow]", float, double) {
  check_each_metric<TestType>([](const facts&, auto& rows, dice_cup& cup) {
    rows = rows.unaryExpr([&](TestType x) { return cup.chance(0.6) ? 0 : x; });
    change_some_rows(rows, cup, 0.15, [](auto row) { row.setZero(); });
    return true;
  });
}

TEMPLATE_TEST_CASE("search far from the origin", "[slow]", float, double) {
  for (const double offset : {1e2, 1e5, 1e13}) {
    check_each_metric<TestType>(
        [&](const facts& metric, auto& rows, dice_cup&) {
          rows.array() += static_cast<TestType>(offset);
          return metric.takes_any_size();
        },
        60);
  }
}

TEMPLATE_TEST_CASE("search under heavy tails", "[slow]", float, double) {
  check_each_metric<TestType>([](const facts& metric, auto& rows, dice_cup& cup) {
    rows = rows.unaryExpr(
        [&](TestType x) { return x / static_cast<TestType>(std::pow(cup.between(1e-3, 1), 3)); });
    return metric.takes_any_size();
  });
}

TEMPLATE_TEST_CASE("search at every magnitude", "[slow][extreme]", float, double) {
  constexpr int range = std::numeric_limits<TestType>::max_exponent;
  for (const int exponent :
       {-range - 12, -range / 2, -range * 7 / 16, range * 7 / 16, range / 2, range - 2}) {
    for (const double share : {0.3, 1.0}) {
      CAPTURE(exponent, share);
      check_each_metric<TestType>(
          [&](const facts& metric, auto& rows, dice_cup& cup) {
            change_some_rows(rows, cup, share,
                             [&](auto row) { row *= std::ldexp(TestType{1}, exponent); });
            return metric.takes_any_size() && (exponent > -range || rows.cols() < 10);
          },
          45);
    }
  }
}

TEMPLATE_TEST_CASE("search never finds a pair at NaN, and does find one at infinity",
                   "[slow][extreme]", float, double) {
  using limits = std::numeric_limits<TestType>;
  check_each_metric<TestType>([](const facts& metric, auto& rows, dice_cup& cup) {
    change_some_rows(rows, cup, 0.2, [&](auto row) { row(cup.below(2)) = limits::quiet_NaN(); });
    change_some_rows(rows, cup, 0.2, [&](auto row) { row(1) = limits::infinity(); });
    return metric.takes != domain::flags;
  });
}

TEST_CASE("search at the poles and across the antimeridian") {
  dice_cup cup(2);
  for (const double spread : {3.0, 1e-5, 1e-12}) {
    table places(200, 2);
    for (Eigen::Index i = 0; i < places.rows(); ++i) {
      const double side = cup.chance(0.5) ? 1 : -1;
      const double off = cup.below(8) * spread;
      if (i % 2 == 0) {
        places.row(i) << side * (90 - off), 45.0 * cup.below(24);
      } else {
        places.row(i) << cup.below(3) * spread, side * (180 - off);
      }
    }
    check_strategies(subject_named<double>("haversine"), places);
    check_strategies(subject_named<double>("equirectangular"), places);
  }
}

/// Tight groups within wide clusters: the clusters become cells, and within a cell the bytes cannot
/// tell a group's points apart. A single cluster leaves one cell.
TEST_CASE("search among cells, and where bytes have to hand over to the scan", "[slow][extreme]") {
  dice_cup cup(3);
  for (const char* name : {"euclidean", "cosine", "mahalanobis"}) {
    for (const auto& [clusters, groups, noise] :
         {std::tuple{5, 1, 0.3F}, {4, 12, 1e-4F}, {1, 12, 1e-4F}}) {
      CAPTURE(name, clusters, groups);
      const auto& metric = subject_named<float>(name);
      const matrix<float> far_apart = ordinary<float>(metric, clusters, 20, cup) * 30;
      const matrix<float> nearby = ordinary<float>(metric, groups, 20, cup);
      matrix<float> rows = ordinary<float>(metric, 6300, 20, cup) * noise;
      for (auto row : rows.rowwise()) {
        row += far_apart.row(cup.below(clusters)) + nearby.row(cup.below(groups));
      }
      rows(5, 0) = rows(6290, 0) = std::numeric_limits<float>::quiet_NaN();
      rows(6, 0) = rows(6291, 0) = 1e20F;
      rows.row(6292) = (rows.row(0) + rows.row(1) + rows.row(2)) / 3;

      const auto points = fn::rows(rows.topRows(6200));
      const auto queries = fn::rows(rows.bottomRows(100));
      const found_lists all = ranked_by(queries, points, metric.pair);
      const searcher<float> index = metric.index(points, automatic);
      for (const std::size_t k : {5U, 2000U}) {
        CHECK_FOUND(index.nearest(queries, k), first_of(all, k));
      }
      const double radius = radius_at_rank(all, 4);
      CHECK_FOUND(index.within(queries, radius), up_to(all, radius));
      if (metric.name != "euclidean") continue;
      const searcher<float> scanned = metric.index(points, scan);
      CHECK((sorted(index.pairs(radius)) == sorted(scanned.pairs(radius))));
      CHECK((index.labels(radius, 5) == scanned.labels(radius, 5)));
    }
  }
}

TEST_CASE("search's worked examples hold for every strategy", "[extreme]") {
  const auto& metric = subject_named<double>("euclidean");
  using list = std::vector<std::ptrdiff_t>;
  const table origin = table::Zero(1, 3);
  const auto zero = [&](Eigen::Index length) {
    return fn::rows(origin.data(), 1, static_cast<std::size_t>(length));
  };

  for (const auto strategy : {automatic, loop, scan, kd_tree, quantised, metric_tree}) {
    CAPTURE(strategy);
    const auto index_of = [&](const table& points) {
      return metric.index(fn::rows(points), strategy);
    };
    CHECK(indices_of(index_of(table{{5}, {std::nan("")}, {1}, {3}}).nearest(zero(1), 2)[0]) ==
          list{2, 3});
    CHECK(indices_of(index_of(table{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}).nearest(zero(2), 2)[0]) ==
          list{0, 1});
    CHECK(indices_of(index_of(table{{7}, {7}, {9}}).others(1)[1]) == list{0});

    const auto corners = index_of(table{{0, 0, 0}, {1, 1, 1}});
    CHECK(indices_of(corners.within(zero(3), corners.nearest(zero(3), 2)[0][1].distance)[0]) ==
          list{0, 1});

    CHECK(index_of(table{{0}, {1}, {2}, {3}, {6}, {9}, {10}, {11}, {12}}).labels(3, 4) ==
          std::vector{0, 0, 0, 0, 0, 1, 1, 1, 1});

    const auto empty = index_of(table(0, 3));
    CHECK(empty.nearest(zero(3), 5) == found_lists(1));
    CHECK(empty.within(zero(3), 5) == found_lists(1));
    CHECK(empty.others(5).empty());
    CHECK(empty.pairs(5).empty());
    CHECK(empty.labels(5, 1).empty());
    CHECK(indices_of(index_of(table(3, 0)).nearest(zero(0), 2)[0]) == list{0, 1});
  }
}

}  // namespace
}  // namespace test
