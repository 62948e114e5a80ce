#pragma once

#include <cstddef>
#include <farness/detail/adaptors/adapting.hpp>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

/// The steps of a fold, each times its coordinate's weight. `Held` is the fold or a reference to
/// it.
template <class Held, class Weight = double, class Fold = std::remove_cvref_t<Held>>
struct weighted_steps {
  static constexpr bool costly = is_costly<Fold>;
  Held fold;
  const Weight* weights;

  template <class V, class... Coordinates>
  FARNESS_INLINE auto start_for() const {
    return detail::start<V>(fold, std::type_identity<Coordinates>{}...);
  }
  FARNESS_INLINE auto combine(const auto& x, const auto& y) const {
    return detail::combine(fold, x, y);
  }
  FARNESS_INLINE auto step_at(const auto& total, const auto& column, const auto&... x) const {
    return weighted_step(fold, total, column(weights), x...);
  }
};

/// A point or a pair, all of whose sums are weighted.
template <class Walker, class Weight>
FARNESS_INLINE auto with_weights(const Walker& plain, const Weight* weights) {
  const auto run = [&plain, weights]<class Fold>(const Fold& fold) FARNESS_LAMBDA {
    return plain.reduce(weighted_steps<const Fold&, Weight>{fold, weights});
  };
  if constexpr (requires { plain.left; }) {
    return walker_of(plain.length, run, plain.left, plain.right);
  } else {
    return walker_of(plain.length, run);
  }
}

template <class Walker>
using with_weights_t =
    decltype(with_weights(std::declval<const Walker&>(), std::declval<const double*>()));

template <class Fold>
struct weighted_fold : weighted_steps<Fold> {
  /// A float's range has no room for weights.
  using least_precision = double;
  static constexpr std::size_t registers_per_pair = 2;

  using weighted_steps<Fold>::fold;
  using weighted_steps<Fold>::weights;

  FARNESS_INLINE auto summarize(const auto& point) const {
    return detail::summarize(fold, with_weights(point, weights));
  }
  template <class V, class Summary>
    requires prepares<Fold, V, Summary>
  FARNESS_INLINE auto prepare(const V& x, const Summary& summary) const {
    return detail::prepare(fold, x, summary);
  }
  FARNESS_INLINE auto finish(const auto& total, const auto& pair) const {
    return detail::finish(fold, total, with_weights(pair, weights));
  }

  template <class Total, class Pair>
    requires has_careful_form<Fold, Total, with_weights_t<Pair>>
  FARNESS_INLINE auto suspect(const Total& total, const Pair& pair) const {
    return fold.suspect(total, with_weights(pair, weights));
  }
  FARNESS_INLINE auto careful(const auto& total, const auto& pair) const {
    return fold.careful(total, with_weights(pair, weights));
  }

  template <class Pair>
    requires requires(const Fold& plain, const with_weights_t<Pair>& pair) { plain.alone(pair); }
  FARNESS_INLINE auto alone(const Pair& pair) const {
    return fold.alone(with_weights(pair, weights));
  }
};

}  // namespace farness::detail::inline FARNESS_FLAGS
