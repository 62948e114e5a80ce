#pragma once

#include <farness/detail/families/sets.hpp>
#include <string_view>

namespace farness {

// SciPy's other measures on rows of flags. Of n flags, `both` are set in both rows, `neither` in
// neither, and `one` in only one. 0/0 is 0. See `set_metric` for the errors.

/// 2 one / (n + one).
struct rogers_tanimoto : set_metric<rogers_tanimoto, detail::flags_family> {
  static constexpr std::string_view name = "rogers_tanimoto";
  FARNESS_INLINE static constexpr metric_properties properties() { return true_metric; }

  FARNESS_INLINE static auto distance_of(const auto& n) {
    return detail::over(2 * n.only_one(), n.length + n.only_one());
  }
};

/// (n − both) / n. A row is at 0 from itself only if all its flags are set.
struct russell_rao : set_metric<russell_rao, detail::flags_family> {
  static constexpr std::string_view name = "russell_rao";
  FARNESS_INLINE static constexpr metric_properties properties() {
    return {.symmetric = true, .triangle_inequality = true, .never_negative = true};
  }

  FARNESS_INLINE static auto distance_of(const auto& n) {
    return detail::over(n.length - n.shared, n.length);
  }
};

/// 2 one / (both + 2 one). It needs no n, so it also takes sets of items.
struct sokal_sneath : set_metric<sokal_sneath> {
  static constexpr std::string_view name = "sokal_sneath";
  static constexpr bool closest_when_nested = true;
  FARNESS_INLINE static constexpr metric_properties properties() { return true_metric; }

  FARNESS_INLINE static auto distance_of(const auto& n) {
    return detail::over(2 * n.only_one(), 2 * n.only_one() + n.shared);
  }
};

/// 2 R / (both × neither + R), within [0, 2], where R is |A − B| × |B − A|.
struct yule : set_metric<yule, detail::flags_family> {
  static constexpr std::string_view name = "yule";
  FARNESS_INLINE static constexpr metric_properties properties() { return semimetric; }

  FARNESS_INLINE static auto distance_of(const auto& n) {
    const auto neither = at_least(n.length - n.shared - n.only_one(), 0);
    const auto crossed = n.only_left() * n.only_right();
    return detail::over(2 * crossed, n.shared * neither + crossed);
  }
};

}  // namespace farness
