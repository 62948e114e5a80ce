#pragma once

// Divides points among centres. Where they lie in clusters, a few rounds of k-means on a sample
// find one centre or more for each. Any division gives right results; a good one gives them sooner.

#include <algorithm>
#include <array>
#include <cstddef>
#include <farness/detail/engine/tile.hpp>
#include <farness/detail/search/quantiser.hpp>
#include <farness/detail/search/selection.hpp>
#include <farness/detail/search/space.hpp>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace farness::detail::inline FARNESS_FLAGS {

struct squared_gap {
  FARNESS_INLINE static auto step(const auto& sum, const auto& a, const auto& b) {
    return fma(a - b, a - b, sum);
  }
};

template <class T>
T squared_gap_between(const T* a, const T* b, std::size_t width) {
  return fold_pair<T>(squared_gap{}, std::span(a, width), std::span(b, width));
}

template <class T>
struct division {
  std::vector<std::vector<T>> centres;
  /// Cell c has the positions [starts[c], starts[c + 1]).
  std::vector<std::size_t> starts;
  /// Empty if there is one cell.
  std::vector<std::size_t> order;
};

template <class T>
class divider {
 public:
  divider(const space<T>& setting, std::size_t count, coordinate_source<T> points)
      : space_(setting), count_(count), points_(points), width_(setting.width()) {}

  division<T> divide() && {
    // Each cell costs a query about as much as 500 points do.
    const std::size_t cells = smaller(count_ / 1024, 96);
    take_sample(smaller(count_, count_ < 2048 ? 31 : 63));
    const std::vector<T> middle = median();
    if (cells >= 4) {
      take_sample(16 * cells);
      if (sample_.size() >= cells && seed(cells, typical_square_to(middle) / 2)) {
        for (int round = 0; round < 2; ++round) move_to_means();
        return assign();
      }
    }
    return {{middle}, {0, count_}, {}};
  }

 private:
  void take_sample(std::size_t samples) {
    sample_.clear();
    std::vector<T> room(width_);
    for (std::size_t s = 0; s < samples; ++s) {
      const auto point = space_.locate(points_(sampled(s, samples, count_), room.data()));
      if (fits_bytes(point)) sample_.emplace_back(point.coordinates, point.coordinates + width_);
    }
  }

  /// In each coordinate, so that no outlier can move it.
  [[nodiscard]] std::vector<T> median() const {
    std::vector<T> middle(width_);
    std::vector<T> column(sample_.size());
    for (std::size_t k = 0; k < width_ && !sample_.empty(); ++k) {
      for (std::size_t s = 0; s < sample_.size(); ++s) column[s] = sample_[s][k];
      middle[k] = nth_smallest(column, column.size() / 2);
    }
    return middle;
  }

  [[nodiscard]] T typical_square_to(const std::vector<T>& centre) const {
    std::vector<T> squares;
    squares.reserve(sample_.size());
    for (const auto& point : sample_) {
      squares.push_back(squared_gap_between(point.data(), centre.data(), width_));
    }
    return nth_smallest(squares, squares.size() / 2);
  }

  /// By turns any point of the sample, which favours large clusters, and the farthest, which misses
  /// none. Returns whether the typical squared gap to the nearest seed falls below `enough`.
  bool seed(std::size_t most, T enough) {
    std::vector<T> nearest(sample_.size(), simd::plus_infinity<T>());
    std::size_t farthest = 0;
    T typical = enough;
    for (std::size_t c = 0; c < most; ++c) {
      centres_.push_back(sample_[c % 2 == 0 ? sampled(c, most, sample_.size()) : farthest]);
      for (std::size_t s = 0; s < sample_.size(); ++s) {
        nearest[s] = std::min<T>(
            nearest[s], squared_gap_between(sample_[s].data(), centres_[c].data(), width_));
      }
      farthest = static_cast<std::size_t>(std::max_element(nearest.begin(), nearest.end()) -
                                          nearest.begin());
      std::vector<T> reordered = nearest;
      typical = nth_smallest(reordered, reordered.size() / 2);
      if (typical < enough && nearest[farthest] <= 2 * typical) break;  // no cluster is left
      // Seeds that are near so few of the points have found no clusters that are worth cells.
      if (c == 16 && nth_smallest(reordered, reordered.size() / 8) >= enough) return false;
    }
    return typical < enough;
  }

  void move_to_means() {
    const std::vector<std::size_t> cell_of = nearest_centres(
        sample_.size(),
        [&](std::size_t s, T* /*room*/) { return prepared_point<T>{sample_[s].data()}; });
    std::vector<std::size_t> members(centres_.size());
    for (std::size_t s = 0; s < sample_.size(); ++s) {
      std::vector<T>& centre = centres_[cell_of[s]];
      const T share = 1 / static_cast<T>(++members[cell_of[s]]);
      for (std::size_t k = 0; k < width_; ++k) centre[k] += (sample_[s][k] - centre[k]) * share;
    }
  }

  [[nodiscard]] std::vector<std::size_t> nearest_centres(std::size_t count,
                                                         coordinate_source<T> points) const {
    constexpr std::size_t rows_at_once = 24;
    const std::size_t cells = centres_.size();
    const point_layout layout = layout_for<squared_gap, T>(width_);
    const auto centre = [&](std::size_t c, T*, T*) {
      return prepared_point<T>{centres_[c].data()};
    };
    const packed_panels<T> panels({cells, centre}, layout);
    const buffer<T> room(rows_at_once * width_);
    const buffer<T> squares(rows_at_once * cells);
    std::array<left_point<T>, rows_at_once> rows{};
    const squared_gap fold;

    std::vector<std::size_t> nearest(count);
    for (std::size_t first = 0; first < count; first += rows_at_once) {
      const std::size_t used = smaller(rows_at_once, count - first);
      for (std::size_t r = 0; r < used; ++r) {
        rows[r].numbers = points(first + r, room.data() + r * width_).numbers;
      }
      const block area{0, used, 0, cells, region::whole};
      const tile_task<T, T> task{
          rows.data(), &panels, {area, squares.data(), static_cast<std::ptrdiff_t>(cells)}};
      simd::dispatch<block_job<squared_gap, T, T>>(&fold, &task);
      for (std::size_t r = 0; r < used; ++r) {
        const T* const row = squares.data() + r * cells;
        T least = row[0];
        for (std::size_t c = 1; c < cells; ++c) least = std::min<T>(least, row[c]);
        // A row of NaN has no least, and goes to the last cell.
        nearest[first + r] = static_cast<std::size_t>(std::find(row, row + cells - 1, least) - row);
      }
    }
    return nearest;
  }

  division<T> assign() {
    const std::vector<std::size_t> cell_of = nearest_centres(count_, points_);
    std::vector<std::size_t> starts(centres_.size() + 1);
    for (const std::size_t cell : cell_of) ++starts[cell];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<std::size_t> order(count_);
    for (std::size_t i = count_; i-- > 0;) order[--starts[cell_of[i]]] = i;
    return {std::move(centres_), std::move(starts), std::move(order)};
  }

  const space<T>& space_;
  std::size_t count_;
  coordinate_source<T> points_;
  std::size_t width_;
  std::vector<std::vector<T>> sample_;
  std::vector<std::vector<T>> centres_;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
