#include "twins.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <utility>

namespace test::twin {
namespace {

constexpr real not_a_number = std::numeric_limits<real>::quiet_NaN();

/// Below this the textbook formulas cancel even in long double, and equal forms take over.
constexpr real tiny = 1e-4L;

/// In blocks, or a million equal terms would round by as much as the library is allowed to.
template <class Term>
real sum(const point& a, const point& b, const Term& term) {
  real total = 0;
  real block = 0;
  for (std::size_t k = 0; k < a.size(); ++k) {
    block += term(a[k], b[k]);
    if (k % 1024 == 1023) total += std::exchange(block, 0);
  }
  return total + block;
}

real dot(const point& a, const point& b) {
  return sum(a, b, [](real x, real y) { return x * y; });
}

real half_squared_distance(const point& a, const point& b) {
  return sum(a, b, [](real x, real y) { return (x - y) * (x - y); }) / 2;
}

point divided(point a, real divisor) {
  for (real& x : a) x /= divisor;
  return a;
}

real total(const point& a) {
  return sum(a, a, [](real x, real) { return x; });
}

point roots(point a) {
  for (real& x : a) x = std::sqrt(x);
  return a;
}

real count(const point& a, const point& b, bool (*condition)(real, real)) {
  return sum(a, b, [&](real x, real y) { return condition(x, y) ? 1.0L : 0.0L; });
}

/// The correctly rounded quotient of two counts, and 0 for 0/0.
real ratio(real above, real below) {
  return below == 0 ? 0 : static_cast<double>(above) / static_cast<double>(below);
}

/// The counts of a pair of rows of flags, by SciPy's names.
struct contingency {
  contingency(const point& a, const point& b)
      : tt(dot(a, b)),
        tf(total(a) - tt),
        ft(total(b) - tt),
        ff(static_cast<real>(a.size()) - tt - tf - ft) {}
  real tt, tf, ft, ff;
};

point centred(point a) {
  const real first = a.empty() ? 0 : a[0];
  for (real& x : a) x -= first;
  const real mean = total(a) / static_cast<real>(a.size());
  for (real& x : a) x -= mean;
  return a;
}

template <class Formula>
real of_proportions(const point& a, const point& b, const Formula& distance) {
  if (!(total(a) > 0 && total(b) > 0)) return not_a_number;
  return distance(divided(a, total(a)), divided(b, total(b)));
}

/// Σ term(x, y) over the coordinates that are not 0 in both.
real sum_of_bins(const point& a, const point& b, real (*term)(real, real)) {
  return sum(a, b, [&](real x, real y) { return x == 0 && y == 0 ? 0 : term(x, y); });
}

real sum_of_proportions(const point& a, const point& b, real (*term)(real, real)) {
  return of_proportions(a, b,
                        [&](const point& p, const point& q) { return sum_of_bins(p, q, term); });
}

point halfway(point p, const point& q) {
  for (std::size_t k = 0; k < p.size(); ++k) p[k] = (p[k] + q[k]) / 2;
  return p;
}

real squared(real x) { return x * x; }

real quotient(real above, real below) { return above == 0 ? 0 : above / below; }

constexpr double carry_over = 0.25;

double deviation(std::size_t k) { return std::ldexp(1.0, static_cast<int>(k % 5) * 3 - 6); }

}  // namespace

real chebyshev(const point& a, const point& b) {
  real largest = 0;
  for (std::size_t k = 0; k < a.size(); ++k) {
    if (std::isnan(a[k] - b[k])) return not_a_number;
    largest = std::max(largest, std::abs(a[k] - b[k]));
  }
  return largest;
}

real minkowski(const point& a, const point& b, real p) {
  const real unit = chebyshev(a, b);
  if (unit == 0 || std::isinf(p)) return unit;
  const auto power = [&](real x, real y) {
    const real gap = std::abs(x - y) / unit;
    if (p == 1) return gap;
    return p == 2 ? gap * gap : std::exp(p * std::log(gap));
  };
  return unit * std::pow(sum(a, b, power), 1 / p);
}

real cosine(const point& a, const point& b) {
  const real size_a = std::sqrt(dot(a, a));
  const real size_b = std::sqrt(dot(b, b));
  const real plain = 1 - dot(a, b) / (size_a * size_b);
  return plain < tiny ? half_squared_distance(divided(a, size_a), divided(b, size_b)) : plain;
}

real canberra(const point& a, const point& b) {
  return sum(a, b, [](real x, real y) {
    return x == 0 && y == 0 ? 0 : std::abs(x - y) / (std::abs(x) + std::abs(y));
  });
}

real kl_divergence(const point& a, const point& b) {
  if (!(total(a) > 0 && total(b) > 0)) return not_a_number;
  const point p = divided(a, total(a));
  const point q = divided(b, total(b));
  const real plain = sum(p, q, [](real x, real y) { return x == 0 ? 0 : x * std::log(x / y); });
  if (!(plain < tiny)) return plain;
  return sum(p, q, [](real x, real y) {
    if (x == 0) return y;
    return x * (x > y / 2 ? std::log1p((x - y) / y) : std::log(x / y)) - (x - y);
  });
}

real bhattacharyya(const point& a, const point& b) {
  if (!(total(a) > 0 && total(b) > 0)) return not_a_number;
  const point p = roots(divided(a, total(a)));
  const point q = roots(divided(b, total(b)));
  const real plain = -std::log(dot(p, q));
  return plain < tiny ? -std::log1p(-half_squared_distance(p, q)) : plain;
}

/// Vincenty's form for a sphere, which is well conditioned everywhere.
real haversine(const point& a, const point& b) {
  constexpr real radian = std::numbers::pi_v<real> / 180;
  const real from = a[0] * radian;
  const real to = b[0] * radian;
  const real turn = (std::fmod(b[1], 360.0L) - std::fmod(a[1], 360.0L)) * radian;
  const real east = std::cos(to) * std::sin(turn);
  const real north = std::cos(from) * std::sin(to) - std::sin(from) * std::cos(to) * std::cos(turn);
  const real up = std::sin(from) * std::sin(to) + std::cos(from) * std::cos(to) * std::cos(turn);
  return 6371 * std::atan2(std::hypot(east, north), up);
}

real hamming(const point& a, const point& b) {
  return count(a, b, [](real x, real y) { return x != y; });
}

real hamming_fraction(const point& a, const point& b) {
  return ratio(hamming(a, b), static_cast<real>(a.size()));
}

real jaccard(const point& a, const point& b) {
  return ratio(hamming(a, b), count(a, b, [](real x, real y) { return x == 1 || y == 1; }));
}

real dice(const point& a, const point& b) { return ratio(hamming(a, b), total(a) + total(b)); }

real squared_euclidean(const point& a, const point& b) { return 2 * half_squared_distance(a, b); }

real correlation(const point& a, const point& b) { return cosine(centred(a), centred(b)); }

real angular(const point& a, const point& b) {
  const real gap = cosine(a, b);
  return 2 * std::atan2(std::sqrt(gap), std::sqrt(cosine(a, divided(b, -1)))) /
         std::numbers::pi_v<real>;
}

real bray_curtis(const point& a, const point& b) {
  return minkowski(a, b, 1) / minkowski(a, divided(b, -1), 1);
}

real weighted_jaccard(const point& a, const point& b) {
  const real most = sum(a, b, [](real x, real y) { return std::max(x, y); });
  return most == 0
             ? 0
             : sum(a, b, [](real x, real y) { return std::max(x, y) - std::min(x, y); }) / most;
}

real negative_dot(const point& a, const point& b) { return -dot(a, b); }

real size_of_products(const point& a, const point& b) {
  return sum(a, b, [](real x, real y) { return std::abs(x * y); });
}

real jensen_shannon(const point& a, const point& b) {
  return of_proportions(a, b, [](const point& p, const point& q) {
    const point mean = halfway(p, q);
    return std::sqrt(std::abs(kl_divergence(p, mean) + kl_divergence(q, mean)) / 2);
  });
}

real hellinger(const point& a, const point& b) {
  return of_proportions(a, b, [](const point& p, const point& q) {
    return std::sqrt(half_squared_distance(roots(p), roots(q)));
  });
}

real total_variation(const point& a, const point& b) {
  return of_proportions(a, b,
                        [](const point& p, const point& q) { return minkowski(p, q, 1) / 2; });
}

real wasserstein(const point& a, const point& b) {
  return of_proportions(a, b, [](const point& p, const point& q) {
    real carried = 0;
    return sum(p, q, [&](real x, real y) { return std::abs(carried += x - y); });
  });
}

real lorentzian(const point& a, const point& b) {
  return sum(a, b, [](real x, real y) { return std::log1p(std::abs(x - y)); });
}

real extended_jaccard(const point& a, const point& b) {
  return quotient(squared_euclidean(a, b), dot(a, a) + dot(b, b) - dot(a, b));
}

real extended_dice(const point& a, const point& b) {
  return quotient(squared_euclidean(a, b), dot(a, a) + dot(b, b));
}

real kulczynski(const point& a, const point& b) {
  return quotient(minkowski(a, b, 1), sum(a, b, [](real x, real y) { return std::min(x, y); }));
}

real wave_hedges(const point& a, const point& b) {
  return sum_of_bins(a, b, [](real x, real y) { return std::abs(x - y) / std::max(x, y); });
}

real clark(const point& a, const point& b) {
  return std::sqrt(sum_of_bins(a, b, [](real x, real y) { return squared((x - y) / (x + y)); }));
}

real chi_squared(const point& a, const point& b) {
  return sum_of_proportions(a, b, [](real p, real q) { return squared(p - q) / (p + q); });
}

real pearson_chi_squared(const point& a, const point& b) {
  return sum_of_proportions(a, b, [](real p, real q) { return squared(p - q) / q; });
}

real additive_chi_squared(const point& a, const point& b) {
  return sum_of_proportions(a, b,
                            [](real p, real q) { return squared(p - q) * (p + q) / (p * q); });
}

real kumar_johnson(const point& a, const point& b) {
  return sum_of_proportions(
      a, b, [](real p, real q) { return squared(p * p - q * q) / (2 * p * q * std::sqrt(p * q)); });
}

real jeffreys(const point& a, const point& b) {
  return sum_of_proportions(a, b, [](real p, real q) { return (p - q) * std::log(p / q); });
}

real k_divergence(const point& a, const point& b) {
  return of_proportions(
      a, b, [](const point& p, const point& q) { return kl_divergence(p, halfway(p, q)); });
}

real taneja(const point& a, const point& b) {
  return of_proportions(a, b, [](const point& p, const point& q) {
    const point mean = halfway(p, q);
    return (kl_divergence(mean, p) + kl_divergence(mean, q)) / 2;
  });
}

real equirectangular(const point& a, const point& b) {
  constexpr real radian = std::numbers::pi_v<real> / 180;
  const real turn = std::remainder(std::fmod(b[1], 360.0L) - std::fmod(a[1], 360.0L), 360.0L);
  return 6371 * radian * std::hypot(a[0] - b[0], turn * std::cos((a[0] + b[0]) / 2 * radian));
}

real overlap(const point& a, const point& b) {
  const real fewer = std::min(total(a), total(b));
  return fewer == 0 && total(a) != total(b) ? 1 : ratio(fewer - dot(a, b), fewer);
}

real tversky(const point& a, const point& b, real alpha, real beta) {
  const contingency c(a, b);
  return ratio(alpha * c.tf + beta * c.ft, c.tt + alpha * c.tf + beta * c.ft);
}

real rogers_tanimoto(const point& a, const point& b) {
  const contingency c(a, b);
  return ratio(2 * (c.tf + c.ft), c.tt + c.ff + 2 * (c.tf + c.ft));
}

real russell_rao(const point& a, const point& b) {
  const contingency c(a, b);
  return ratio(c.tf + c.ft + c.ff, static_cast<real>(a.size()));
}

real sokal_sneath(const point& a, const point& b) { return tversky(a, b, 2, 2); }

real yule(const point& a, const point& b) {
  const contingency c(a, b);
  return ratio(2 * c.tf * c.ft, c.tt * c.ff + c.tf * c.ft);
}

double weight(std::size_t k) { return static_cast<double>((k + 1) % 4); }

formula weighted(const formula& plain) {
  return [plain](const point& a, const point& b) {
    const auto repeated = [](const point& once) {
      point many;
      for (std::size_t k = 0; k < once.size(); ++k) {
        many.insert(many.end(), static_cast<std::size_t>(weight(k)), once[k]);
      }
      return many;
    };
    return plain(repeated(a), repeated(b));
  };
}

formula skipping(const formula& plain, real power) {
  return [plain, power](const point& a, const point& b) {
    point x;
    point y;
    for (std::size_t k = 0; k < a.size(); ++k) {
      if (std::isnan(a[k]) || std::isnan(b[k])) continue;
      x.push_back(a[k]);
      y.push_back(b[k]);
    }
    if (x.empty()) return not_a_number;
    return plain(x, y) * std::pow(static_cast<real>(a.size()) / static_cast<real>(x.size()), power);
  };
}

formula smoothed(const formula& plain, real pseudocount) {
  const auto raised = [pseudocount](point counts) {
    for (real& x : counts) x += pseudocount;
    return counts;
  };
  return [plain, raised](const point& a, const point& b) { return plain(raised(a), raised(b)); };
}

real gower(const point& a, const point& b) {
  real differences = 0;
  real weights = 0;
  for (std::size_t k = 0; k < a.size(); ++k) {
    if (std::isnan(a[k]) || std::isnan(b[k]) || (k % 3 == 2 && a[k] == 0 && b[k] == 0)) continue;
    const real unequal = a[k] != b[k] ? 1 : 0;
    differences +=
        weight(k) * (k % 3 == 0 ? std::abs(a[k] - b[k]) / static_cast<real>(4 + k) : unequal);
    weights += weight(k);
  }
  return differences / weights;
}

real standardized_euclidean(const point& a, const point& b) {
  std::size_t k = 0;
  return std::sqrt(sum(a, b, [&](real x, real y) {
    const real z = (x - y) / deviation(k++);
    return z * z;
  }));
}

double covariance(std::size_t i, std::size_t k) {
  const auto apart = static_cast<double>(i > k ? i - k : k - i);
  return deviation(i) * deviation(k) * std::pow(carry_over, apart);
}

/// The coordinates are a first-order autoregression, so each depends only on the one before.
real mahalanobis(const point& a, const point& b) {
  real squares = 0;
  real previous = 0;
  for (std::size_t k = 0; k < a.size(); ++k) {
    const real standard = (a[k] - b[k]) / deviation(k);
    const real surprise = standard - carry_over * previous;
    squares += surprise * surprise / (k == 0 ? 1 : 1 - carry_over * carry_over);
    previous = standard;
  }
  return std::sqrt(squares);
}

}  // namespace test::twin
