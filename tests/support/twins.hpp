#pragma once

// Each metric's textbook formula in long double, sharing no code with the library.

#include <cstddef>
#include <functional>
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
real squared_euclidean(const point& a, const point& b);
real correlation(const point& a, const point& b);
real angular(const point& a, const point& b);
real bray_curtis(const point& a, const point& b);
real weighted_jaccard(const point& a, const point& b);
real negative_dot(const point& a, const point& b);
real jensen_shannon(const point& a, const point& b);
real hellinger(const point& a, const point& b);
real total_variation(const point& a, const point& b);
real wasserstein(const point& a, const point& b);
real equirectangular(const point& a, const point& b);
real overlap(const point& a, const point& b);
real tversky(const point& a, const point& b, real alpha, real beta);
real rogers_tanimoto(const point& a, const point& b);
real russell_rao(const point& a, const point& b);
real sokal_sneath(const point& a, const point& b);
real yule(const point& a, const point& b);
real lorentzian(const point& a, const point& b);
real extended_jaccard(const point& a, const point& b);
real extended_dice(const point& a, const point& b);
real kulczynski(const point& a, const point& b);
real wave_hedges(const point& a, const point& b);
real clark(const point& a, const point& b);
real chi_squared(const point& a, const point& b);
real pearson_chi_squared(const point& a, const point& b);
real additive_chi_squared(const point& a, const point& b);
real kumar_johnson(const point& a, const point& b);
real jeffreys(const point& a, const point& b);
real k_divergence(const point& a, const point& b);
real taneja(const point& a, const point& b);

/// Σ|a b|
real size_of_products(const point& a, const point& b);

using formula = std::function<real(const point&, const point&)>;

/// Weights are whole, so `weighted` is the plain formula on repeated coordinates.
double weight(std::size_t k);
formula weighted(const formula& plain);
/// The formula on the coordinates that both have, times (length / their count)^power.
formula skipping(const formula& plain, real power);
formula smoothed(const formula& plain, real pseudocount);

/// Column k is numeric with a range of 4 + k, categorical or a presence, by k modulo 3. Its weight
/// is `weight(k)`.
real gower(const point& a, const point& b);

/// An entry of the covariance that `mahalanobis` assumes. Its inverse has a closed form.
double covariance(std::size_t i, std::size_t k);
real mahalanobis(const point& a, const point& b);
/// With the variances of that covariance.
real standardized_euclidean(const point& a, const point& b);

}  // namespace test::twin
