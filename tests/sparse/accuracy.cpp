// Pairs and matrices of sparse points, against the dense twins in long double.

#include <algorithm>
#include <cmath>
#include <limits>
#include <support/catch.hpp>
#include <type_traits>

#include "subjects.hpp"

namespace test::sparse {
namespace {

template <class T>
twin::real allowed_error(promise error, twin::real value, const twin::point& a,
                         const twin::point& b) {
  const twin::real t = std::is_same_v<T, float> ? 1e-5L : 1e-12L;
  switch (error) {
    case promise::relative:
      return t * value;
    case promise::by_root:
      return t * std::max(value, std::sqrt(value)) + t * t;
    case promise::to_a_tenth:
      return t * std::max(value, 0.1L);
    case promise::by_products:
      return t * twin::size_of_products(a, b);
    case promise::exact:
      break;
  }
  return 0;
}

template <class T>
bool keeps_promise(const subject<T>& metric, double found, twin::real truth, const twin::point& a,
                   const twin::point& b) {
  using limits = std::numeric_limits<T>;
  if (std::isnan(truth)) return std::isnan(found);
  if (std::isinf(truth)) return found == truth;
  // Nothing is promised of a result that is not a normal number.
  if (truth != 0 && (std::abs(truth) < limits::min() || std::abs(truth) > limits::max())) {
    return true;
  }
  if (a == b && metric.error != promise::by_products) return found == 0;
  return std::abs(found - truth) <= allowed_error<T>(metric.error, std::abs(truth), a, b);
}

bool same(double x, double y) { return x == y || (std::isnan(x) && std::isnan(y)); }

/// Folds are spread over a million columns. A set metric may count the columns that neither has.
template <class T>
std::size_t spacing_for(const subject<T>& metric, const dense_points& points) {
  return metric.takes == domain::flags ? 1 : 1'000'000 / points[0].size() + 1;
}

template <class T>
void check_against_twin(const subject<T>& metric, const dense_points& points) {
  const csr<T> x(points, spacing_for(metric, points));
  const std::size_t count = points.size();
  const std::vector<double> matrix = metric.matrix(x.rows(), x.rows());
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = 0; j < count; ++j) {
      const twin::point& a = x.rounded[i];
      const twin::point& b = x.rounded[j];
      const twin::real truth = metric.formula(a, b);
      const double entry = matrix[i * count + j];
      const double pair = metric.pair(x.rows()[i], x.rows()[j]);
      const bool mirrored = !metric.symmetric || same(entry, matrix[j * count + i]);
      if (!keeps_promise(metric, entry, truth, a, b) || !keeps_promise(metric, pair, truth, a, b) ||
          !mirrored) {
        FAIL_CHECK(metric.name << " of " << i << " and " << j << " is " << truth
                               << "; the matrix is off by " << entry - truth << ", the pair by "
                               << pair - truth << (mirrored ? "" : "; it is not symmetric"));
        return;
      }
    }
  }
  SUCCEED();
}

}  // namespace

TEMPLATE_TEST_CASE("sparse rows match their twins, however close or empty", "", float, double) {
  for (const auto& metric : subjects<TestType>()) {
    check_against_twin(metric, with_close_copies(metric.takes, 1));
  }
}

TEMPLATE_TEST_CASE("sparse rows that share little match their twins", "", float, double) {
  for (const auto& metric : subjects<TestType>()) {
    check_against_twin(metric, text_like(40, 100, 0.5, metric.takes, 2));
  }
}

TEMPLATE_TEST_CASE("long sparse rows match their twins", "[slow]", float, double) {
  for (const auto& metric : subjects<TestType>()) {
    dense_points points;
    for (const double common : {3.0, 100.0, 600.0, 1e4}) {
      for (const twin::point& point : text_like(2, 6000, common, metric.takes, 3)) {
        points.push_back(point);
      }
    }
    check_against_twin(metric, points);
  }
}

TEMPLATE_TEST_CASE("sparse rows match their twins at every magnitude", "[extreme]", float, double) {
  for (const auto& metric : subjects<TestType>()) {
    if (metric.takes != domain::flags) {
      check_against_twin(metric, of_all_magnitudes<TestType>(metric.takes));
    }
  }
}

TEMPLATE_TEST_CASE("NaN and infinity spoil only their own sparse pairs", "[extreme]", float,
                   double) {
  for (const auto& metric : subjects<TestType>()) {
    if (metric.takes == domain::flags) continue;
    CAPTURE(metric.name);
    dense_points points = text_like(20, 100, 2, metric.takes, 4);
    const csr<TestType> clean(points);
    points[0][0] = points[1][50] = std::numeric_limits<twin::real>::quiet_NaN();
    points[2][0] = points[3][50] = std::numeric_limits<twin::real>::infinity();
    const csr<TestType> x(points);
    const std::vector<double> before = metric.matrix(clean.rows(), clean.rows());
    const std::vector<double> after = metric.matrix(x.rows(), x.rows());
    std::size_t wrong = 0;
    for (std::size_t n = 0; n < after.size(); ++n) {
      const std::size_t lower = std::min(n / 20, n % 20);
      const double pair = metric.pair(x.rows()[n / 20], x.rows()[n % 20]);
      if (lower < 2) {
        wrong += std::isnan(after[n]) && std::isnan(pair) ? 0 : 1;
      } else if (lower < 4) {
        wrong += std::isfinite(after[n]) || std::isfinite(pair) ? 1 : 0;
      } else {
        wrong += same(after[n], before[n]) ? 0 : 1;
      }
    }
    CHECK(wrong == 0);
  }
}

TEMPLATE_TEST_CASE("stored zeros change no bit", "", float, double) {
  for (const auto& metric : subjects<TestType>()) {
    CAPTURE(metric.name);
    const dense_points points = with_close_copies(metric.takes, 5);
    const csr<TestType> x(points);
    const csr<TestType> padded(points, 1, true);
    REQUIRE(padded.values.size() > 2 * x.values.size());
    CHECK(std::ranges::equal(metric.matrix(padded.rows(), x.rows()),
                             metric.matrix(x.rows(), x.rows()), same));
    std::size_t changed = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
      const double plain = metric.pair(x.rows()[i - 1], x.rows()[i]);
      changed += same(metric.pair(padded.rows()[i - 1], padded.rows()[i]), plain) ? 0 : 1;
    }
    CHECK(changed == 0);
  }
}

TEMPLATE_TEST_CASE("a sparse matrix entry does not depend on the other points", "", float, double) {
  for (const auto& metric : subjects<TestType>()) {
    CAPTURE(metric.name);
    // More than a block of points, among which the common columns are others than among two.
    const dense_points many = text_like(8300, 60, 2, metric.takes, 6);
    const csr<TestType> x(text_like(3, 60, 8, metric.takes, 7));
    const std::vector<double> whole = metric.matrix(x.rows(), csr<TestType>(many).rows());
    std::size_t changed = 0;
    for (std::size_t j = 0; j + 1 < many.size(); j += 103) {
      const csr<TestType> two({many[j], many[j + 1]});
      const std::vector<double> part = metric.matrix(x.rows(), two.rows());
      for (std::size_t n = 0; n < part.size(); ++n) {
        changed += same(part[n], whole[n / 2 * many.size() + j + n % 2]) ? 0 : 1;
      }
    }
    CHECK(changed == 0);

    const csr<TestType> one({many[1]});
    CHECK(same(metric.matrix(x.rows(), one.rows())[2], metric.pair(x.rows()[2], one.rows()[0])));
  }
}

}  // namespace test::sparse
