#pragma once

// The family of metrics that are Manhattan between two cumulative distributions.

#include <cstddef>
#include <farness/detail/families/vectors.hpp>
#include <farness/metrics/manhattan.hpp>
#include <span>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

template <class T>
struct cumulative_reader {
  using element = T;
  std::size_t width;

  template <class P>
  const T* read(const P& point, T* scratch) const {
    using Sum = std::common_type_t<T, double>;
    const auto& in_place = stored(point);
    copied_elements<Sum> sums(width);
    Sum total = accumulate<Sum>(elements_of(in_place), 1, sums.data());
    if (!(total < 0x1p1000 && total > 0x1p-1000)) {
      total = accumulate<Sum>(elements_of(in_place), total > 1 ? 0x1p-128 : 0x1p128, sums.data());
    }
    const Sum share = 1 / total;
    for (std::size_t k = 0; k < width; ++k) scratch[k] = static_cast<T>(sums.data()[k] * share);
    return scratch;
  }

 private:
  /// In runs, so that rounding does not grow with the length.
  template <class Sum>
  static Sum accumulate(const auto& counts, Sum scale, Sum* sums) {
    constexpr std::size_t run_length = 1024;
    Sum before = 0;
    for (std::size_t first = 0; first < counts.size(); first += run_length) {
      const std::size_t last =
          counts.size() - first < run_length ? counts.size() : first + run_length;
      simd::scalar::lanes<Sum> run = 0;
      for (std::size_t k = first; k < last; ++k) {
        run = run + static_cast<Sum>(counts[k]) * scale;
        sums[k] = (run + before).first();
      }
      before = sums[last - 1];
    }
    return before;
  }
};

struct cumulative_family : vector_family {
  template <class Metric, class A, class B>
  static auto measure(const Metric& metric, const A& a, const B& b) {
    using T = result<A, B>;
    const cumulative_reader<T> reader{check_pair<cumulative_family>(metric, a, b)};
    if (reader.width == 0) return simd::not_a_number<T>();
    copied_elements<T> left(reader.width);
    copied_elements<T> right(reader.width);
    return manhattan{}(std::span(reader.read(a, left.data()), reader.width),
                       std::span(reader.read(b, right.data()), reader.width));
  }

  template <class Metric, class X, class Y, class Engine>
  static void plan(const Metric& metric, const X& x, const Y& y, std::size_t length,
                   const Engine& engine) {
    if (length == 0) return engine.loop(metric, x, y);
    engine.tiles(manhattan{}, cumulative_reader<typename Engine::result>{length}, x, y);
  }
};

}  // namespace farness::detail::inline FARNESS_FLAGS
