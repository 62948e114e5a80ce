#pragma once

// Values of several parts, such as totals, with an array of doubles for each part.

#include <algorithm>
#include <cstddef>
#include <farness/detail/engine/buffer.hpp>
#include <farness/detail/fold/hooks.hpp>

namespace farness::detail::inline FARNESS_FLAGS {

/// A kernel holds one by value, or it would load the pointer again after each store.
struct planes_view {
  double* first;
  std::size_t stride;

  [[nodiscard]] FARNESS_INLINE double* operator[](std::size_t plane) const {
    return first + plane * stride;
  }

  template <class Value, class V>
  [[nodiscard]] FARNESS_INLINE Value load(std::size_t at) const {
    return from_parts<Value>([&](std::size_t i)
                                 FARNESS_LAMBDA { return V::load((*this)[i] + at); });
  }

  /// One value, in every lane.
  template <class Value>
  [[nodiscard]] FARNESS_INLINE Value repeat(std::size_t at) const {
    return from_parts<Value>([&](std::size_t i) FARNESS_LAMBDA { return (*this)[i][at]; });
  }

  template <class Value>
  FARNESS_INLINE void store([[maybe_unused]] std::size_t at,
                            [[maybe_unused]] const Value& value) const {
    if constexpr (parts_in<Value> > 0) {
#pragma GCC unroll 8
      for (std::size_t i = 0; i < parts_in<Value>; ++i) part(value, i).store((*this)[i] + at);
    }
  }
};

class planes {
 public:
  planes() = default;
  /// They start as zeros. A whole register may be loaded from any place.
  planes(std::size_t parts, std::size_t length)
      : parts_(parts), stride_(round_up(length, line) + line), numbers_(parts * stride_) {
    std::fill_n(numbers_.data(), parts * stride_, 0.0);
  }

  [[nodiscard]] std::size_t parts() const { return parts_; }
  [[nodiscard]] planes_view view() const { return {numbers_.data(), stride_}; }
  [[nodiscard]] double* operator[](std::size_t plane) const { return view()[plane]; }

  /// The doubles in a cache line, and in the widest register.
  static constexpr std::size_t line = cache_line / sizeof(double);

 private:
  std::size_t parts_ = 0;
  std::size_t stride_ = 0;
  buffer<double> numbers_;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
