// A metric of one's own, on the same SIMD kernel as the built-in ones.

#include <farness/bounds.hpp>
#include <farness/fold.hpp>
#include <farness/isa.hpp>
#include <farness/pairwise.hpp>
#include <iostream>

namespace fn = farness;

/// Σ log(1 + |a − b|): like Manhattan, but one wild coordinate cannot dominate.
struct log_manhattan : fn::fold<log_manhattan> {
  static constexpr auto properties() { return fn::true_metric; }
  static constexpr fn::error_bound error(double t) { return {.relative = t}; }  // for searches

  FARNESS_INLINE static auto term(const auto& a, const auto& b) { return log1p(abs(a - b)); }
};

int main() {
  const Eigen::MatrixXf points{{0, 0}, {1, 3}, {7, 7}};
  std::cout << "one pair: " << log_manhattan{}(points.row(0), points.row(1)) << '\n';
  std::cout << "the matrix, on " << fn::active_isa() << ":\n"
            << fn::pairwise(fn::rows(points), log_manhattan{}) << '\n';
}
