#pragma once

// The family of metrics that are Manhattan between two cumulative distributions.

#include <array>
#include <cstddef>
#include <farness/detail/families/vectors.hpp>
#include <farness/metrics/manhattan.hpp>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

/// Adds in runs, so that rounding does not grow with the length.
template <class V>
class running_sum {
 public:
  /// Adds the n-th number.
  FARNESS_INLINE void add(std::size_t n, const V& x) {
    constexpr std::size_t run_length = 1024;
    run_ = run_ + x;
    if (n % run_length == run_length - 1) [[unlikely]] {
      before_ = total();
      run_ = 0;
    }
  }
  [[nodiscard]] FARNESS_INLINE V total() const { return run_ + before_; }

 private:
  V before_ = 0;
  V run_ = 0;
};

/// A point's counts, and two factors that make them sum to 1.
template <class Wide, class Cursor>
struct histogram {
  Cursor counts;
  Wide scale;
  Wide share;
};

struct scaled_counts {
  double scale;
  FARNESS_INLINE auto term(const auto& x) const { return x * scale; }
};

template <class Counts, class Wide>
FARNESS_INLINE auto histogram_of(const Counts& counts, Wide sum) {
  double scale = 1;
  if (!(sum < 0x1p1000 && sum > 0x1p-1000)) [[unlikely]] {
    scale = sum > 1 ? 0x1p-128 : 0x1p128;
    sum = total_along<Wide>(scaled_counts{scale}, counts.size(), cursor_of(counts));
  }
  const auto share = 1 / lane(sum);
  return histogram<Wide, decltype(cursor_of(counts))>{cursor_of(counts), scale, share.first()};
}

/// A histogram's cumulative distribution, rounded to T, one register of bins after another.
template <class T, class V, class Histogram>
struct cumulative_shares {
  const Histogram& bins;
  running_sum<V> so_far = {};

  /// The n-th register, which starts at bin k. The lanes that are `ahead` belong to the next.
  FARNESS_INLINE V next(std::size_t n, std::size_t k, const auto& ahead) {
    const V within =
        simd::running_totals(select(ahead, 0, bins.counts.template load<V>(k)) * bins.scale);
    std::array<T, V::size> rounded;
    ((so_far.total() + within) * bins.share).store(rounded.data());
    so_far.add(n, simd::last_lane(within));
    if constexpr (simd::fast_math) {
      for (T& share : rounded) share = simd::rounded_to<T>(share);
    }
    return V::load(rounded.data());
  }
};

/// Calls `visit(n, k, ahead)` for each register. The first overlaps the second.
template <class V, class Visit>
FARNESS_INLINE void for_each_register_of_bins(std::size_t length, const Visit& visit) {
  if (length == 0) return;
  const std::size_t head = (length - 1) % V::size + 1;
  visit(0, 0, V::indices() >= head);
  for (std::size_t n = 1, k = head; k < length; ++n, k += V::size) visit(n, k, !V::from_lane(0));
}

template <class T>
struct cumulating_job {
  using element = std::common_type_t<T, double>;

  template <class Tier, class Histogram>
  FARNESS_INLINE static void run(std::size_t length, const Histogram* bins, T* out) {
    using V = simd::lanes_t<Tier, element>;
    cumulative_shares<T, V, Histogram> shares{*bins};
    for_each_register_of_bins<V>(length,
                                 [&](std::size_t n, std::size_t k, const auto& ahead)
                                     FARNESS_LAMBDA { shares.next(n, k, ahead).store(out + k); });
  }
};

template <class T>
struct cumulative_pair_job {
  using element = std::common_type_t<T, double>;

  template <class Tier, class A, class B>
  FARNESS_INLINE static T run(std::size_t length, const A* a, const B* b) {
    using V = simd::lanes_t<Tier, element>;
    cumulative_shares<T, V, A> p{*a};
    cumulative_shares<T, V, B> q{*b};
    running_sum<V> work;
    for_each_register_of_bins<V>(
        length, [&](std::size_t n, std::size_t k, const auto& ahead) FARNESS_LAMBDA {
          work.add(n, select(ahead, 0, manhattan::term(p.next(n, k, ahead), q.next(n, k, ahead))));
        });
    return simd::rounded_to<T>(combine_lanes(manhattan{}, work.total()).first());
  }
};

template <class T>
struct cumulative_reader {
  using element = T;
  static constexpr bool costly = true;
  std::size_t width;

  template <class P>
  const T* read(const P& point, T* scratch) const {
    const auto& in_place = stored(point);
    const auto counts = elements_of(in_place);
    const auto bins = histogram_of(counts, total_along<std::common_type_t<T, double>>(
                                               scaled_counts{1}, width, cursor_of(counts)));
    simd::dispatch_along<cumulating_job<T>>(width, &bins, scratch);
    return scratch;
  }
};

struct cumulative_family : vector_family {
  template <class Metric, class A, class B>
  static auto measure(const Metric& metric, const A& a, const B& b) {
    using T = result<A, B>;
    const auto& stored_a = stored(a);
    const auto& stored_b = stored(b);
    const auto check = [&] { check_pair<cumulative_family>(metric, stored_a, stored_b); };
    const std::size_t length = length_of(stored_a);
    if (length != length_of(stored_b) || !exact_in_double<A, B>) check();
    if (length == 0) return simd::not_a_number<T>();
    const auto sums = total_of_pair<std::common_type_t<T, double>>(
        both_sums{}, elements_of(stored_a), elements_of(stored_b), check);
    const auto p = histogram_of(elements_of(stored_a), sums[0]);
    const auto q = histogram_of(elements_of(stored_b), sums[1]);
    return simd::dispatch_along<cumulative_pair_job<T>>(length, &p, &q);
  }

  template <class Metric, class X, class Y, class Engine>
  static void plan(const Metric& metric, const X& x, const Y& y, std::size_t length,
                   const Engine& engine) {
    if (length == 0) return engine.loop(metric, x, y);
    engine.tiles(manhattan{}, cumulative_reader<typename Engine::result>{length}, x, y);
  }
};

}  // namespace farness::detail::inline FARNESS_FLAGS
