// Measures the distances between places in Bengaluru, times a large matrix, and then searches and
// clusters the places.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <exception>
#include <farness/farness.hpp>
#include <fstream>
#include <numbers>
#include <print>
#include <random>
#include <ranges>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace fn = farness;

namespace {

struct landmark {
  std::string name;
  fn::lat_lon place;
};

using kilometres = fn::distance_matrix<double>;
using place_index = fn::search_index<fn::lat_lon, fn::haversine>;

/// Reads the demo's own table: a header, then a name, latitude and longitude on each line.
std::vector<landmark> read_landmarks(const std::string& path) {
  std::ifstream file(path);
  std::string header;
  std::getline(file, header);
  std::vector<landmark> landmarks;
  landmark next{};
  char comma{};
  while (std::getline(file >> std::ws, next.name, ',')) {
    if (!(file >> next.place.lat >> comma >> next.place.lon)) {
      throw std::runtime_error(path + ": no latitude and longitude after " + next.name);
    }
    landmarks.push_back(next);
  }
  if (landmarks.empty()) throw std::runtime_error("cannot read any places from " + path);
  return landmarks;
}

void print_corner(const std::vector<landmark>& landmarks, const kilometres& km) {
  const Eigen::Index size = std::min<Eigen::Index>(5, km.rows());
  std::println("\nA corner of the {} x {} Haversine matrix, in km:", km.rows(), km.cols());
  for (Eigen::Index i = 0; i < size; ++i) {
    std::print("  {:34}", landmarks.begin()[i].name);
    for (Eigen::Index j = 0; j < size; ++j) std::print("{:7.2f}", km(i, j));
    std::println();
  }
}

void print_nearest_others(const std::vector<landmark>& landmarks, const place_index& index) {
  std::println("\nEach place's nearest other:");
  const auto nearest = index.nearest_others(1);
  for (std::size_t i = 0; i < landmarks.size(); ++i) {
    for (const auto [j, km] : nearest[i]) {
      std::println("  {:34}{:7.2f} km  {}", landmarks[i].name, km, landmarks[j].name);
    }
  }
}

double textbook_haversine(fn::lat_lon a, fn::lat_lon b) {
  constexpr double radian = std::numbers::pi / 180;
  const double north = std::sin((a.lat - b.lat) * radian / 2);
  const double east = std::sin((a.lon - b.lon) * radian / 2);
  const double shrink = std::cos(a.lat * radian) * std::cos(b.lat * radian);
  return 2 * 6371 * std::asin(std::sqrt(north * north + shrink * east * east));
}

double milliseconds(const auto& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

void time_large_matrix() {
  constexpr Eigen::Index count = 3000;
  std::mt19937 random(1);
  std::uniform_real_distribution<double> offset(-0.25, 0.25);
  const auto random_places = [&] {
    std::vector<fn::lat_lon> places(count);
    for (fn::lat_lon& place : places) place = {12.97 + offset(random), 77.59 + offset(random)};
    return places;
  };
  const auto homes = random_places();
  const auto shops = random_places();

  kilometres ours = kilometres::Constant(count, count, -1);
  kilometres plain = ours;
  const double ours_ms =
      milliseconds([&] { fn::pairwise_into(ours, homes, shops, fn::haversine{}); });
  const double plain_ms = milliseconds([&] {
    double* entry = plain.data();
    for (const fn::lat_lon home : homes) {
      for (const fn::lat_lon shop : shops) *entry++ = textbook_haversine(home, shop);
    }
  });

  std::println("\n{} x {} random places in the city, on one thread:", count, count);
  std::println("  a plain loop {:8.1f} ms", plain_ms);
  std::println("  farness      {:8.1f} ms, {:.1f} times as fast; they differ by at most {:.0e} km",
               ours_ms, plain_ms / ours_ms, (ours - plain).cwiseAbs().maxCoeff());
}

void print_around_airport(const std::vector<landmark>& landmarks, const place_index& index) {
  const landmark& airport = landmarks.front();
  std::println("\nWithin 20 km of {}:", airport.name);
  for (const auto [i, km] : index.within(airport.place, 20, [](std::size_t j) { return j != 0; })) {
    std::println("  {:34}{:7.2f} km", landmarks[i].name, km);
  }
}

void print_zones(const std::vector<landmark>& landmarks, const place_index& index) {
  const fn::clustering zones = fn::dbscan(index, {.eps = 3, .min_samples = 3});
  std::println("\nDBSCAN finds {} zones, from places with two others within 3 km:",
               zones.cluster_count);
  for (int zone = 0; std::cmp_less(zone, zones.cluster_count); ++zone) {
    std::println("  zone {}", zone);
    for (std::size_t i = 0; i < landmarks.size(); ++i) {
      if (zones.labels[i] == zone) std::println("    {}", landmarks[i].name);
    }
  }
  std::println("  and {} places in no zone", std::ranges::count(zones.labels, -1));
}

}  // namespace

int main() try {
  std::println("Instruction set: {}", fn::active_isa());
  const std::vector<landmark> landmarks = read_landmarks(PLACES_FILE);
  const auto places = landmarks | std::views::transform(&landmark::place);
  const place_index index(places, fn::haversine{});
  print_corner(landmarks, fn::pairwise(places, fn::haversine{}));
  print_nearest_others(landmarks, index);
  time_large_matrix();
  print_around_airport(landmarks, index);
  print_zones(landmarks, index);
} catch (const std::exception& error) {
  std::println(stderr, "demo: {}", error.what());
  return 1;
}
