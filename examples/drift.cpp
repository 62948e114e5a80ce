// Watches a histogram of response times drift away from its baseline. The counts are made up.

#include <array>
#include <cstdio>
#include <farness/metrics/jensen_shannon.hpp>
#include <farness/metrics/total_variation.hpp>
#include <print>

namespace fn = farness;

int main() try {
  using histogram = std::array<double, 5>;  // under 50, 100, 200 and 500 ms, and slower
  const histogram baseline{5000, 3000, 1500, 500, 0};
  const std::array<histogram, 3> weeks{
      {{510, 295, 148, 47, 0}, {470, 310, 160, 58, 2}, {300, 280, 240, 130, 50}}};

  // Counts need no normalising, and unlike KL these two stay finite when a bin is empty.
  for (int number = 1; const histogram& week : weeks) {
    const double drift = fn::jensen_shannon{}(baseline, week);
    std::println("week {}: drift {:.3f}, {:.1f}% of requests moved{}", number++, drift,
                 100 * fn::total_variation{}(baseline, week), drift > 0.1 ? ": alert" : "");
  }
} catch (const std::exception& error) {
  std::println(stderr, "{}", error.what());
  return 1;
}
