// The documents most like a query, from their counts of words. Each word is hashed to one of a
// million columns, so there is no vocabulary to keep.

#include <Eigen/SparseCore>
#include <farness/metrics/cosine.hpp>
#include <farness/search.hpp>
#include <functional>
#include <print>
#include <sstream>
#include <string>
#include <vector>

namespace fn = farness;

namespace {

constexpr int columns = 1'000'000;

Eigen::SparseVector<float> word_counts(const std::string& text) {
  Eigen::SparseVector<float> counts(columns);
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    counts.coeffRef(static_cast<int>(std::hash<std::string>{}(word) % columns)) += 1;
  }
  return counts;
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): Eigen throws only if memory runs out
int main() {
  const std::vector<std::string> documents{
      "the monsoon reached the coast early", "metro fares rise from monday",
      "heavy monsoon rain floods the metro", "the match was lost to rain"};

  Eigen::SparseMatrix<float, Eigen::RowMajor> counts(std::ssize(documents), columns);
  for (Eigen::Index row = 0; const std::string& text : documents) {
    counts.row(row++) = word_counts(text).transpose();
  }

  const fn::search_index index(fn::rows(counts), fn::cosine{});
  for (const auto [i, distance] : index.nearest(word_counts("monsoon rain"), 2)) {
    std::println("{:.2f} {}", 1 - distance, documents[i]);
  }
}
