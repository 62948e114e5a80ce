// Built with -fno-exceptions. With an argument it passes a bad point, and must abort.

#include <farness/farness.hpp>
#include <vector>

int main(int argc, char** /*argv*/) {
  std::vector<farness::lat_lon> places(300);
  places[17].lat = argc > 1 ? 91.2 : 90;
  const auto km = farness::pairwise(places, farness::haversine{}, {.threads = 2});
  return km(0, 17) > 10007.5 && km(0, 17) < 10007.6 ? 0 : 1;
}
