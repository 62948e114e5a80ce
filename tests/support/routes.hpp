#pragma once

// Checks a metric on every route against its twin, within the promised accuracy.

#include <string>

#include "subject.hpp"

namespace test {

/// The most that a result may differ from the true value.
twin::real allowed_error(promise accuracy, bool gives_float, twin::real value);

/// Whether two tables hold the same numbers, where NaN equals NaN.
bool identical(const table& a, const table& b);

/// Checks each of x against each of y. Both need at least two points.
template <class A, class B>
void check_every_route(const subject<A, B>& metric, const matrix<A>& x, const matrix<B>& y);

/// What each route gives for the pair a, b: alone, and in the corners and middle of a large matrix
/// of other points. A test then checks each number.
template <class A, class B>
std::vector<double> on_every_route(const subject<A, B>& metric, const matrix<A>& a,
                                   const matrix<B>& b);

/// A table of each metric's worst error so far, as a share of what is allowed.
std::string worst_errors();

}  // namespace test
