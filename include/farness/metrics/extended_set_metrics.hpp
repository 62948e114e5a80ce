#pragma once

// Set metrics extended to vectors, with a·b for the size of the intersection. On 0s and 1s they are
// `jaccard` and `dice`. Two zero vectors give 0.

#include <farness/detail/fold/relative_gap.hpp>
#include <farness/fold.hpp>
#include <string_view>

namespace farness {

/// 1 − a·b / (|a|² + |b|² − a·b): one minus Tanimoto's coefficient. It has no triangle inequality.
struct extended_jaccard : fold<extended_jaccard>, folds::relative_gap<extended_jaccard> {
  static constexpr std::string_view name = "extended_jaccard";
  FARNESS_INLINE static constexpr metric_properties properties() { return semimetric; }

  /// Tanimoto's coefficient.
  template <class A, class B>
  [[nodiscard]] FARNESS_INLINE auto similarity(const A& a, const B& b) const {
    return 1 - static_cast<family::result<A, B>>((*this)(a, b));
  }

  FARNESS_INLINE static auto ratio(const auto& gap, const auto& size) {
    return 2 * gap / (size + gap);
  }
};

/// 1 − 2 a·b / (|a|² + |b|²).
struct extended_dice : fold<extended_dice>, folds::relative_gap<extended_dice> {
  static constexpr std::string_view name = "extended_dice";
  FARNESS_INLINE static constexpr metric_properties properties() { return semimetric; }

  /// 2 a·b / (|a|² + |b|²)
  template <class A, class B>
  [[nodiscard]] FARNESS_INLINE auto similarity(const A& a, const B& b) const {
    return 1 - static_cast<family::result<A, B>>((*this)(a, b));
  }

  FARNESS_INLINE static auto ratio(const auto& gap, const auto& size) { return gap / size; }
};

}  // namespace farness
