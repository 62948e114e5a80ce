#pragma once

// Reads points, and runs a fold's `summarize` and `prepare` hooks on them, for packing.

#include <algorithm>
#include <array>
#include <cstddef>
#include <farness/concepts.hpp>
#include <farness/detail/engine/packing.hpp>
#include <farness/detail/fold/along.hpp>
#include <farness/detail/fold/hooks.hpp>
#include <farness/detail/simd/dispatch.hpp>
#include <type_traits>
#include <utility>

namespace farness::detail::inline FARNESS_FLAGS {

/// What `summarize` returns, unless the fold says that its points come with `summary_size` numbers.
template <class Fold, class V, class Point>
auto summary_of() {
  if constexpr (requires { Fold::summary_size; }) {
    return std::type_identity<std::array<V, Fold::summary_size>>{};
  } else {
    return std::type_identity<decltype(detail::summarize(std::declval<const Fold&>(),
                                                         std::declval<Point>()))>{};
  }
}

/// The types that pass between a fold's hooks.
template <class Fold, class T, class Tier = simd::scalar::tier>
struct fold_types {
  using lanes = simd::lanes_t<Tier, T>;
  using point = point_along<Tier, T, contiguous_cursor<T>>;
  using summary = typename decltype(summary_of<Fold, lanes, point>())::type;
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
  static constexpr auto needs = simd::extension_of<Fold>;

  /// `raw` may be `planes` itself.
  template <class Tier, class Raw>
  FARNESS_INLINE static void run(std::size_t length, const Fold* fold, const Raw* raw,
                                 [[maybe_unused]] T* planes, [[maybe_unused]] T* summary_numbers) {
    using types = fold_types<Fold, T, Tier>;
    using V = typename types::lanes;
    const auto summary =
        detail::summarize(*fold, point_along<Tier, T, contiguous_cursor<Raw>>{{}, length, {raw}});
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
  constexpr bool given_summary = requires { Fold::summary_size; };
  if constexpr (types::changes_coordinates ||
                (parts_in<typename types::summary> > 0 && !given_summary)) {
    simd::dispatch_along<prepare_job<Fold, T>>(length, &fold, raw, room, summary);
  }
  return types::changes_coordinates ? room : raw;
}

/// The points of an X, read and prepared on demand.
template <class Fold, class Reader, class X>
class preparing {
  using T = typename Reader::element;
  static constexpr bool may_doubt = requires(const Reader& reader, const point_t<X>& point) {
    reader.doubt(point, static_cast<const T*>(nullptr));
  };

 public:
  preparing(const Fold& fold, const Reader& reader, const X& points)
      : fold_(&fold), reader_(&reader), points_(&points) {}

  /// It refers to this object.
  [[nodiscard]] point_source<T> source() const { return {count_of(*points_), *this, may_doubt}; }

  prepared_point<T> operator()(std::size_t i, T* room, T* summary) const {
    const point_t<X>& point = point_at(*points_, i);
    if constexpr (fold_types<Fold, T>::changes_coordinates &&
                  requires { reader_->halves_of(point); }) {
      // They are widened as they are prepared, which saves a pass.
      simd::dispatch_along<prepare_job<Fold, T>>(reader_->width, fold_, reader_->halves_of(point),
                                                 room, summary);
      return {room};
    } else {
      return read_and_prepare(point, room, summary);
    }
  }

 private:
  prepared_point<T> read_and_prepare(const point_t<X>& point, T* room, T* summary) const {
    const T* raw = reader_->read(point, room);
    if (!has_lasting_points<X> && raw != room) {
      std::copy_n(raw, reader_->width, room);
      raw = room;
    }
    double doubt = 0;
    if constexpr (may_doubt) doubt = reader_->doubt(point, raw);
    const T* const prepared = prepare_point(*fold_, raw, reader_->width, room, summary);
    if constexpr (requires { reader_->amend(point, summary); }) reader_->amend(point, summary);
    return {prepared, doubt};
  }

  const Fold* fold_;
  const Reader* reader_;
  const X* points_;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
