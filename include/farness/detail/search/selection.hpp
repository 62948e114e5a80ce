#pragma once

// Selects and sorts distances. Their order is as good as random, so the standard algorithms spend
// most of their time on mispredicted branches; these partition without any.

#include <algorithm>
#include <cstddef>
#include <farness/neighbours.hpp>
#include <utility>
#include <vector>

namespace farness::detail::inline FARNESS_FLAGS {

/// The i-th of a sample from [0, count): evenly spread, yet out of step with any pattern.
inline std::size_t sampled(std::size_t i, std::size_t samples, std::size_t count) {
  const std::size_t stride = count / samples;
  return i * stride + static_cast<std::size_t>((i + count) * 0x9e3779b97f4a7c15ULL >> 32) % stride;
}

/// Moves the elements that pass the test to the front, and returns their end.
template <class T, class Test>
T* partition_without_branches(T* first, T* last, const Test& passes) {
  T* end = first;
  for (; first != last; ++first) {
    const T element = *first;
    *first = *end;
    *end = element;
    end += static_cast<std::ptrdiff_t>(passes(element));
  }
  return end;
}

/// Puts the elements that belong in [from, to) there, in order, and the rest on their proper side.
template <class T, class Less>
// NOLINTNEXTLINE(misc-no-recursion): at most `rounds` deep
void sort_part(T* first, T* last, const T* from, const T* to, const Less& less, int rounds = 64) {
  constexpr std::ptrdiff_t few = 12;
  while (from < last && first < to) {
    if (last - first <= few || --rounds == 0) return std::sort(first, last, less);
    const auto [low, high] =
        std::minmax(first[(last - first) / 4], last[-(last - first) / 4], less);
    const T pivot = std::clamp(first[(last - first) / 2], low, high, less);
    T* const below =
        partition_without_branches(first, last, [&](const T& x) { return less(x, pivot); });
    if (below == first) {
      first = partition_without_branches(first, last, [&](const T& x) { return !less(pivot, x); });
    } else {
      sort_part(first, below, from, to, less, rounds);
      first = below;
    }
  }
}

/// The number that sorting would put at index n. None is NaN, and they are left in another order.
template <class T>
T nth_smallest(std::vector<T>& numbers, std::size_t n) {
  T* const first = numbers.data();
  sort_part(first, first + numbers.size(), first + n, first + n + 1,
            [](T a, T b) { return a < b; });
  return first[n];
}

template <class Result>
void sort_neighbours(neighbours<Result>& found, std::size_t from, std::size_t to) {
  const auto nearer = [](const neighbour<Result>& a, const neighbour<Result>& b) {
    if (a.distance == b.distance) [[unlikely]] {
      return a.index < b.index;
    }
    return a.distance < b.distance;
  };
  neighbour<Result>* const first = found.data();
  sort_part(first, first + found.size(), first + from, first + to, nearer);
}

template <class Result>
void sort_neighbours(neighbours<Result>& found) {
  sort_neighbours(found, 0, found.size());
}

/// Drops all but the k nearest, and returns the last of those.
template <class Result>
neighbour<Result> keep_nearest(neighbours<Result>& found, std::size_t k) {
  sort_neighbours(found, k - 1, k);
  found.resize(k);
  return found.back();
}

}  // namespace farness::detail::inline FARNESS_FLAGS
