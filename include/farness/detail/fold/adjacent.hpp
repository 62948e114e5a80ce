#pragma once

// Lists whose points lie side by side, as the rows of a column-major matrix do. One load then has a
// coordinate of many pairs. What `totals_job` keeps in the lanes of a register is here kept in as
// many registers, so each total is still added up as if its pair were alone.

#include <array>
#include <cstddef>
#include <farness/detail/fold/lists.hpp>
#include <farness/detail/fold/totals.hpp>
#include <farness/detail/simd/cache.hpp>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

/// A shorter list might not fill a register.
inline constexpr std::size_t fewest_adjacent = 16;

/// Coordinate k of point i is at first[k × stride + i], or without the i if all pairs share it.
template <class T>
struct adjacent_points {
  const T* first;
  std::ptrdiff_t stride;
  bool shared;

  template <class V>
  [[nodiscard]] FARNESS_INLINE V coordinates(std::size_t i, std::size_t k) const {
    const T* const column = first + static_cast<std::ptrdiff_t>(k) * stride;
    if (shared) return *column;
    // There are more columns than a CPU's own prefetcher follows.
    prefetch<false>(column + i, 2 * cache_line / sizeof(T), 1);
    return V::load(column + i);
  }
};

template <class T>
using adjacent_list = pair_list<adjacent_points<T>, adjacent_points<T>>;

/// Leaves its totals as `totals_job` does.
template <class T, class Fold>
struct adjacent_totals_job {
  using element = T;

  template <class Tier>
  FARNESS_INLINE static void run(const Fold* fold, const adjacent_list<T>* given, T* numbers) {
    using V = simd::lanes_t<Tier, T>;
    const adjacent_list<T> pairs = *given;
    for_each_whole_register<V>(pairs.count, [&](std::size_t i) FARNESS_LAMBDA {
      const auto run = [&](std::size_t first, std::size_t count)
                           FARNESS_LAMBDA { return one_run<V>(*fold, pairs, i, first, count); };
      store_totals(total_of_runs(*fold, pairs.length, V::size, run), numbers + i);
    });
  }

 private:
  /// `total_job::run`, for the pairs from i on.
  template <class V>
  FARNESS_INLINE static auto one_run(const Fold& fold, const adjacent_list<T>& pairs, std::size_t i,
                                     std::size_t first, std::size_t count) {
    const auto zero = detail::start<V>(fold, std::type_identity<V>{}, std::type_identity<V>{});
    using Total = std::remove_const_t<decltype(zero)>;
    const auto at = [&](const Total& total, std::size_t k) FARNESS_LAMBDA {
      return detail::step_at(fold, total, column_at<V, false>{first + k},
                             pairs.a.template coordinates<V>(i, first + k),
                             pairs.b.template coordinates<V>(i, first + k));
    };
    const std::size_t whole = (count - 1) / V::size;
    std::array<Total, V::size> by_lane;
#pragma GCC unroll 1
    for (std::size_t lane = 0; lane < V::size; ++lane) {
      Total total = total_of_run<is_costly<Fold> ? 1 : 2>(
          fold, zero, 0, whole, [&](const Total& so_far, std::size_t n) FARNESS_LAMBDA {
            return at(so_far, n * V::size + lane);
          });
      if (const std::size_t k = count - V::size + lane; k >= whole * V::size) {
        assign(total, at(total, k));
      }
      assign(by_lane[lane], total);
    }
    for (std::size_t distance = V::size / 2; distance > 0; distance /= 2) {
      for (std::size_t lane = 0; lane < distance; ++lane) {
        assign(by_lane[lane], detail::combine(fold, by_lane[lane], by_lane[lane + distance]));
      }
    }
    return copy_of(by_lane[0]);
  }
};

}  // namespace farness::detail::inline FARNESS_FLAGS
