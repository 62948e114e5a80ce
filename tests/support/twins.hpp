#pragma once

// Each metric's textbook formula in long double, sharing no code with the library.

#include <cstddef>
#include <vector>

namespace test::twin {

using real = long double;
using point = std::vector<real>;

real minkowski(const point& a, const point& b, real p);
real chebyshev(const point& a, const point& b);
real cosine(const point& a, const point& b);
real canberra(const point& a, const point& b);
real kl_divergence(const point& a, const point& b);
real bhattacharyya(const point& a, const point& b);
real haversine(const point& a, const point& b);
real jaccard(const point& a, const point& b);
real dice(const point& a, const point& b);
real hamming(const point& a, const point& b);
real hamming_fraction(const point& a, const point& b);

/// An entry of the covariance that `mahalanobis` assumes. Its inverse has a closed form.
double covariance(std::size_t i, std::size_t k);
real mahalanobis(const point& a, const point& b);

}  // namespace test::twin
