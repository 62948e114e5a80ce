#pragma once

// The strategy for a small Hamming radius. Deal the bits into r + 1 parts: two rows that differ in
// at most r bits agree in the whole of some part, so one hash table for each part finds them.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <farness/detail/engine/packing.hpp>
#include <farness/detail/search/collector.hpp>
#include <farness/detail/simd/tiers.hpp>
#include <numeric>
#include <vector>

namespace farness::detail::inline FARNESS_FLAGS {

template <class Word>
class pigeonholes {
 public:
  /// Each part takes up to 16 bytes a point.
  static constexpr std::size_t most_parts = 16;

  /// The number of rows that a query meets in all the tables, if the bits are random.
  static double expected_company(std::size_t count, std::size_t bits, std::size_t radius) {
    const std::size_t part_bits = smaller(bits / (radius + 1), 32);
    return static_cast<double>((radius + 1) * (1 + (count >> part_bits)));
  }

  /// For fewer than 2^32 points.
  pigeonholes(const point_source<Word>& points, std::size_t bits, std::size_t radius)
      : width_(divide_up(bits, 64)),
        radius_(radius),
        hash_bits_(larger(smaller(bits / (radius + 1) + 2,
                                  static_cast<std::size_t>(std::bit_width(points.count)) - 1),
                          1)),
        tables_(radius + 1) {
    // Dealt like cards, so that a field that never varies does not make up a whole part.
    for (table& part : tables_) part.mask.resize(width_);
    for (std::size_t bit = 0; bit < bits; ++bit) {
      tables_[bit % tables_.size()].mask[bit / 64] |= Word{1} << bit % 64;
    }
    for (table& part : tables_) fill(part, points);
  }

  /// The number of rows that one of the points meets in all the tables, on average.
  [[nodiscard]] double company() const { return company_; }

  void search(query_batch searches, const point_source<Word>& queries) const {
    const buffer<Word> room(width_);
    std::vector<std::uint32_t> found;
    for (collector* const one : searches) {
      const Word* const row = queries.prepare(one->query, room.data(), nullptr).numbers;
      const Word sketch = sketch_of(row);
      found.clear();
      for (const table& part : tables_) {
        const std::size_t hole = hole_of(row, part);
        const Word* const sketches = part.sketches.data();
        for (std::size_t at = part.starts[hole], end = part.starts[hole + 1]; at < end; ++at) {
          if (simd::scalar::count_bits(sketch ^ sketches[at]) > radius_) continue;
          if (part.points.data()[at] >= one->end_position) break;
          found.push_back(part.points.data()[at]);
        }
      }
      std::sort(found.begin(), found.end());
      found.erase(std::unique(found.begin(), found.end()), found.end());
      for (const std::size_t point : found) one->offer(unknown(point));
    }
  }

 private:
  /// The rows of hole h are [starts[h], starts[h + 1]), in order of index.
  struct table {
    std::vector<Word> mask;
    std::vector<std::uint32_t> starts;
    buffer<Word> sketches;
    buffer<std::uint32_t> points;
  };

  /// Two rows' sketches differ in no more bits than the rows do.
  Word sketch_of(const Word* row) const {
    Word sketch = 0;
    for (std::size_t k = 0; k < width_; ++k) sketch ^= row[k];
    return sketch;
  }

  std::size_t hole_of(const Word* row, const table& part) const {
    constexpr Word golden_ratio = 0x9e3779b97f4a7c15;
    Word hash = 0;
    for (std::size_t k = 0; k < width_; ++k) {
      hash = (hash ^ (row[k] & part.mask[k])) * golden_ratio;
      hash ^= hash >> 32;
    }
    return static_cast<std::size_t>(hash * golden_ratio >> (64 - hash_bits_));
  }

  void fill(table& part, const point_source<Word>& points) {
    const buffer<Word> room(width_);
    const auto row_of = [&](std::size_t i) {
      return points.prepare(i, room.data(), nullptr).numbers;
    };
    part.starts.resize((std::size_t{1} << hash_bits_) + 1);
    for (std::size_t i = 0; i < points.count; ++i) ++part.starts[hole_of(row_of(i), part)];
    for (const double size : part.starts) {
      company_ += size * size / static_cast<double>(points.count);
    }
    std::partial_sum(part.starts.begin(), part.starts.end(), part.starts.begin());

    part.sketches = buffer<Word>(points.count);
    part.points = buffer<std::uint32_t>(points.count);
    for (std::size_t i = points.count; i-- > 0;) {
      const Word* const row = row_of(i);
      const std::size_t at = --part.starts[hole_of(row, part)];
      part.sketches.data()[at] = sketch_of(row);
      part.points.data()[at] = static_cast<std::uint32_t>(i);
    }
  }

  std::size_t width_;
  std::size_t radius_;
  std::size_t hash_bits_;
  std::vector<table> tables_;
  double company_ = 0;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
