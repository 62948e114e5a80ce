// The tree on places, beside nanoflann's on unit vectors that it is given ready made.

#include <cmath>
#include <farness/metrics/haversine.hpp>
#include <farness/search.hpp>
#include <numbers>
#include <vector>

#include "duel.hpp"
#include "inputs.hpp"
#include "nanoflann_peer.hpp"

namespace bench {
namespace {

namespace fn = farness;

std::vector<double> unit_vectors(const std::vector<fn::lat_lon>& places) {
  std::vector<double> xyz;
  for (const auto [lat, lon] : places) {
    const double north = lat * std::numbers::pi / 180;
    const double east = lon * std::numbers::pi / 180;
    xyz.insert(xyz.end(), {std::cos(north) * std::cos(east), std::cos(north) * std::sin(east),
                           std::sin(north)});
  }
  return xyz;
}

void against_nanoflann(std::size_t count, std::size_t query_count, std::size_t k,
                       std::optional<double> target) {
  const std::string name = "search/places/" + std::to_string(count) + "/" +
                           std::to_string(query_count) + "/top" + std::to_string(k);
  add_duel(name, {"nanoflann", target}, [=](const auto& time) {
    const auto places = towns(count, 1);
    const auto queries = towns(query_count, 2);
    const auto xyz = unit_vectors(places);
    const auto query_xyz = unit_vectors(queries);
    Eigen::VectorXd squares(query_count * k);
    const auto ours = [&] {
      return fn::search_index(places, fn::haversine{}).nearest_each(queries, k);
    };
    const auto peer = [&] { nanoflann_nearest(xyz, query_xyz, k, squares.data()); };
    const auto agree = [&] {
      peer();
      Eigen::VectorXd km(squares.size());
      double* next = km.data();
      for (const auto& found : ours()) {
        for (const auto [index, distance] : found) *next++ = distance;
      }
      const Eigen::VectorXd half_arcs = (squares.array().sqrt() / 2).asin();
      return same_answer(km, 2 * fn::haversine::earth_radius_km * half_arcs);
    };
    time({[&] { ours(); }, peer, agree, count});
  });
}

const registration search_places_duels([] {
  against_nanoflann(200'000, 20'000, 5, 1.5);
  against_nanoflann(200'000, 20'000, 1, {});
  against_nanoflann(200'000, 2'000, 1000, {});
  against_nanoflann(200'000, 200'000, 10, {});
  against_nanoflann(7'001, 701, 5, {});
});

}  // namespace
}  // namespace bench
