// Finds the customer whose basket is most like each other's, and suggests what else that one
// bought. The baskets are made up.

#include <cstdio>
#include <farness/metrics/jaccard.hpp>
#include <farness/search.hpp>
#include <print>
#include <set>
#include <string>
#include <vector>

namespace fn = farness;

int main() try {
  const std::vector<std::set<std::string>> baskets{{"bread", "butter", "jam"},
                                                   {"rice", "lentils", "onions", "ginger"},
                                                   {"bread", "butter", "jam", "tea"},
                                                   {"rice", "lentils", "yoghurt"}};

  const auto lookalikes = fn::search_index(baskets, fn::jaccard{}).nearest_others(1);
  for (std::size_t customer = 0; customer < baskets.size(); ++customer) {
    const auto [other, distance] = lookalikes[customer].front();
    std::print("customer {} is {:.0f}% like customer {}", customer, 100 * (1 - distance), other);
    for (const std::string& item : baskets[other]) {
      if (!baskets[customer].contains(item)) std::print(", may want {}", item);
    }
    std::println();
  }
} catch (const std::exception& error) {
  std::println(stderr, "{}", error.what());
  return 1;
}
