#pragma once

#include <cmath>
#include <cstddef>
#include <farness/detail/simd/special_values.hpp>
#include <type_traits>
#include <utility>
#include <vector>

namespace farness::detail::inline FARNESS_FLAGS {

/// A metric's number for each coordinate, such as a weight. None is negative.
class column_factors {
 public:
  column_factors() = default;
  explicit column_factors(std::vector<double> numbers)
      : doubles_(std::move(numbers)), floats_(doubles_.size()) {
    for (const double x : doubles_) {
      if (x != 0 && simd::is_finite(x) && (x < 0x1p-30 || x > 0x1p30)) return;
    }
    floats_.assign(doubles_.begin(), doubles_.end());
    fit_floats_ = true;
  }

  [[nodiscard]] FARNESS_INLINE std::size_t size() const { return doubles_.size(); }

  /// Whether a float's range has room for a coordinate times any of them.
  [[nodiscard]] FARNESS_INLINE bool fit_floats() const { return fit_floats_; }

  /// Unless they fit floats, those are all 0.
  template <class T>
  [[nodiscard]] FARNESS_INLINE const T* in() const {
    if constexpr (std::is_same_v<T, float>) {
      return floats_.data();
    } else {
      return doubles_.data();
    }
  }

 private:
  std::vector<double> doubles_;
  std::vector<float> floats_;
  bool fit_floats_ = false;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
