#pragma once

// Sparse points for the tests, each kept also as a short dense point for the twins.

#include <cstddef>
#include <farness/sparse_rows.hpp>
#include <support/twins.hpp>
#include <vector>

namespace test::sparse {

using dense_points = std::vector<twin::point>;

/// The values that a metric takes.
enum class domain : char { numbers, amounts, flags };

/// CSR arrays. Coordinate k of a dense point goes to column k × `spacing`.
template <class T>
struct csr {
  /// With `zeros`, every third zero is stored, half of them as -0.
  explicit csr(const dense_points& points, std::size_t spacing = 1, bool zeros = false)
      : dimension(points.at(0).size() * spacing) {
    for (const twin::point& point : points) {
      twin::point& kept = rounded.emplace_back();
      for (std::size_t k = 0; k < point.size(); ++k) {
        const auto x = static_cast<T>(point[k]);
        kept.push_back(x);
        if (x == 0 && !(zeros && k % 3 == 0)) continue;
        indices.push_back(k * spacing);
        values.push_back(x == 0 && k % 2 == 0 ? -x : x);
      }
      offsets.push_back(indices.size());
    }
  }

  [[nodiscard]] auto rows() const {
    return farness::sparse_rows(offsets, indices, values, dimension);
  }

  std::vector<std::size_t> offsets{0};
  std::vector<std::size_t> indices;
  std::vector<T> values;
  std::size_t dimension;
  /// The dense points, as T holds them.
  dense_points rounded;
};

/// Column k is in use with a chance of `common` / (k + 1), as words are.
dense_points text_like(std::size_t count, std::size_t dimension, double common, domain kind,
                       unsigned seed);

/// Text-like points, then copies of some: equal, scaled, off by 1e-1 down to 1e-15, short of one
/// entry, and with one vast entry in common. Two are empty.
dense_points with_close_copies(domain kind, unsigned seed);

/// Text-like points, scaled from the smallest to the largest that T holds, and some that span both.
template <class T>
dense_points of_all_magnitudes(domain kind);

}  // namespace test::sparse
