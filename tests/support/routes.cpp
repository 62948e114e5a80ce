#include "routes.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <iomanip>
#include <limits>
#include <map>
#include <sstream>

#include "catch.hpp"
#include "samples.hpp"

namespace test {
namespace {

using twin::real;

std::map<std::string, std::array<real, 2>>& worst_shares() {
  static std::map<std::string, std::array<real, 2>> by_metric;
  return by_metric;
}

/// The error as a share of what is allowed.
real error_share(real allowed, bool gives_float, double found, real truth) {
  constexpr real wrong = 1e9;
  if (std::isnan(truth)) return std::isnan(found) ? 0 : wrong;
  if (std::isinf(truth)) return found == truth ? 0 : wrong;
  const real largest =
      gives_float ? std::numeric_limits<float>::max() : std::numeric_limits<double>::max();
  const real least =
      gives_float ? std::numeric_limits<float>::min() : std::numeric_limits<double>::min();
  if (truth + allowed > largest && found > largest) return 0;
  if (truth - allowed < -largest && found < -largest) return 0;
  if (std::isnan(found)) return wrong;
  // Nothing is promised of a subnormal result but that it is about that small.
  if (truth != 0 && std::abs(truth) < least && std::abs(found) < 2 * least) return 0;
  if (found == truth) return 0;
  return allowed == 0 ? wrong : std::abs(found - truth) / allowed;
}

template <class T>
twin::point wide_row(const matrix<T>& points, Eigen::Index i) {
  return {points.row(i).begin(), points.row(i).end()};
}

template <class T>
auto span_of(const matrix<T>& points, Eigen::Index i) {
  return fn::rows(points)[static_cast<std::size_t>(i)];
}

template <class T>
auto one_row(const matrix<T>& points, Eigen::Index i) {
  return fn::rows(points.middleRows(i, 1));
}

void check_accuracy(const facts& metric, bool gives_float, const char* route, const table& found,
                    const matrix<real>& truth, const matrix<real>& allowed) {
  real worst = -1;
  Eigen::Index at = 0;
  for (Eigen::Index k = 0; k < truth.size(); ++k) {
    const real share = error_share(allowed(k), gives_float, found(k), truth(k));
    if (share > worst) {
      worst = share;
      at = k;
    }
  }
  real& record = worst_shares()[metric.name][gives_float ? 0 : 1];
  record = std::max(record, worst);
  INFO(route << ", entry (" << at / truth.cols() << ", " << at % truth.cols()
             << "): " << std::setprecision(17) << found(at) << " for " << truth(at));
  CHECK(worst <= 1);
}

/// The routes that must agree bit for bit with `pairs` or with `entries`.
template <class T>
void check_other_routes(const subject<T>& metric, const matrix<T>& x, const matrix<T>& y,
                        const table& pairs, const table& entries) {
  const Eigen::MatrixX<T> column_major_x = x;
  const Eigen::MatrixX<T> column_major_y = y;
  const auto strided_x = fn::rows(column_major_x);
  const auto strided_y = fn::rows(column_major_y);
  CHECK(identical(table::NullaryExpr(x.rows(), y.rows(),
                                     [&](auto i, auto j) {
                                       return metric.strided_pair(strided_x.begin()[i],
                                                                  strided_y.begin()[j]);
                                     }),
                  pairs));
  CHECK(identical(metric.strided(strided_x, strided_y), entries));
  CHECK(identical(metric.blocks(fn::rows(x), fn::rows(y)), entries));

  const Eigen::Index both = std::min(x.rows(), y.rows());
  CHECK(identical(metric.paired(fn::rows(x.topRows(both)), fn::rows(y.topRows(both))),
                  pairs.diagonal()));

  table square = metric.pairwise(fn::rows(y), fn::rows(y), {});
  CHECK(identical(metric.among(fn::rows(y)), square));
  if (metric.properties.symmetric) {
    CHECK(identical(square.transpose(), square));
    square.diagonal().setZero();
    CHECK(identical(metric.condensed(fn::rows(y)), square));
  }
}

}  // namespace

real allowed_error(promise accuracy, bool gives_float, real value) {
  const real t = gives_float ? 1e-5L : 1e-12L;
  switch (accuracy) {
    case promise::relative:
    case promise::of_its_size:
      return t * value;
    case promise::relative_above_a_floor:
      return t * value + t * t;
    case promise::near_zero_by_root:
      return t * std::max(value, std::sqrt(std::abs(value))) + t * t;
    case promise::at_least_one:  // and without the allowance for the condition number
      return t * std::max(value, 1.0L);
    case promise::at_least_a_tenth:
      return t * std::max(value, 0.1L);
    case promise::on_a_chart:
      return 4e-15L * 6371;
    case promise::on_earth:
      return 2e-15L * 6371;
    case promise::exact:
      break;
  }
  return 0;
}

bool identical(const table& a, const table& b) {
  return a.rows() == b.rows() && a.cols() == b.cols() &&
         (a.array() == b.array() || (a.array().isNaN() && b.array().isNaN())).all();
}

template <class A, class B>
void check_every_route(const subject<A, B>& metric, const matrix<A>& x, const matrix<B>& y) {
  if (static_cast<std::size_t>(x.cols()) > metric.longest) return;
  INFO(metric.name << " on " << x.rows() << " x " << y.rows() << " points of length " << x.cols());
  matrix<real> truth(x.rows(), y.rows());
  matrix<real> allowed(x.rows(), y.rows());
  table pairs(x.rows(), y.rows());
  for (Eigen::Index i = 0; i < x.rows(); ++i) {
    for (Eigen::Index j = 0; j < y.rows(); ++j) {
      truth(i, j) = metric.formula(wide_row(x, i), wide_row(y, j));
      allowed(i, j) =
          allowed_error(metric.accuracy, metric.gives_float,
                        metric.size ? metric.size(wide_row(x, i), wide_row(y, j)) : truth(i, j));
      pairs(i, j) = metric.pair(span_of(x, i), span_of(y, j));
    }
  }
  const table entries = metric.pairwise(fn::rows(x), fn::rows(y), {});
  check_accuracy(metric, metric.gives_float, "one pair", pairs, truth, allowed);
  check_accuracy(metric, metric.gives_float, "the matrix", entries, truth, allowed);
  if (metric.properties.never_negative) {
    CHECK_FALSE((pairs.array() < 0 || entries.array() < 0).any());
  }
  CHECK(identical(metric.pairwise(one_row(x, 1), fn::rows(y), {}), pairs.row(1)));
  CHECK(identical(metric.pairwise(fn::rows(x), one_row(y, 1), {}), pairs.col(1)));
  // A few columns take narrower tiles, and narrower registers.
  for (const Eigen::Index few : {3, 7, 19}) {
    if (few >= y.rows()) break;
    CHECK(identical(metric.pairwise(fn::rows(x), fn::rows(y.topRows(few)), {}),
                    entries.leftCols(few)));
  }
  if constexpr (std::is_same_v<A, B> && std::is_floating_point_v<A>) {
    if (metric.properties.symmetric) {
      CHECK(identical(metric.pairwise(fn::rows(y), fn::rows(x), {}).transpose(), entries));
    }
    if (metric.blocks) check_other_routes(metric, x, y, pairs, entries);
  }
}

template <class A, class B>
std::vector<double> on_every_route(const subject<A, B>& metric, const matrix<A>& a,
                                   const matrix<B>& b) {
  const auto alone = [&](Eigen::Index copies) {
    const matrix<A> x = a.replicate(copies, 1);
    const matrix<B> y = b.replicate(copies, 1);
    return metric.pairwise(fn::rows(x), fn::rows(y), {})(0, 0);
  };
  std::vector<double> found{metric.pair(span_of(a, 0), span_of(b, 0)), alone(1), alone(2)};

  constexpr Eigen::Index count = 83;
  dice_cup cup(1);
  matrix<A> x = ordinary<A>(metric, count, a.cols(), cup);
  matrix<B> y = ordinary<B>(metric, count, a.cols(), cup);
  constexpr std::array<Eigen::Index, 3> spots{0, 37, count - 1};
  for (const Eigen::Index i : spots) {
    x.row(i) = a;
    y.row(i) = b;
  }
  const auto collect = [&](const table& entries) {
    for (const Eigen::Index i : spots) {
      for (const Eigen::Index j : spots) found.push_back(entries(i, j));
    }
  };
  collect(metric.pairwise(fn::rows(x), fn::rows(y), {}));
  if constexpr (std::is_same_v<A, B> && std::is_floating_point_v<A>) {
    const searcher<A> index = metric.index(fn::rows(y), {});
    const found_lists all = index.nearest(fn::rows(a), count);
    for (const auto [j, distance] : all[0]) {
      if (j == 37) found.push_back(distance);
    }
    if (!metric.blocks) return found;
    collect(metric.blocks(fn::rows(x), fn::rows(y)));
    found.push_back(metric.paired(fn::rows(x), fn::rows(y))(37));
    x.row(70) = b;
    found.push_back(metric.among(fn::rows(x))(37, 70));
    if (metric.condensed) found.push_back(metric.condensed(fn::rows(x))(37, 70));
    const Eigen::MatrixX<A> column_major = x;
    const auto strided = fn::rows(column_major);
    found.push_back(metric.strided_pair(strided[37], strided[70]));
    found.push_back(metric.strided(strided, strided)(37, 70));
  }
  return found;
}

std::string worst_errors() {
  std::ostringstream text;
  text << "worst error / allowed    float   double\n" << std::fixed << std::setprecision(4);
  for (const auto& [name, shares] : worst_shares()) {
    text << std::left << std::setw(22) << name << std::right << std::setw(8) << shares[0]
         << std::setw(9) << shares[1] << '\n';
  }
  return text.str();
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define ROUTES_FOR(A, B)                                                                     \
  template void check_every_route(const subject<A, B>&, const matrix<A>&, const matrix<B>&); \
  template std::vector<double> on_every_route(const subject<A, B>&, const matrix<A>&,        \
                                              const matrix<B>&)
// NOLINTEND(bugprone-macro-parentheses)
ROUTES_FOR(float, float);
ROUTES_FOR(double, double);
ROUTES_FOR(float, double);
ROUTES_FOR(std::uint8_t, std::uint8_t);
ROUTES_FOR(std::int8_t, std::int8_t);
ROUTES_FOR(std::int64_t, std::int64_t);

}  // namespace test
