// The code in docs/ that no other example has, with a function for each topic. The data is made up.

#include <farness/farness.hpp>
#include <iostream>
#include <set>
#include <string>
#include <vector>

namespace fn = farness;

namespace {

void matrices() {
  const std::vector<std::vector<double>> x{{0, 0}, {3, 4}};
  const std::vector<std::vector<double>> y{{0, 0}, {6, 8}, {3, 4}};
  const fn::euclidean metric;

  double sum = 0;
  fn::for_each_block(x, y, metric, [&](std::size_t row, std::size_t column, const auto& block) {
    // block(r, c) is the distance from x[row + r] to y[column + c]
    std::cout << "a block at " << row << ", " << column << '\n';
    sum += block.sum();
  });

  const auto show = [](std::size_t done, std::size_t total) { std::cout << done << '/' << total; };
  const auto distances = fn::pairwise(x, y, metric, {.threads = 0, .progress = show});
  std::cout << "\nsums: " << sum << ' ' << distances.sum() << '\n';
}

void mahalanobis() {
  const Eigen::MatrixXd train{{0, 0}, {2, 0}, {0, 4}, {2, 4}, {1, 2}};
  const Eigen::MatrixXd covariance{{1, 0}, {0, 4}};
  const Eigen::VectorXd centre{{1, 2}};
  const Eigen::VectorXd x{{4, 10}};

  const auto fitted = fn::mahalanobis::fit(fn::rows(train));  // divides by n − 1
  const double how_unusual = fitted(x, fitted.mean());
  const auto shrunk = fn::mahalanobis::fit(fn::rows(train), 0.1);
  const auto given = fn::mahalanobis::from_covariance(covariance, centre);

  std::cout << "mahalanobis: " << how_unusual << ' ' << shrunk(x, centre) << ' ' << given(x, centre)
            << '\n';
}

void adaptors() {
  const auto weighted = fn::weighted(fn::euclidean{}, {1, 0.5, 0});  // √Σ w (a − b)²
  const auto skipping = fn::skip_missing(fn::euclidean{});           // scikit-learn's nan_euclidean
  const auto both = fn::weighted(skipping, {1, 0.5, 0});             // in this order

  const std::vector a{0.0, 0.0, 0.0};
  const std::vector b{1.0, 4.0, std::nan("")};
  std::cout << "adaptors: " << weighted(a, b) << ' ' << skipping(a, b) << ' ' << both(a, b) << '\n';
}

struct shop {
  fn::lat_lon place;
  std::set<std::string> tags;
  double price;
};

void records() {
  const fn::weighted_sum metric(fn::field{&shop::place, fn::haversine{}, 0.1},
                                fn::field{&shop::tags, fn::jaccard{}, 2},
                                fn::field{&shop::price, fn::manhattan{}});

  std::cout << "records: " << metric(shop{{0, 0}, {"tea", "cake"}, 3}, shop{{1, 0}, {"tea"}, 5})
            << '\n';
}

void search() {
  const std::vector<fn::lat_lon> places{{13.0, 77.6}, {13.01, 77.6}, {13.02, 77.6}, {13.1, 77.7}};
  const std::vector is_open{true, true, false, false};
  const fn::lat_lon airport{13.2, 77.7};

  const fn::search_index index(places, fn::haversine{});
  for (const auto [i, km] : index.nearest(airport, 2)) std::cout << i << " at " << km << " km\n";

  const auto close = index.within(airport, 20);  // in the metric's unit
  const auto open = index.nearest(airport, 3, [&](std::size_t i) { return is_open[i]; });
  const fn::clustering zones = fn::dbscan(index, {.eps = 3, .min_samples = 3});

  std::cout << close.size() << " close, " << open.size() << " open, " << zones.cluster_count
            << " zone\n";
}

}  // namespace

int main() try {
  matrices();
  mahalanobis();
  adaptors();
  records();
  search();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
