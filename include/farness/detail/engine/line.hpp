#pragma once

// Measures a line of pairs between two stretches: a lane to each if the metric allows, and
// otherwise one by one.

#include <cstddef>
#include <farness/detail/engine/buffer.hpp>
#include <farness/detail/families/basic_metric.hpp>
#include <farness/detail/fold/lists.hpp>
#include <functional>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

/// The distance between two points that have passed the metric's checks, which a family can then
/// leave out if it has `measure<true>`.
template <class M, class A, class B>
FARNESS_INLINE auto measure_checked(const M& metric, const A& a, const B& b) {
  if constexpr (requires {
                  requires has_family<M>;
                  family_for<M, A, B>::template measure<true>(metric, a, b);
                }) {
    return family_for<M, A, B>::template measure<true>(metric, a, b);
  } else if constexpr (has_family<M>) {
    return metric(a, b);  // std::invoke would not be inlined
  } else {
    return std::invoke(metric, a, b);
  }
}

/// The pairs (left[i + n × down], right[j + n × across]) for n below `count`: a row, a column or a
/// diagonal. Their distances go to out[n × stride].
template <class Result>
struct line_of_pairs {
  std::size_t count;
  std::size_t i;
  std::size_t down;
  std::size_t j;
  std::size_t across;
  Result* out;
  std::ptrdiff_t stride;
};

template <class M, class Left, class Right, class Result>
concept measured_in_lists =
    lists_round_as_pairs && has_family<M> &&
    requires(const M& metric, const list_side<Left>& a, const list_side<Right>& b, Result* out) {
      M::family::measure_list(metric, a, b, pairs_at_once, out);
    };

/// The points have been checked, but for any signs that can wait, and are all as long as each
/// other. Lists take time to compile, and may be left out where they would seldom serve.
template <bool InLists = true, class M, class Left, class Right, class Result>
[[gnu::noinline]] void measure_line(const M& metric, const Left& given_left,
                                    const Right& given_right, const line_of_pairs<Result> line) {
  // No call can change a local copy, so it need not be read again after each.
  const std::conditional_t<std::is_trivially_copyable_v<Left>, Left, const Left&> left = given_left;
  const std::conditional_t<std::is_trivially_copyable_v<Right>, Right, const Right&> right =
      given_right;
  std::size_t listed = 0;
  bool sure = true;
  if constexpr (InLists && measured_in_lists<M, Left, Right, Result>) {
    const bool may_list = line.stride == 1 && simd::has_common_tier();
    const std::size_t end = may_list ? line.count - line.count % list_multiple : 0;
    while (listed < end) {
      const std::size_t count = smaller(pairs_at_once, end - listed);
      const listing done = M::family::measure_list(
          metric, list_side<Left>{left, line.i + listed * line.down, line.down},
          list_side<Right>{right, line.j + listed * line.across, line.across}, count,
          line.out + listed);
      if (done == listing::declined) break;
      sure = sure && done == listing::whole;
      listed += count;
    }
  }
  for (std::size_t n = sure ? listed : 0; n < line.count; ++n) {
    if (n < listed && !simd::is_nan(line.out[n])) continue;
    const typename Left::point& a = left[line.i + n * line.down];
    const typename Right::point& b = right[line.j + n * line.across];
    line.out[static_cast<std::ptrdiff_t>(n) * line.stride] = measure_checked(metric, a, b);
  }
}

}  // namespace farness::detail::inline FARNESS_FLAGS
