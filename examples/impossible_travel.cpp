// Flags a card that is used in two places sooner than anyone could travel between them.
// The payments are made up.

#include <cstdio>
#include <farness/metrics/haversine.hpp>
#include <print>
#include <vector>

namespace fn = farness;

struct payment {
  const char* city;
  fn::lat_lon place;
  double hour;
};

int main() try {
  constexpr double airliner_km_per_hour = 1000;
  const std::vector<payment> payments{{"Bengaluru", {12.9755, 77.6067}, 8.0},
                                      {"Mumbai", {19.0760, 72.8777}, 13.5},
                                      {"London", {51.5074, -0.1278}, 15.0},
                                      {"Paris", {48.8566, 2.3522}, 20.0}};

  for (std::size_t i = 1; i < payments.size(); ++i) {
    const payment& before = payments[i - 1];
    const payment& now = payments[i];
    const double km = fn::haversine{}(before.place, now.place);
    const double hours = now.hour - before.hour;
    std::println("{} to {}: {:.0f} km in {:.1f} h, {}", before.city, now.city, km, hours,
                 km > airliner_km_per_hour * hours ? "impossible" : "fine");
  }
} catch (const std::exception& error) {
  std::println(stderr, "{}", error.what());
  return 1;
}
