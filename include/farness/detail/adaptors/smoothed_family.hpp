#pragma once

// The family of metrics that add a pseudocount to each coordinate, and then defer to another.

#include <algorithm>
#include <cstddef>
#include <farness/detail/families/vectors.hpp>
#include <span>

namespace farness::detail::inline FARNESS_FLAGS {

/// A point with the pseudocount added, in T.
template <class T>
class shifted_point {
 public:
  template <class P>
  shifted_point(const P& point, double pseudocount) : length_(length_of(point)), counts_(length_) {
    const auto& in_place = stored(point);
    copy_shifted(elements_of(in_place), static_cast<T>(pseudocount), counts_.data());
  }

  [[nodiscard]] std::span<const T> counts() const { return {counts_.begin(), length_}; }

 private:
  std::size_t length_;
  copied_elements<T> counts_;
};

template <class Reader, class Result>
struct smoothing_reader {
  using element = typename Reader::element;
  static constexpr bool costly = is_costly<Reader>;
  const Reader& plain;
  double pseudocount;
  std::size_t width = plain.width;

  const element* read(const auto& point, element* scratch) const {
    const shifted_point<Result> shifted(point, pseudocount);
    const element* const numbers = plain.read(shifted.counts(), scratch);
    if (numbers != scratch) std::copy_n(numbers, width, scratch);
    return scratch;
  }
};

/// Stands in for the engine in the plain metric's plan.
template <class Engine, class Metric>
struct smoothing_engine {
  using result = typename Engine::result;
  const Engine& engine;
  const Metric& metric;

  void loop(const auto& /*plain*/, const auto& x, const auto& y) const {
    engine.loop(metric, x, y);
  }

  template <class Reader>
  void tiles(const auto& fold, const Reader& reader, const auto& x, const auto& y) const {
    engine.tiles(fold, smoothing_reader<Reader, result>{reader, metric.pseudocount()}, x, y);
  }
};

template <class Family>
struct smoothed_family : Family {
  template <class Metric, class A, class B>
  static auto measure(const Metric& metric, const A& a, const B& b) {
    check_pair<smoothed_family>(metric, a, b);
    using shifted = shifted_point<typename Family::template result<A, B>>;
    return metric.unsmoothed()(shifted(a, metric.pseudocount()).counts(),
                               shifted(b, metric.pseudocount()).counts());
  }

  template <class Metric, class X, class Y, class Engine>
  static void plan(const Metric& metric, const X& x, const Y& y, std::size_t length,
                   const Engine& engine) {
    Family::plan(metric.unsmoothed(), x, y, length,
                 smoothing_engine<Engine, Metric>{engine, metric});
  }
};

}  // namespace farness::detail::inline FARNESS_FLAGS
