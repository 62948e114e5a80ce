#pragma once

// The forms that the formulas share. Only files built with the loops' flags include this.

#include <array>
#include <cmath>

#include "loop_shapes.hpp"
#include "sweep/formulas.hpp"

namespace bench {

template <class T, class Distance>
formula<T> formula_of(Distance /*stateless*/) {
  using Result = real_for<T>;
  static constexpr auto pair = [](const T* a, const T* b, std::size_t d) {
    return static_cast<Result>(Distance{}(a, b, d));
  };
  return {pair,
          [](const loop_task<T, Result>& task) {
            each_pair(task, [d = task.d](const T* a, const T* b) { return pair(a, b, d); });
          },
          [](const loop_task<T, Result>& given) {
            const auto [x, n, y, m, d, out] = given;
            for (std::size_t i = 0; i < n; ++i) out[i] = pair(x + i * d, y + i * d, d);
          }};
}

/// `finish(sums...)`, of the one, two or three terms that `terms(a, b)` gives.
template <class Terms, class Finish>
auto sums(const auto* a, const auto* b, std::size_t d, const Terms& terms, const Finish& finish) {
  using Totals = decltype(terms(*a, *b));
  constexpr std::size_t count = std::tuple_size_v<Totals>;
  typename Totals::value_type first = 0;
  auto second = first;
  auto third = first;
  for (std::size_t k = 0; k < d; ++k) {
    const Totals each = terms(a[k], b[k]);
    first += each[0];
    if constexpr (count > 1) second += each[1];
    if constexpr (count > 2) third += each[2];
  }
  return finish(first, second, third);
}

template <class T, class Terms, class Finish>
formula<T> of_sums(Terms /*stateless*/, Finish /*stateless*/) {
  return formula_of<T>(
      [](const T* a, const T* b, std::size_t d) { return sums(a, b, d, Terms{}, Finish{}); });
}

template <class T, class Term, class Finish>
formula<T> of_proportions(Term /*stateless*/, Finish /*stateless*/) {
  return formula_of<T>([](const T* a, const T* b, std::size_t d) {
    const T to_p = 1 / total(a, a + d);
    const T to_q = 1 / total(b, b + d);
    return sums(
        a, b, d, [=](T x, T y) { return std::array{Term{}(x * to_p, y * to_q)}; }, Finish{});
  });
}

inline constexpr auto squared_gap = [](auto a, auto b) { return std::array{(a - b) * (a - b)}; };
inline constexpr auto products = [](auto a, auto b) { return std::array{a * b, a * a, b * b}; };

inline constexpr auto plain_sum = [](auto sum, auto...) { return sum; };
inline constexpr auto root_of_sum = [](auto sum, auto...) { return std::sqrt(sum); };
inline constexpr auto ratio_of_sums = [](auto above, auto below, auto) { return above / below; };

}  // namespace bench
