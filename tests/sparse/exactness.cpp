// Searches among sparse points, against a loop over the metric.

#include <algorithm>
#include <cmath>
#include <limits>
#include <support/catch.hpp>

#include "subjects.hpp"

namespace test::sparse {
namespace {

template <class T>
void check_against_loop(const subject<T>& metric, const dense_points& points,
                        const dense_points& queries, std::size_t spacing = 5000) {
  if (!metric.search) return;
  const csr<T> x(points, spacing);
  const csr<T> q(queries, spacing, true);
  const found_lists all = ranked(queries.size(), points.size(), [&](std::size_t n, std::size_t i) {
    return metric.pair(q.rows()[n], x.rows()[i]);
  });
  // Each radius is a distance itself, where a bound has no room to spare.
  const found_list& longest = *std::ranges::max_element(all, {}, &found_list::size);
  for (const std::size_t k : {1U, 10U, 35U}) {
    CAPTURE(metric.name, k);
    const double radius = longest.at(std::min(k, longest.size() - 1)).distance;
    found_lists expected = first_of(all, k);
    for (const found_list& list : up_to(all, radius)) expected.push_back(list);
    CHECK_FOUND(metric.search(x.rows(), q.rows(), k, radius), expected);
  }
}

}  // namespace

TEMPLATE_TEST_CASE("a sparse search equals a loop on text-like rows", "", float, double) {
  for (const auto& metric : subjects<TestType>()) {
    check_against_loop(metric, text_like(2300, 200, 3, metric.takes, 1),
                       text_like(12, 200, 2, metric.takes, 2));
  }
}

TEMPLATE_TEST_CASE("a sparse search equals a loop where most rows share nothing, and tie", "",
                   float, double) {
  for (const auto& metric : subjects<TestType>()) {
    check_against_loop(metric, text_like(1300, 300, 0.2, metric.takes, 3),
                       text_like(70, 300, 0.3, metric.takes, 4));
  }
}

TEMPLATE_TEST_CASE("a sparse search equals a loop among close and empty rows", "", float, double) {
  for (const auto& metric : subjects<TestType>()) {
    const dense_points points = with_close_copies(metric.takes, 5);
    check_against_loop(metric, points, points);
  }
}

TEMPLATE_TEST_CASE("a sparse search equals a loop at every magnitude, and beside NaN", "[extreme]",
                   float, double) {
  for (const auto& metric : subjects<TestType>()) {
    if (metric.takes == domain::flags) continue;
    dense_points points = of_all_magnitudes<TestType>(metric.takes);
    points[15][0] = std::numeric_limits<twin::real>::quiet_NaN();
    points[16][9] = std::numeric_limits<twin::real>::infinity();
    check_against_loop(metric, points, points);
  }
}

}  // namespace test::sparse
