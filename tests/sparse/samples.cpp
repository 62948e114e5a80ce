#include "samples.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

namespace test::sparse {

dense_points text_like(std::size_t count, std::size_t dimension, double common, domain kind,
                       unsigned seed) {
  std::mt19937 engine(seed);
  const auto uniform = [&] { return std::ldexp(static_cast<twin::real>(engine()) + 1, -32); };
  dense_points points(count, twin::point(dimension));
  for (twin::point& point : points) {
    for (std::size_t k = 0; k < dimension; ++k) {
      if (uniform() * static_cast<twin::real>(k + 1) > common) continue;
      const twin::real amount = kind == domain::flags ? 1 : 10 * uniform() / 3;
      // Common and rare columns take turns.
      point[k * 7919 % dimension] = kind == domain::numbers && engine() % 4 == 0 ? -amount : amount;
    }
  }
  return points;
}

dense_points with_close_copies(domain kind, unsigned seed) {
  dense_points points = text_like(24, 150, 5, kind, seed);
  const auto is_set = [](twin::real x) { return x != 0; };
  const auto copy_of = [&](std::size_t i) -> twin::point& {
    points.push_back(points[i]);
    return points.back();
  };
  copy_of(0);
  *std::ranges::find_if(copy_of(1), is_set) = 0;
  points.insert(points.end(), 2, twin::point(150));
  if (kind == domain::flags) return points;

  for (const twin::real factor : {3.0L, kind == domain::numbers ? -1 : 0.1L}) {
    for (twin::real& x : copy_of(2)) x *= factor;
  }
  for (int digits = 1; digits <= 15; ++digits) {
    twin::point& copy = copy_of(3);
    for (std::size_t k = 0; k < copy.size(); k += 2) copy[k] *= 1 + std::pow(0.1L, digits);
  }
  for (std::size_t i = 0; i < 10; ++i) {
    copy_of(i)[77] = std::pow(30.0L, 1 + (i >> 1));
  }
  return points;
}

template <class T>
dense_points of_all_magnitudes(domain kind) {
  constexpr int top = std::numeric_limits<T>::max_exponent;
  dense_points points;
  unsigned seed = 0;
  for (const int exponent : {-top - 8, -top + 12, -top / 2 - 4, -top / 5, -top / 6, 0, top / 6,
                             top / 5, top / 2 + 4, top - 9, top - 2}) {
    for (twin::point& point : text_like(3, 40, 4, kind, ++seed)) {
      for (twin::real& x : point) x = std::ldexp(x, exponent);
      points.push_back(point);
    }
  }
  for (twin::point& point : text_like(6, 40, 4, kind, ++seed)) {
    for (std::size_t k = 0; k < point.size(); ++k) {
      point[k] = std::ldexp(point[k], (static_cast<int>(k % 3) - 1) * (top - 12));
    }
    points.push_back(point);
  }
  return points;
}

template dense_points of_all_magnitudes<float>(domain kind);
template dense_points of_all_magnitudes<double>(domain kind);

}  // namespace test::sparse
