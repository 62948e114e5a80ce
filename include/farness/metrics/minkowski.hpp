#pragma once

#include <cstddef>
#include <farness/fold.hpp>
#include <farness/metrics/chebyshev.hpp>
#include <farness/metrics/euclidean.hpp>
#include <farness/metrics/manhattan.hpp>
#include <limits>
#include <string_view>
#include <type_traits>

namespace farness {
namespace detail::inline FARNESS_FLAGS {

/// x^p for a whole p from 3 to 8, by squaring.
struct small_whole_power {
  static constexpr double lowest = 3;
  static constexpr double highest = 8;
  unsigned p;

  template <class V>
  FARNESS_INLINE V operator()(const V& x) const {
    const V x2 = x * x;
    if (p == 3) return x2 * x;
    const V x4 = x2 * x2;
    if (p == 4) return x4;
    if (p <= 6) return x4 * (p == 5 ? x : x2);
    return x4 * (p == 7 ? x2 * x : x4);
  }
};

struct any_power {
  double p;

  template <class V>
  FARNESS_INLINE V operator()(const V& x) const {
    return pow(x, p);
  }
};

template <class Power>
struct minkowski_fold {
  static constexpr bool costly = std::is_same_v<Power, any_power>;
  static constexpr std::size_t registers_per_pair = 3;
  Power power;
  double reciprocal;

  FARNESS_INLINE auto term(const auto& a, const auto& b) const { return power(abs(a - b)); }
  FARNESS_INLINE auto finish(const auto& sum) const { return pow(sum, reciprocal); }

  // pow's error grows with its result's exponent, so the safe range is narrow: 2^±32 in float.
  // Under a tiny p all powers round to about 1, and only their ratios to the largest say anything.
  template <class V>
  FARNESS_INLINE auto suspect(const V& sum, const auto& /*pair*/) const {
    const V highest = reciprocal > 16 ? 0 : simd::part_of_range<V, 1, 4>;
    return (sum < simd::part_of_range<V, -1, 4>) | (sum > highest);
  }
  template <class V>
  struct in_units_of {
    static constexpr bool costly = true;
    Power power;
    V unit;
    FARNESS_INLINE V term(const V& a, const V& b) const { return power(abs(a - b) / unit); }
  };
  template <class V>
  FARNESS_INLINE V careful(const V& /*sum*/, const auto& pair) const {
    const V largest = pair.reduce(chebyshev{});
    const V sum = pair.reduce(in_units_of<V>{power, largest});
    const V half_way = pow(sum, reciprocal / 2);  // below p = 1 the whole root may overflow
    return select((largest == 0) | (largest == simd::plus_infinity<V>()), largest,
                  largest * half_way * half_way);
  }
};

}  // namespace detail::inline FARNESS_FLAGS

/// (Σ|a − b|^p)^(1/p), for any p > 0. At 1, 2 and infinity it is Manhattan, Euclidean and
/// Chebyshev. Below 1 it has no triangle inequality.
class minkowski : public fold<minkowski> {
 public:
  static constexpr std::string_view name = "minkowski";
  static constexpr bool ignores_shared_zeros = true;

  /// Throws std::invalid_argument unless p > 0.
  FARNESS_INLINE constexpr explicit minkowski(double p) : p_(p) {
    if (detail::simd::is_nan(p) || p <= 0) {
      detail::fail(name, "p is ", p, ", but must be greater than 0");
    }
  }

  [[nodiscard]] FARNESS_INLINE constexpr double p() const { return p_; }
  [[nodiscard]] FARNESS_INLINE constexpr metric_properties properties() const {
    return p_ >= 1 ? true_metric : semimetric;
  }
  [[nodiscard]] FARNESS_INLINE constexpr error_bound error(double t) const {
    return {.relative = p_ >= 1 ? t : t / p_};
  }
  [[nodiscard]] FARNESS_INLINE geometry shape(std::size_t length) const {
    return detail::p_norm(1 / p_, length);
  }

  template <class Result>
  FARNESS_INLINE auto with_fold(const auto& use) const {
    using whole = detail::small_whole_power;
    if (p_ == 1) return use(manhattan{});
    if (p_ == 2) return use(euclidean{});
    // From here even a million equal differences give the largest of them, to the last bit.
    if (p_ > 16 / static_cast<double>(std::numeric_limits<Result>::epsilon())) {
      return use(chebyshev{});
    }
    if (p_ >= whole::lowest && p_ <= whole::highest && p_ == static_cast<unsigned>(p_)) {
      return use(detail::minkowski_fold<whole>{{static_cast<unsigned>(p_)}, 1 / p_});
    }
    // A smaller p would vanish in a float, and gives the same: any two differences overflow.
    const double p = p_ > 1e-30 ? p_ : 1e-30;
    return use(detail::minkowski_fold<detail::any_power>{{p}, 1 / p});
  }

 private:
  double p_;
};

}  // namespace farness
