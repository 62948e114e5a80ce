// Rows of a million columns. A width is the number of non-zeros in each.

#include <cmath>
#include <set>

#include "duel.hpp"
#include "sweep/calls.hpp"
#include "sweep/sparse_formulas.hpp"

namespace bench {
namespace {

constexpr std::size_t columns = 1'000'000;

/// As the formulas take them. A column's chance follows Zipf's law, as a word's does.
template <class T, bool Flags>
matrix<T> indices_and_values(Eigen::Index count, std::size_t width, unsigned seed) {
  std::mt19937 random(seed);
  std::uniform_real_distribution<double> uniform(0, 1);
  const auto half = static_cast<Eigen::Index>(width);
  matrix<T> rows = matrix<T>::Ones(count, 2 * half);
  if (!Flags) rows.rightCols(half) = clustered<T>(count, width, seed);
  for (Eigen::Index i = 0; i < count; ++i) {
    std::set<T> indices;
    while (indices.size() < width) {
      indices.insert(static_cast<T>(std::floor(std::pow(columns, uniform(random))) - 1));
    }
    std::ranges::copy(indices, &rows(i, 0));
  }
  return rows;
}

template <class T>
struct in_csr {
  static constexpr std::string_view name = "sparse";
  std::vector<int> offsets;
  matrix<int> indices;
  matrix<T> values;

  explicit in_csr(const matrix<T>& given)
      : indices(given.leftCols(given.cols() / 2).template cast<int>()),
        values(given.rightCols(given.cols() / 2)) {
    for (Eigen::Index i = 0; i <= given.rows(); ++i) offsets.push_back(int(i * values.cols()));
  }
  [[nodiscard]] auto points() const {
    return fn::sparse_rows(offsets.data(), indices.data(), values.data(), offsets.size() - 1,
                           columns);
  }
};

template <class Metric, bool Searches, class T = float>
void sweep_sparse() {
  subject<T> entry{};
  entry.name = std::string(Metric::name) + (std::is_same_v<T, float> ? "/float" : "/double");
  entry.peer = sparse_formula<T>(Metric::name);
  entry.widths = {5, 37, 200};
  entry.points = indices_and_values<T, std::is_same_v<Metric, fn::jaccard>>;
  sweep<in_csr<T>, Searches>(entry, plain<Metric>);
}

const registration swept_sparse([] {
  sweep_sparse<fn::cosine, true>();
  sweep_sparse<fn::euclidean, true>();
  sweep_sparse<fn::manhattan, false>();
  sweep_sparse<fn::chebyshev, false>();
  sweep_sparse<fn::canberra, false>();
  sweep_sparse<fn::hellinger, false>();
  sweep_sparse<fn::jaccard, true, double>();
});

}  // namespace
}  // namespace bench
