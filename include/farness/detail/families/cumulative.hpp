#pragma once

// The family of metrics that are Manhattan between two cumulative distributions.

#include <cstddef>
#include <farness/detail/families/vectors.hpp>
#include <farness/metrics/manhattan.hpp>
#include <span>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

/// Adds in runs, so that rounding does not grow with the length.
template <class T>
class running_sum {
  using V = simd::scalar::lanes<std::common_type_t<T, double>>;

 public:
  /// Adds the k-th number, and returns the sum so far.
  FARNESS_INLINE V add(std::size_t k, const V& x) {
    constexpr std::size_t run_length = 1024;
    if (k % run_length == 0) [[unlikely]] {
      before_ = total();
      run_ = 0;
    }
    run_ = run_ + x;
    return total();
  }
  [[nodiscard]] FARNESS_INLINE V total() const { return run_ + before_; }

 private:
  V before_ = 0;
  V run_ = 0;
};

struct sum_of_numbers {
  FARNESS_INLINE static auto term(const auto& x) { return x; }
};

/// A point's cumulative distribution, rounded to T, one bin after another.
template <class T, class Counts>
class cumulative_shares {
  using V = simd::scalar::lanes<std::common_type_t<T, double>>;

 public:
  explicit cumulative_shares(Counts counts) : counts_(counts) {
    V sum = fold_point<simd::element_t<V>, sum_of_numbers>(counts);
    if (!any((sum < 0x1p1000) & (sum > 0x1p-1000))) {
      scale_ = select(sum > 1, V(0x1p-128), V(0x1p128));
      sum = scaled_total();
    }
    share_ = 1 / sum;
  }

  FARNESS_INLINE simd::scalar::lanes<T> next(std::size_t k) {
    return (so_far_.add(k, count(k)) * share_).first();
  }

 private:
  [[nodiscard]] FARNESS_INLINE V count(std::size_t k) const {
    return V::load(&counts_[k]) * scale_;
  }
  [[nodiscard]] FARNESS_INLINE V scaled_total() const {
    running_sum<T> sum;
    for (std::size_t k = 0; k < counts_.size(); ++k) sum.add(k, count(k));
    return sum.total();
  }

  Counts counts_;
  V scale_ = 1;
  V share_ = 0;
  running_sum<T> so_far_;
};

template <class T, class Counts>
FARNESS_INLINE cumulative_shares<T, Counts> shares_of(const Counts& counts) {
  return cumulative_shares<T, Counts>(counts);
}

template <class T>
struct cumulative_reader {
  using element = T;
  static constexpr bool costly = true;
  std::size_t width;

  template <class P>
  const T* read(const P& point, T* scratch) const {
    const auto& in_place = stored(point);
    auto shares = shares_of<T>(elements_of(in_place));
    for (std::size_t k = 0; k < width; ++k) scratch[k] = shares.next(k).first();
    return scratch;
  }
};

struct cumulative_family : vector_family {
  template <class Metric, class A, class B>
  static auto measure(const Metric& metric, const A& a, const B& b) {
    using T = result<A, B>;
    const auto& stored_a = stored(a);
    const auto& stored_b = stored(b);
    const std::size_t length = check_pair<cumulative_family>(metric, stored_a, stored_b);
    if (length == 0) return simd::not_a_number<T>();
    auto p = shares_of<T>(elements_of(stored_a));
    auto q = shares_of<T>(elements_of(stored_b));
    running_sum<T> work;
    for (std::size_t k = 0; k < length; ++k) {
      work.add(k, manhattan::term(p.next(k), q.next(k)).first());
    }
    return static_cast<T>(work.total().first());
  }

  template <class Metric, class X, class Y, class Engine>
  static void plan(const Metric& metric, const X& x, const Y& y, std::size_t length,
                   const Engine& engine) {
    if (length == 0) return engine.loop(metric, x, y);
    engine.tiles(manhattan{}, cumulative_reader<typename Engine::result>{length}, x, y);
  }
};

}  // namespace farness::detail::inline FARNESS_FLAGS
