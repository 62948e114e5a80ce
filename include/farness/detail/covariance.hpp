#pragma once

// Estimates, checks and factorises the matrices behind Mahalanobis. Everything is a template on the
// matrix type, so that Eigen's solvers are compiled only for programs that use them.

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <cmath>
#include <cstddef>
#include <farness/detail/families/whitened.hpp>
#include <limits>
#include <string_view>

namespace farness::detail::inline FARNESS_FLAGS {

/// A positive definite matrix as diag(scale) × unit × diag(scale), where unit has ones on its
/// diagonal. For a covariance these are the deviations and the correlations, which know no units.
template <class Matrix>
struct scaled_matrix {
  Eigen::Matrix<typename Matrix::Scalar, Eigen::Dynamic, 1> scale;
  Matrix unit;
};

template <class Matrix>
scaled_matrix<Matrix> split_scale(const Matrix& matrix) {
  scaled_matrix<Matrix> split{matrix.diagonal().cwiseSqrt(), matrix};
  split.unit.array().colwise() /= split.scale.array();
  split.unit.array().rowwise() /= split.scale.array().transpose();
  return split;
}

/// Checks a matrix that the user gave, whose entries are good to `epsilon`.
template <class Matrix>
scaled_matrix<Matrix> checked_matrix(std::string_view who, std::string_view what,
                                     const Matrix& matrix, double epsilon) {
  if (matrix.rows() != matrix.cols()) {
    fail(who, "the ", what, " is ", matrix.rows(), " x ", matrix.cols(), ", but must be square");
  }
  if (!matrix.allFinite()) fail(who, "the ", what, " has an entry that is NaN or infinite");
  for (Eigen::Index k = 0; k < matrix.rows(); ++k) {
    if (matrix(k, k) <= 0) {
      fail(who, "the ", what, " is ", matrix(k, k) == 0 ? "singular" : "indefinite", ": column ", k,
           " has ", matrix(k, k), " on the diagonal");
    }
  }
  scaled_matrix<Matrix> split = split_scale(matrix);
  for (Eigen::Index i = 0; i < matrix.rows(); ++i) {
    for (Eigen::Index k = 0; k < i; ++k) {
      // Loose enough for a computed inverse.
      if (std::abs(split.unit(i, k) - split.unit(k, i)) > std::sqrt(epsilon)) {
        fail(who, "the ", what, " is not symmetric: entry (", i, ", ", k, ") is ", matrix(i, k),
             ", but entry (", k, ", ", i, ") is ", matrix(k, i));
      }
      split.unit(i, k) = split.unit(k, i) = (split.unit(i, k) + split.unit(k, i)) / 2;
    }
  }
  return split;
}

/// The Cholesky factorisation, if the matrix is clearly positive definite.
template <class Matrix>
Eigen::LLT<Matrix> factorised(std::string_view who, std::string_view what, const Matrix& unit,
                              double epsilon, std::string_view advice) {
  // Past a condition number of 1e13 rounding alone decides, even in double.
  const double least_rcond = epsilon > 1e-13 ? epsilon : 1e-13;
  Eigen::LLT<Matrix> factors(unit);
  if (unit.size() == 0) return factors;
  if (factors.info() == Eigen::Success && factors.rcond() >= least_rcond) return factors;

  factors.compute(unit + std::sqrt(least_rcond) * Matrix::Identity(unit.rows(), unit.cols()));
  if (factors.info() != Eigen::Success || !unit.allFinite()) {
    fail(who, "the ", what, " is indefinite: it has a negative eigenvalue");
  }
  fail(who, "the ", what, " is singular: one column is a combination of others", advice);
}

/// W = L⁻¹ diag(scale)⁻¹, where L Lᵀ is the correlation matrix.
template <class Matrix>
Matrix whitener_of_covariance(std::string_view who, const scaled_matrix<Matrix>& covariance,
                              double epsilon, std::string_view advice) {
  Matrix whitener = covariance.scale.cwiseInverse().asDiagonal();
  factorised(who, "covariance", covariance.unit, epsilon, advice).matrixL().solveInPlace(whitener);
  if (!whitener.allFinite()) fail(who, "a column's deviation is too small to divide by");
  return whitener;
}

/// Factorising in reverse order gives P = Wᵀ W with W lower triangular, and inverts nothing.
template <class Matrix>
Matrix whitener_of_precision(std::string_view who, const scaled_matrix<Matrix>& precision,
                             double epsilon) {
  const Matrix upper =
      factorised<Matrix>(who, "precision", precision.unit.reverse(), epsilon, "").matrixU();
  return upper.reverse() * precision.scale.asDiagonal();
}

template <class Matrix>
struct estimate {
  Eigen::VectorXd mean;
  scaled_matrix<Matrix> covariance;
};

/// The sample mean and covariance of the columns of `points`, which it uses up.
template <class Matrix>
estimate<Matrix> estimate_covariance(std::string_view who, Matrix& points, double shrinkage) {
  // Powers of two bring each coordinate near 1, so that no square overflows or underflows.
  const Eigen::VectorXd units = points.cwiseAbs().rowwise().maxCoeff().unaryExpr(
      [](double largest) { return largest == 0 ? 1 : std::ldexp(1.0, std::ilogb(largest)); });
  points.array().colwise() /= units.array();

  // Taking the first point away is exact for close values, and leaves a constant coordinate 0.
  const Eigen::VectorXd first = points.col(0);
  points.colwise() -= first;
  const Eigen::VectorXd drift = points.rowwise().mean();
  points.colwise() -= drift;

  const Matrix products = points * points.transpose() / static_cast<double>(points.cols() - 1);
  scaled_matrix<Matrix> covariance = split_scale(products);
  covariance.scale.array() *= units.array();
  if (!covariance.scale.allFinite()) fail(who, "a column's deviation is too large for a double");

  if (shrinkage > 0) {
    const double typical =
        covariance.scale.stableNorm() / std::sqrt(static_cast<double>(covariance.scale.size()));
    const Eigen::VectorXd kept = std::sqrt(1 - shrinkage) * covariance.scale;
    covariance.scale = kept.unaryExpr(
        [&](double deviation) { return std::hypot(deviation, std::sqrt(shrinkage) * typical); });
    const Eigen::VectorXd share = kept.cwiseQuotient(covariance.scale);
    covariance.unit = share.asDiagonal() *
                      (products.array() == 0).select(0, covariance.unit).matrix() *
                      share.asDiagonal();
    covariance.unit.diagonal().setOnes();
  }
  for (Eigen::Index k = 0; k < covariance.scale.size(); ++k) {
    if (covariance.scale(k) == 0) {
      fail(who, "column ", k, " is constant, so the covariance is singular; drop the column",
           shrinkage > 0 ? "" : ", or give fit a shrinkage such as 0.1");
    }
  }
  return {(first + drift).cwiseProduct(units), covariance};
}

}  // namespace farness::detail::inline FARNESS_FLAGS
