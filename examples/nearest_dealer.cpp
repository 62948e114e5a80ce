// Sends each sales lead to the nearest dealer that has the car in stock. The data is made up.

#include <cstdio>
#include <farness/metrics/haversine.hpp>
#include <farness/search.hpp>
#include <print>
#include <ranges>
#include <vector>

namespace fn = farness;

struct dealer {
  const char* name;
  fn::lat_lon place;
  bool in_stock;
};

int main() try {
  const std::vector<dealer> dealers{{"Majestic", {12.9781, 77.5697}, true},
                                    {"Whitefield", {12.9698, 77.7500}, false},
                                    {"KR Puram", {13.0007, 77.6763}, true},
                                    {"Yelahanka", {13.1007, 77.5963}, true}};
  const std::vector<fn::lat_lon> leads{{13.1986, 77.7066}, {12.9591, 77.7410}, {12.9507, 77.5848}};

  const fn::search_index index(dealers | std::views::transform(&dealer::place), fn::haversine{});
  const auto has_stock = [&](std::size_t i) { return dealers[i].in_stock; };
  for (const fn::lat_lon lead : leads) {
    for (const auto [i, km] : index.nearest(lead, 1, has_stock)) {
      std::println("({:.4f}, {:.4f}) goes to {}, {:.1f} km away", lead.lat, lead.lon,
                   dealers[i].name, km);
    }
  }
} catch (const std::exception& error) {
  std::println(stderr, "{}", error.what());
  return 1;
}
