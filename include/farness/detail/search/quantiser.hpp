#pragma once

// Rounds a point to signed bytes: x − centre ≈ step × codes, with a step of the point's own.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <farness/detail/engine/buffer.hpp>
#include <farness/detail/fold/along.hpp>
#include <farness/detail/search/space.hpp>
#include <utility>
#include <vector>

namespace farness::detail::inline FARNESS_FLAGS {

/// Such a point is no farther than 2^48 from a centre among its like, and so is no longer than 2^56
/// once it is rounded.
template <class T>
bool fits_bytes(const located_point<T>& point) {
  return point.stands == standing::placed && point.length <= 0x1p47;
}

/// What is known of a rounded point, x̂ = step × codes.
struct rounded_point {
  float step = 0;
  /// |x̂|², to within 2^-18 of itself.
  float squares = 0;
  /// No less than |x − centre − x̂|.
  float error = 0;
  std::int32_t code_sum = 0;
};

/// Writes x − centre as floats, and returns the largest magnitude among them.
template <class T>
struct centring_job {
  using element = T;

  struct cursor {
    const T* x;
    const T* centre;
    float* centred;

    template <class V>
    [[nodiscard]] FARNESS_INLINE V load(std::size_t k) const {
      const V difference = V::load(x + k) - V::load(centre + k);
      difference.store(centred + k);
      return difference;
    }
  };

  struct largest {
    FARNESS_INLINE static auto term(const auto& x) { return abs(x); }
    FARNESS_INLINE static auto combine(const auto& x, const auto& y) { return at_least(x, y); }
  };

  template <class Tier>
  FARNESS_INLINE static T run(std::size_t width, cursor point) {
    return reduce_along<Tier, T>(largest{}, width, point).first();
  }
};

/// Word k gets the codes of coordinate k of each quarter of the point: any order serves a dot
/// product, and this one needs no shuffle. Returns Σ error², Σ code² and Σ code.
template <class T>
struct coding_job {
  using element = float;

  struct cursor {
    const float* centred;
    std::size_t quarter;
    float step;
    float per_step;
    std::uint32_t flipped_bits;
    std::uint32_t* words;

    template <class V>
    [[nodiscard]] FARNESS_INLINE std::array<V, 3> load(std::size_t k) const {
      // Adding this leaves the nearest whole number in the low bits.
      constexpr float rounder = 0x1.8p23F;
      std::array<V, 3> sums{0, 0, 0};
      decltype(to_bits(V(0))) word = flipped_bits;
#pragma GCC unroll 4
      for (int byte = 0; byte < 4; ++byte) {
        const V x = V::load(centred + static_cast<std::size_t>(byte) * quarter + k);
        const V shifted = pinned(fma(x, per_step, rounder));
        const V code = pinned(shifted - rounder);
        const V error = fma(code, -step, x);
        word = word ^ (to_bits(shifted) & 0xff) << 8 * byte;
        sums = {fma(error, error, sums[0]), fma(code, code, sums[1]), sums[2] + code};
      }
      word.store(words + k);
      return sums;
    }
  };

  struct summed {
    FARNESS_INLINE static auto term(const auto& sums) { return sums; }
  };

  template <class Tier>
  FARNESS_INLINE static auto run(std::size_t quarter, const cursor* point) {
    return numbers_of(reduce_along<Tier, float>(summed{}, quarter, *point));
  }
};

template <class T>
class quantiser {
 public:
  /// The dot product of longer points' codes could overflow 32 bits.
  static constexpr std::size_t widest = 65536;

  explicit quantiser(std::vector<T> centre) : centre_(std::move(centre)) {}

  [[nodiscard]] const T* centre() const { return centre_.data(); }
  [[nodiscard]] std::size_t words() const { return divide_up(centre_.size(), 4); }

  /// For a point that `fits_bytes`. `as_unsigned` adds 128 to each code. `scratch` has room for 4 ×
  /// `words()` numbers.
  rounded_point round(const T* point, bool as_unsigned, float* scratch,
                      std::uint32_t* codes) const {  // NOLINT(readability-non-const-parameter)
    const std::size_t width = centre_.size();
    const double root_width = std::sqrt(static_cast<double>(width));
    const double largest = simd::dispatch_along<centring_job<T>>(
        width, typename centring_job<T>::cursor{point, centre_.data(), scratch});
    std::fill(scratch + width, scratch + 4 * words(), 0);
    constexpr double least_step = 1 / moderate<float>;
    const auto step = static_cast<float>(std::max<double>(largest / 127, least_step));
    using job = coding_job<T>;
    const typename job::cursor coder{scratch, words(), step, 1 / step, as_unsigned ? 0x80808080 : 0,
                                     codes};
    const auto [errors, squares, sum] = simd::dispatch_along<job>(words(), &coder);

    // The sum of errors is off by 2^-18 of itself, or lost to underflow. Centring and each error
    // took two roundings of a number up to the largest.
    const double error = std::sqrt(static_cast<double>(errors)) * (1 + 0x1p-16) +
                         root_width * (largest * 0x1p-21 + least_step);
    return {step, squares * step * step, static_cast<float>(error), static_cast<std::int32_t>(sum)};
  }

 private:
  std::vector<T> centre_;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
