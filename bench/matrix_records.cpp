// Sets of items and mixed records, beside the same metric called pair by pair.

#include <cmath>
#include <farness/farness.hpp>
#include <random>
#include <ranges>
#include <set>
#include <string>
#include <vector>

#include "duel.hpp"
#include "inputs.hpp"
#include "searches.hpp"

namespace bench {
namespace {

namespace fn = farness;
using basket = std::set<std::string>;

/// An item's chance falls as one over its rank.
std::vector<basket> baskets(std::size_t count, double vocabulary) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> uniform(0, 1);
  std::vector<basket> made(count);
  for (basket& each : made) {
    for (auto n = 1 + random() % 15; n > 0; --n) {
      each.insert("item " + std::to_string(std::lround(std::pow(vocabulary, uniform(random)))));
    }
  }
  return made;
}

template <class Metric>
auto hidden(const Metric& metric) {
  return [metric](const auto& a, const auto& b) { return metric(a, b); };
}

template <class Make, class Metric>
void against_pairs(const std::string& name, Make make, Metric metric) {
  add_duel("further/" + name, {"pair by pair", {}}, [=](const auto& time) {
    const auto points = make();
    matrix<double> out(points.size(), points.size());
    time(into(
        out, [&] { fn::pairwise_into(out, points, points, metric); },
        [&] { fn::pairwise_into(out, points, points, hidden(metric)); }));
  });
}

void add_basket_search(double vocabulary) {
  const std::string name = "further/baskets/" + std::to_string(std::lround(vocabulary)) + "/top10";
  add_duel(name, {"pair by pair", {}}, [=](const auto& time) {
    const auto points = baskets(50'000, vocabulary);
    const auto queries = std::span(points).first(40);
    const fn::search_index index(points, fn::jaccard{});
    const fn::search_index plain(points, fn::jaccard{}, fn::search_strategy::loop);
    time(finding([&] { return index.nearest_each(queries, 10); },
                 [&] { return plain.nearest_each(queries, 10); }, points.size() * queries.size()));
  });
}

struct shop {
  fn::lat_lon place;
  basket tags;
  double price;
};

std::vector<shop> shops() {
  std::vector<shop> made;
  const auto places = towns(1009, 1);
  for (const basket& tags : baskets(places.size(), 200)) {
    made.push_back({places[made.size()], tags, static_cast<double>(made.size() % 97)});
  }
  return made;
}

std::vector<std::vector<std::string>> name_pairs() {
  std::mt19937 random(1);
  std::vector<std::vector<std::string>> made(401);
  for (auto& pairs : made) {
    std::string name(6 + random() % 12, ' ');
    for (char& letter : name) letter = static_cast<char>('a' + random() % 26);
    pairs = fn::ngrams(name);
  }
  return made;
}

const registration matrix_records_duels([] {
  for (const double vocabulary : {200.0, 1e6}) {
    against_pairs(
        "baskets/" + std::to_string(std::lround(vocabulary)),
        [=] { return baskets(1009, vocabulary); }, fn::jaccard{});
    add_basket_search(vocabulary);
  }
  against_pairs("ngrams", name_pairs, fn::dice{});
  against_pairs("weighted_sum", shops,
                fn::weighted_sum(fn::field{&shop::place, fn::haversine{}},
                                 fn::field{&shop::tags, fn::jaccard{}},
                                 fn::field{&shop::price, fn::manhattan{}}));
});

}  // namespace
}  // namespace bench
