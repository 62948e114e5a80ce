#pragma once

// What `pairwise_into` asks of the user's output before it writes any.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <farness/detail/engine/checks.hpp>
#include <farness/detail/engine/output.hpp>
#include <farness/detail/points/elements.hpp>
#include <farness/detail/points/non_zeros.hpp>
#include <farness/lat_lon.hpp>
#include <farness/readings.hpp>
#include <limits>
#include <memory>
#include <string_view>
#include <type_traits>
#include <utility>

namespace farness::detail::inline FARNESS_FLAGS {

/// The bytes that a matrix occupies: evenly spaced lines of evenly spaced entries. It is exact, so
/// that the output may be one block of a matrix and the points another.
class footprint {
 public:
  template <class T>
  explicit footprint(const output_matrix<T>& out)
      : lowest_(address(out.at(out.row_stride < 0 ? out.rows - 1 : 0,
                               out.column_stride < 0 ? out.columns - 1 : 0))),
        entry_(sizeof(T)),
        inner_(axis_of(out.columns, out.column_stride, sizeof(T))),
        outer_(axis_of(out.rows, out.row_stride, sizeof(T))) {
    if (inner_.step > outer_.step) std::swap(inner_, outer_);
  }

  /// Whether any byte from `first` to the end of `last` lies between the lowest and the highest.
  template <class T>
  [[nodiscard]] FARNESS_INLINE bool spans(const T* first, const T* last) const {
    if (address(last) < address(first)) std::swap(first, last);
    return address(last + 1) > lowest_ &&
           address(first) < lowest_ + outer_.reach + inner_.reach + entry_;
  }

  template <class T>
  [[nodiscard]] bool covers(const T* object) const {
    if (!spans(object, object)) return false;
    // The highest entry that starts before the object's end.
    const std::uintptr_t end = address(object + 1) - 1 - lowest_;
    const std::uintptr_t line = outer_.floor(end);
    return lowest_ + line + inner_.floor(end - line) + entry_ > address(object);
  }

 private:
  struct axis {
    std::uintptr_t step;
    std::uintptr_t reach;

    [[nodiscard]] std::uintptr_t floor(std::uintptr_t offset) const {
      return offset >= reach ? reach : offset / step * step;
    }
  };

  static axis axis_of(std::size_t count, std::ptrdiff_t stride, std::size_t entry) {
    const std::uintptr_t step = count > 1 ? static_cast<std::size_t>(std::abs(stride)) * entry : 0;
    return {step, step * (count - 1)};
  }
  static std::uintptr_t address(const void* pointer) {
    return reinterpret_cast<std::uintptr_t>(pointer);
  }

  std::uintptr_t lowest_;
  std::uintptr_t entry_;
  axis inner_;
  axis outer_;
};

template <class Elements>
bool covers_any(const footprint& out, Elements elements) {
  return std::ranges::any_of(elements, [&](const auto& element) { return out.covers(&element); });
}

template <class P>
FARNESS_INLINE bool overlaps(const footprint& out, const P& point) {
  if constexpr (in_memory<P>) {
    const auto elements = elements_of(point);
    return !elements.empty() && out.spans(&elements[0], &elements[elements.size() - 1]) &&
           covers_any(out, elements);
  } else if constexpr (sparse_vector<P>) {
    return with_entries(point, [&](const auto& entries) {
      return overlaps(out, entries.values) || overlaps(out, entries.indices);
    });
  } else {
    return out.covers(std::addressof(point));
  }
}

/// Whether a set that is not empty is known, from its ends alone, to lie clear of the output.
template <class X, class P = point_t<X>>
bool lies_clear([[maybe_unused]] const footprint& out, [[maybe_unused]] const X& points) {
  if constexpr (evenly_spaced<X>) {
    const auto first = elements_of(bare(point_at(points, 0)));
    const auto last = elements_of(bare(point_at(points, count_of(points) - 1)));
    if (first.empty()) return true;
    const std::size_t end = first.size() - 1;
    return !out.spans(&first[0], &last[end]) && !out.spans(&first[end], &last[0]);
  } else if constexpr (std::ranges::contiguous_range<const X> && std::is_same_v<P, lat_lon>) {
    return !out.spans(std::ranges::data(points), std::ranges::data(points) + count_of(points) - 1);
  } else {
    return false;
  }
}

template <class X>
void check_no_overlap(std::string_view who, const footprint& out, const X& points,
                      point_label (*label)(std::size_t)) {
  if (lies_clear(out, points)) return;
  for (std::size_t i = 0, count = count_of(points); i < count; ++i) {
    const point_t<X>& point = point_at(points, i);
    if (overlaps(out, bare(point))) fail(who, "the output overlaps ", label(i));
  }
}

template <class T, class Count>
void check_holds(std::string_view who, std::string_view what, Count count) {
  constexpr auto most = (std::numeric_limits<T>::max)();
  if (std::cmp_greater(+count, +most) || std::cmp_less(+count, +(std::numeric_limits<T>::min)())) {
    fail(who, "the output's integers go up to ", most, ", and cannot hold ", what, count);
  }
}

/// Checks that the integer T holds every distance. A count of positions is at most the length; for
/// any other callable, the only way to know is to compute them all first.
template <class T, class M, class X, class Y, class Result>
void check_counts_fit(std::string_view who, [[maybe_unused]] const M& metric,
                      [[maybe_unused]] const X& x, [[maybe_unused]] const Y& y,
                      [[maybe_unused]] const block_source<Result>& source,
                      [[maybe_unused]] unsigned threads) {
  using limits = std::numeric_limits<T>;
  if constexpr (has_family<M> && !takes_any_lengths<M>) {
    check_holds<T>(who, "a count of up to ", checked_length<Y>(metric, x));
  } else if constexpr (limits::digits < std::numeric_limits<Result>::digits ||
                       (std::is_signed_v<Result> && !limits::is_signed)) {
    const options quiet{.threads = threads};
    block_grid({0, count_of(x), 0, count_of(y), region::whole}, source, quiet)
        .stream(source, [&](const block_values<Result>& values) {
          for (std::size_t i = values.row; i < values.row_end; ++i) {
            for (std::size_t j = values.column; j < values.column_end; ++j) {
              check_holds<T>(who, "the distance ", *values.at(i, j));
            }
          }
        });
  }
}

}  // namespace farness::detail::inline FARNESS_FLAGS
