#pragma once

// Checks the numbers that a metric is given, and reads the sample that it is fitted to.

#include <cstddef>
#include <farness/concepts.hpp>
#include <farness/detail/error.hpp>
#include <farness/detail/families/vectors.hpp>
#include <string_view>
#include <vector>

namespace farness::detail::inline FARNESS_FLAGS {

/// The limits keep every product in range. The rest of the arguments name the number.
template <class... What>
constexpr double checked_factor(std::string_view who, double factor, What... what) {
  if (simd::is_nan(factor) || (factor != 0 && (factor < 1e-30 || factor > 1e30))) {
    fail(who, what..., " is ", factor, ", but must be 0 or within [1e-30, 1e30]");
  }
  return factor;
}

template <class P>
std::vector<double> doubles_of(const P& numbers) {
  const auto& in_place = stored(numbers);
  std::vector<double> doubles;
  for (const auto x : elements_of(in_place)) doubles.push_back(static_cast<double>(x));
  return doubles;
}

template <class P>
std::vector<double> checked_weights(std::string_view who, const P& numbers) {
  std::vector<double> weights = doubles_of(numbers);
  double total = 0;
  for (std::size_t k = 0; k < weights.size(); ++k) {
    total += checked_factor(who, weights[k], "the weight of column ", k);
  }
  if (total == 0 && !weights.empty()) fail(who, "no column has a weight above 0");
  return weights;
}

/// The length of a sample's points.
template <class X>
std::size_t sample_length(std::string_view who, const X& sample) {
  if (count_of(sample) < 2) fail(who, "fit needs at least 2 points, but has ", count_of(sample));
  return length_of(point_at(sample, 0));
}

/// Calls `visit(i, k, x)` with coordinate k of point i, in a type that holds it.
template <class X, class Visit>
void for_each_cell(std::string_view who, const X& sample, std::size_t length, const Visit& visit) {
  for (std::size_t i = 0; i < count_of(sample); ++i) {
    const point_t<X>& point = point_at(sample, i);
    check_same_length(who, in_first_set(i), length_of(point), in_first_set(0), length);
    const auto& in_place = stored(point);
    const auto cells = elements_of(in_place);
    for (std::size_t k = 0; k < length; ++k) {
      visit(i, k, static_cast<exact_t<point_t<X>, point_t<X>>>(cells[k]));
    }
  }
}

}  // namespace farness::detail::inline FARNESS_FLAGS
