#pragma once

#include <Eigen/Core>
#include <array>
#include <cstddef>
#include <farness/lat_lon.hpp>
#include <random>
#include <vector>

namespace bench {

template <class T>
using matrix = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// The customary three, and two that fit no register or block.
inline constexpr std::array<std::size_t, 5> dimensions{16, 67, 128, 301, 768};

/// Point counts that fit no tile. Long points get fewer, so that the slowest loops finish.
inline Eigen::Index left_count(std::size_t dimension) { return dimension <= 128 ? 1999 : 1009; }
inline Eigen::Index right_count(std::size_t dimension) { return dimension <= 128 ? 2003 : 1013; }

/// Positive points in twenty clusters, away from the origin.
template <class T>
matrix<T> clustered(Eigen::Index count, std::size_t dimension, unsigned seed) {
  constexpr Eigen::Index clusters = 20;
  const auto width = static_cast<Eigen::Index>(dimension);
  std::mt19937 random(1);
  std::uniform_real_distribution<T> uniform(0, 1);
  const matrix<T> centres =
      matrix<T>::NullaryExpr(clusters, width, [&] { return uniform(random); });
  random.seed(seed + 1);
  matrix<T> points(count, width);
  for (Eigen::Index i = 0; i < count; ++i) {
    const auto centre = centres.row(static_cast<Eigen::Index>(random() % clusters));
    for (Eigen::Index k = 0; k < width; ++k) points(i, k) = 1 + 4 * centre(k) + uniform(random);
  }
  return points;
}

/// Nine places in ten about 300 towns of varied size, and the rest anywhere in the country.
inline std::vector<farness::lat_lon> towns(std::size_t count, unsigned seed) {
  std::mt19937 random(0);
  std::uniform_real_distribution<double> uniform(0, 1);
  const auto anywhere = [&] {
    return farness::lat_lon{8 + 22 * uniform(random), 70 + 20 * uniform(random)};
  };
  std::vector<farness::lat_lon> centres(300);
  for (auto& centre : centres) centre = anywhere();
  random.seed(seed);
  std::normal_distribution<double> normal;
  std::vector<farness::lat_lon> places(count);
  for (auto& place : places) {
    const std::size_t town = random() % centres.size();
    const double size = 0.02 + 0.2 * static_cast<double>(town) / 300;
    place = {centres[town].lat + size * normal(random), centres[town].lon + size * normal(random)};
    if (uniform(random) < 0.1) place = anywhere();
  }
  return places;
}

/// Two sets of points, and room for their matrix.
template <class T>
struct vector_input {
  explicit vector_input(std::size_t dimension)
      : x(clustered<T>(left_count(dimension), dimension, 1)),
        y(clustered<T>(right_count(dimension), dimension, 2)),
        out(x.rows(), y.rows()) {}

  matrix<T> x;
  matrix<T> y;
  matrix<T> out;
};

}  // namespace bench
