#pragma once

// The forms that the loops share. Only files built with their flags include this.

#include <bit>
#include <numeric>
#include <vector>

#include "loops.hpp"

namespace bench {

template <class T, class Result, class Distance>
void each_pair(const loop_task<T, Result> task, const Distance& distance) {
  for (std::size_t i = 0; i < task.n; ++i) {
    for (std::size_t j = 0; j < task.m; ++j) {
      task.out[i * task.m + j] = distance(task.x + i * task.d, task.y + j * task.d);
    }
  }
}

template <class T, class Term, class Finish>
void sum_each_pair(const loop_task<T>& task, const Term& term, const Finish& finish) {
  each_pair(task, [&, d = task.d](const T* a, const T* b) {
    T sum = 0;
    for (std::size_t k = 0; k < d; ++k) sum += term(a[k], b[k]);
    return finish(sum);
  });
}

inline constexpr auto as_it_is = [](auto sum) { return sum; };

/// The same, on rows that are first divided by their size, each once.
template <class T, class Size, class Term, class Finish>
void sum_normalised(loop_task<T> task, const Size& size, const Term& term, const Finish& finish) {
  const auto normalised = [&](const T* rows, std::size_t count) {
    std::vector<T> copy(rows, rows + count * task.d);
    for (T* row = copy.data(); row != copy.data() + copy.size(); row += task.d) {
      const T divisor = size(row, row + task.d);
      for (std::size_t k = 0; k < task.d; ++k) row[k] /= divisor;
    }
    return copy;
  };
  const std::vector<T> x = normalised(task.x, task.n);
  const std::vector<T> y = normalised(task.y, task.m);
  task.x = x.data();
  task.y = y.data();
  sum_each_pair(task, term, finish);
}

inline constexpr auto total = [](auto* first, auto* last) { return std::reduce(first, last); };

/// `ratio(in both, in either)` for each pair.
template <class Ratio>
void count_each_pair(const loop_task<std::uint64_t, double>& task, const Ratio& ratio) {
  each_pair(task, [&, d = task.d](const std::uint64_t* a, const std::uint64_t* b) {
    int both = 0;
    int either = 0;
    for (std::size_t k = 0; k < d; ++k) {
      both += std::popcount(a[k] & b[k]);
      either += std::popcount(a[k] | b[k]);
    }
    return either == 0 ? 0 : ratio(both, either);
  });
}

}  // namespace bench
