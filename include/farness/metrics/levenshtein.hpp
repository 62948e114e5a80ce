#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <farness/detail/edit_distance.hpp>
#include <farness/detail/families/basic_metric.hpp>
#include <string_view>

namespace farness {
namespace detail::inline FARNESS_FLAGS {

template <class P>
concept editable = sequence<P> || (read_as_a<P, meaning::symbols> && sequence<bare_t<P>>);

/// The family of metrics on two sequences of any lengths.
struct edit_family {
  static constexpr bool any_lengths = true;

  template <class A, class B>
  static constexpr bool accepts = editable<A> && editable<B> &&
                                  requires(const symbol_t<A>& a, const symbol_t<B>& b) { a == b; };

  template <class A, class B>
  static void explain() {
    static_assert(never<A, B>,
                  "farness: levenshtein takes two sequences whose elements compare with ==");
  }

  template <class A, class B>
  using result = std::uint32_t;

  template <class A, class B, class Metric, class P>
  static std::size_t check(const Metric& /*metric*/, const P& point, point_label label) {
    check_countable(Metric::name, length_of(bare(point)), label);
    return 0;
  }

  template <class Metric, class A, class B>
  static std::uint32_t measure(const Metric& metric, const A& a, const B& b) {
    check_pair<edit_family>(metric, a, b);
    return static_cast<std::uint32_t>(with_symbols(a, [&](auto left) {
      return with_symbols(b, [&](auto right) { return edit_distance(left, right); });
    }));
  }

  template <class Metric, class X, class Y, class Engine>
  static void plan(const Metric& metric, const X& x, const Y& y, std::size_t /*length*/,
                   const Engine& engine) {
    engine.loop(metric, x, y);
  }
};

}  // namespace detail::inline FARNESS_FLAGS

/// The fewest insertions, deletions and substitutions that turn one sequence into another. The
/// elements of a std::string are bytes, and those of a std::u32string are code points.
/// Throws std::length_error from 2^32 elements.
struct levenshtein : basic_metric<levenshtein, detail::edit_family> {
  static constexpr std::string_view name = "levenshtein";
  FARNESS_INLINE static constexpr metric_properties properties() { return true_metric; }

  /// 1 − distance / the longer length. Two empty sequences give 1.
  template <class A, class B>
  [[nodiscard]] FARNESS_INLINE double similarity(const A& a, const B& b) const {
    const std::size_t edits = (*this)(a, b);
    const auto longer = std::max<std::size_t>(detail::length_of(detail::bare(a)),
                                              detail::length_of(detail::bare(b)));
    return longer == 0 ? 1 : static_cast<double>(longer - edits) / static_cast<double>(longer);
  }
};

}  // namespace farness
