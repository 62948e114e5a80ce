#include "output/projection.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <numbers>

namespace csv {
namespace {

projection map_of(const points& places) {
  projection map{{}, "longitude", "latitude", 1, true};
  std::vector<double> longitudes;
  for (std::size_t i = 0; i < places.size(); ++i) {
    map.positions.push_back({std::remainder(places[i][1], 360), places[i][0]});
    longitudes.push_back(map.positions.back().x);
  }
  // Places on both sides of the antimeridian stay together: the map is cut in their widest gap.
  std::ranges::sort(longitudes);
  double west = longitudes.front();
  double widest = std::max(longitudes.front() + 360 - longitudes.back(), 45.0);
  for (std::size_t i = 1; i < longitudes.size(); ++i) {
    if (const double gap = longitudes[i] - longitudes[i - 1]; gap > widest) {
      widest = gap;
      west = longitudes[i];
    }
  }
  for (position& place : map.positions) place.x += place.x < west ? 360 : 0;
  map.limit = {west > longitudes.front() ? HUGE_VAL : 180, 90};
  const auto [south, north] = std::ranges::minmax(map.positions, {}, &position::y);
  map.aspect = std::max(std::cos((south.y + north.y) / 2 * std::numbers::pi / 180), 0.1);
  return map;
}

/// Each column about its mean, which also stands in for a gap.
Eigen::MatrixXd centred(const dataset& input) {
  const points& all = input.data;
  Eigen::MatrixXd rows =
      Eigen::MatrixXd::Map(all.numbers.data(), static_cast<Eigen::Index>(all.width),
                           static_cast<Eigen::Index>(all.size()))
          .transpose();
  for (Eigen::Index k = 0; k < rows.cols(); ++k) {
    auto column = rows.col(k).array();
    const auto present = static_cast<double>(std::max<Eigen::Index>((!column.isNaN()).count(), 1));
    const double mean = column.isNaN().select(0, column / present).sum();
    column = column.isNaN().select(0, column - mean);
    // Gower weighs each column by its range.
    const double range = column.maxCoeff() - column.minCoeff();
    if (input.kind == input_kind::mixed && range > 0) column /= range;
  }
  return rows;
}

/// The rows' places along their direction of most variance, which is then taken out of them.
Eigen::VectorXd take_main_direction(Eigen::MatrixXd& rows) {
  constexpr int rounds = 50;
  Eigen::Index farthest = 0;
  rows.rowwise().squaredNorm().maxCoeff(&farthest);
  Eigen::VectorXd direction = rows.row(farthest).transpose().normalized();
  for (int round = 0; round < rounds; ++round) {
    direction = (rows.transpose() * (rows * direction)).normalized();
  }
  Eigen::VectorXd along = rows * direction;
  for (Eigen::Index k = 0; k < rows.cols(); ++k) rows.col(k) -= along * direction[k];
  return along;
}

}  // namespace

projection project(const dataset& input) {
  const points& all = input.data;
  if (input.kind == input_kind::places) return map_of(all);

  projection plane{std::vector<position>(all.size()), "first principal component",
                   "second principal component", 1};
  if (all.width > 2) {
    Eigen::MatrixXd rows = centred(input);
    const Eigen::VectorXd x = take_main_direction(rows);
    const Eigen::VectorXd y = take_main_direction(rows);
    for (Eigen::Index i = 0; i < x.size(); ++i) plane.positions.begin()[i] = {x[i], y[i]};
    return plane;
  }
  for (std::size_t i = 0; i < all.size(); ++i) {
    plane.positions[i] = {all[i][0], all.width == 2 ? all[i][1] : static_cast<double>(all.rows[i])};
  }
  return {plane.positions, input.columns[0].title, all.width == 2 ? input.columns[1].title : "row"};
}

}  // namespace csv
