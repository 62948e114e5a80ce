#pragma once

// Runs a fold's `summarize` and `prepare` hooks on one point, for packing.

#include <cstddef>
#include <farness/detail/fold/along.hpp>
#include <farness/detail/fold/hooks.hpp>
#include <farness/detail/simd/dispatch.hpp>
#include <type_traits>
#include <utility>

namespace farness::detail::inline FARNESS_FLAGS {

/// The types that pass between a fold's hooks.
template <class Fold, class T, class Tier = simd::scalar::tier>
struct fold_types {
  using lanes = simd::lanes_t<Tier, T>;
  using point = point_along<Tier, T, contiguous_cursor<T>>;
  using summary = decltype(detail::summarize(std::declval<const Fold&>(), std::declval<point>()));
  using coordinate = decltype(detail::prepare(std::declval<const Fold&>(), std::declval<lanes>(),
                                              std::declval<summary>()));
  using total =
      decltype(detail::start<lanes>(std::declval<const Fold&>(), std::type_identity<coordinate>{},
                                    std::type_identity<coordinate>{}));

  static constexpr bool changes_coordinates = prepares<Fold, lanes, summary>;
};

template <class Fold, class T>
struct prepare_job {
  using element = T;
  static constexpr bool counts_bits = simd::counts_bits<Fold>;

  /// `raw` may be `planes` itself.
  template <class Tier>
  FARNESS_INLINE static void run(std::size_t length, const Fold* fold, const T* raw,
                                 [[maybe_unused]] T* planes, [[maybe_unused]] T* summary_numbers) {
    using types = fold_types<Fold, T, Tier>;
    using V = typename types::lanes;
    const auto summary = detail::summarize(*fold, typename types::point{{}, length, {raw}});
    if constexpr (parts_in<typename types::summary> > 0) {
      for (std::size_t s = 0; s < parts_in<typename types::summary>; ++s) {
        summary_numbers[s] = part(summary, s).first();
      }
    }
    if constexpr (types::changes_coordinates) {
      if (length == 0) return;
      // The last register overlaps the one before, so it is read before that one is written.
      const std::size_t last = length - V::size;
      const V tail = V::load(raw + last);
      for (std::size_t next = 0; next < length; next += V::size) {
        const std::size_t k = next < last ? next : last;
        const auto prepared = detail::prepare(*fold, k < last ? V::load(raw + k) : tail, summary);
#pragma GCC unroll 8
        for (std::size_t p = 0; p < parts_in<typename types::coordinate>; ++p) {
          part(prepared, p).store(planes + p * length + k);
        }
      }
    }
  }
};

/// Returns the prepared point, which is `raw` itself if the fold has no `prepare`.
template <class Fold, class T>
const T* prepare_point([[maybe_unused]] const Fold& fold, const T* raw,
                       [[maybe_unused]] std::size_t length, T* room, [[maybe_unused]] T* summary) {
  using types = fold_types<Fold, T>;
  if constexpr (types::changes_coordinates || parts_in<typename types::summary> > 0) {
    simd::dispatch_along<prepare_job<Fold, T>>(length, &fold, raw, room, summary);
  }
  return types::changes_coordinates ? room : raw;
}

}  // namespace farness::detail::inline FARNESS_FLAGS
