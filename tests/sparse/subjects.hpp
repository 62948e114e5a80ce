#pragma once

// The metrics under test, behind plain functions.

#include <cstddef>
#include <farness/sparse_rows.hpp>
#include <functional>
#include <string>
#include <support/searcher.hpp>
#include <support/twins.hpp>
#include <vector>

#include "samples.hpp"

namespace test::sparse {

/// The rows of the table in docs/accuracy.md.
enum class promise : char { relative, by_root, to_a_tenth, by_products, exact };

template <class T>
using rows = farness::sparse_points_view<T, std::size_t>;

template <class T>
struct subject {
  using point = farness::sparse_point<T, std::size_t>;

  std::string name;
  twin::formula formula;
  promise error;
  domain takes;
  bool symmetric = true;

  std::function<double(point, point)> pair = {};
  /// Row by row.
  std::function<std::vector<double>(rows<T>, rows<T>)> matrix = {};
  /// For each query its k nearest, and then for each those within the radius. Not all have it.
  std::function<found_lists(rows<T> points, rows<T> queries, std::size_t k, double radius)> search =
      {};
};

template <class T>
const std::vector<subject<T>>& subjects();

}  // namespace test::sparse
