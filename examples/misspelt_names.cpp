// Matches place names as people typed them to the proper ones.

#include <cstdio>
#include <farness/metrics/dice.hpp>
#include <farness/metrics/levenshtein.hpp>
#include <farness/ngrams.hpp>
#include <farness/search.hpp>
#include <print>
#include <string>
#include <vector>

namespace fn = farness;

int main() try {
  const std::vector<std::string> names{"Koramangala", "Indiranagar", "Malleshwaram", "Jayanagar"};
  const fn::search_index index(names, fn::levenshtein{});

  constexpr double most_edits = 2;
  for (const std::string typed : {"Kormangala", "Indranagr", "Hebbal"}) {
    const auto matches = index.within(typed, most_edits);
    if (matches.empty()) std::println("{} is unknown", typed);
    for (const auto [i, edits] : matches) {
      const double shared_pairs = fn::dice{}.similarity(fn::ngrams(typed), fn::ngrams(names[i]));
      std::println("{} is {}: edits {}, letter pairs {:.0f}% alike", typed, names[i], edits,
                   100 * shared_pairs);
    }
  }
} catch (const std::exception& error) {
  std::println(stderr, "{}", error.what());
  return 1;
}
