// farness behind C functions, for searches.py. An index lasts until the next of the same metric.

#include <algorithm>
#include <cstddef>
#include <farness/dbscan.hpp>
#include <farness/metrics/cosine.hpp>
#include <farness/metrics/euclidean.hpp>
#include <farness/metrics/haversine.hpp>
#include <farness/metrics/jaccard.hpp>
#include <farness/search.hpp>
#include <optional>
#include <ranges>
#include <span>
#include <sstream>
#include <string>
#include <vector>

namespace {

namespace fn = farness;
using std::size_t;

template <class Metric>
std::optional<fn::search_index<std::span<const float>, Metric>> kept_index;

template <class T>
void write_distances(const fn::neighbour_lists<T>& found, T* out) {
  for (const auto& list : found) {
    for (const auto [index, distance] : list) *out++ = distance;
  }
}

template <class Metric>
void nearest(const float* q, size_t m, size_t d, size_t k, float* out) {
  if (kept_index<Metric>) {
    write_distances(kept_index<Metric>->nearest_each(fn::rows(q, m, d), k), out);
  }
}

auto places(const double* degrees, size_t n) {
  return fn::rows(degrees, n, 2) | std::views::transform(fn::as_lat_lon);
}

}  // namespace

extern "C" {

void euclidean_index(const float* x, size_t n, size_t d) {
  kept_index<fn::euclidean>.emplace(fn::rows(x, n, d), fn::euclidean{});
}

void cosine_index(const float* x, size_t n, size_t d) {
  kept_index<fn::cosine>.emplace(fn::rows(x, n, d), fn::cosine{});
}

void euclidean_nearest(const float* q, size_t m, size_t d, size_t k, float* out) {
  nearest<fn::euclidean>(q, m, d, k, out);
}

void cosine_nearest(const float* q, size_t m, size_t d, size_t k, float* out) {
  nearest<fn::cosine>(q, m, d, k, out);
}

void nearest_places(const double* x, size_t n, const double* q, size_t m, size_t k, double* km) {
  write_distances(fn::search_index(places(x, n), fn::haversine{}).nearest_each(places(q, m), k),
                  km);
}

/// `text` has a basket on each line, with commas between its items.
void nearest_baskets(const char* text, size_t size, size_t k, double* out) {
  std::vector<std::vector<std::string>> baskets;
  std::istringstream lines(std::string(text, size));
  for (std::string line; std::getline(lines, line);) {
    baskets.emplace_back();
    for (const auto item : std::views::split(line, ',')) {
      baskets.back().emplace_back(item.begin(), item.end());
    }
  }
  write_distances(fn::search_index(baskets, fn::jaccard{}).nearest_others(k), out);
}

void dbscan_places(const double* x, size_t n, double km, size_t min_samples, int* labels) {
  std::ranges::copy(fn::dbscan(places(x, n), fn::haversine{}, {km, min_samples}).labels, labels);
}
}
