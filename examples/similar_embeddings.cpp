// The ten embeddings most like a query, among 20,000 held in an Eigen matrix. They are random here.

#include <Eigen/Core>
#include <cstdio>
#include <farness/metrics/cosine.hpp>
#include <farness/search.hpp>
#include <print>

namespace fn = farness;

int main() try {
  const Eigen::MatrixXf embeddings = Eigen::MatrixXf::Random(384, 20'000);  // one in each column
  const Eigen::VectorXf query = 2 * embeddings.col(42) + embeddings.col(7);

  const fn::search_index index(fn::cols(embeddings), fn::cosine{});
  for (const auto [i, distance] : index.nearest(query, 10)) {
    std::println("embedding {}: cosine {:.2f}", i, 1 - distance);
  }
} catch (const std::exception& error) {
  std::println(stderr, "{}", error.what());
  return 1;
}
