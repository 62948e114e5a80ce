#pragma once

// Logs and powers of lanes. Width one defers to the standard library, which has long double too.

#include <cstddef>
#include <farness/detail/simd/libm.hpp>
#include <farness/detail/simd/series.hpp>
#include <limits>
#include <numbers>

namespace farness::detail::simd::inline FARNESS_FLAGS {

template <class V>
inline constexpr int mantissa_bits = std::numeric_limits<element_t<V>>::digits - 1;

template <class V>
inline constexpr bool is_float = sizeof(element_t<V>) == sizeof(float);

/// ln 2 in two parts. The first is short enough that its product with any exponent is exact.
inline constexpr long double ln2_high = 0.693145751953125L;
inline constexpr long double ln2_low = 1.42860682030941723212e-6L;

/// The largest |z| for `atanh_tail`: 3 - 2√2, which (m - 1)/(m + 1) reaches at m = √2.
inline constexpr double atanh_tail_limit = 0.1715728752538099;

/// atanh(z)/z - 1, given z².
template <any_lanes V>
FARNESS_INLINE V atanh_tail(const V& z2) {
  // The terms shrink by 5 bits each.
  constexpr auto terms = static_cast<std::size_t>(mantissa_bits<V> / 5);
  constexpr auto odd_reciprocals =
      series<element_t<V>, terms>([](int k) { return 1.0L / (2 * k + 3); });
  return z2 * polynomial(z2, odd_reciprocals);
}

template <class V>
struct exponent_and_mantissa {
  V exponent;
  V mantissa;
};

/// x as 2^exponent × m, with m within [√½, √2). The exponent of 0 is −∞, that of ∞ is ∞, and either
/// part of NaN or of a negative number is NaN. `Normal` leaves out all that only such numbers need.
template <bool Normal = false, any_lanes V>
FARNESS_INLINE exponent_and_mantissa<V> split(const V& x) {
  using T = element_t<V>;
  if constexpr (requires { binary_exponent(x); }) {
    const V exponent = binary_exponent(x);
    const V m = binary_mantissa(x);
    const auto high = m >= std::numbers::sqrt2;
    return {select(high, exponent + 1, exponent), select(high, m * 0.5, m)};
  } else {
    using limits = std::numeric_limits<T>;
    if constexpr (Normal) {
      constexpr int bias = limits::max_exponent - 1;
      const auto lowest = to_bits(V(std::numbers::sqrt2_v<T> / 2));
      const auto offset = to_bits(x) + (to_bits(V(1)) - lowest);
      return {to_real(offset >> mantissa_bits<V>) - bias,
              from_bits((offset & ((bits_t<T>{1} << mantissa_bits<V>)-1)) + lowest)};
    } else {
      const auto subnormal = x < (limits::min)();
      const auto [raised, m] =
          split<true>(select(subnormal, x * power_of_two<T>(limits::digits), x));
      const V exponent = raised - select(subnormal, V(limits::digits), V(0));
      return {select(x > 0, select(x > (limits::max)(), x, exponent),
                     select(x == 0, -plus_infinity<V>(), not_a_number<V>())),
              m};
    }
  }
}

/// x × 2^n, for x near 1 and a whole n within twice the exponent range.
template <any_lanes V>
FARNESS_INLINE V join(const V& x, const V& n) {
  if constexpr (requires { times_power_of_two(x, n); }) {
    return times_power_of_two(x, n);
  } else {
    // In two factors, since 2^n itself may be out of range where the result is not.
    const auto whole = to_bits(n + rounder<V>);
    const auto half = to_bits(fma(n, 0.5, rounder<V>));
    const auto one = to_bits(V(1));
    return x * from_bits((half << mantissa_bits<V>)+one) *
           from_bits(((whole - half) << mantissa_bits<V>)+one);
  }
}

/// If `Normal` is set, the result means nothing unless x is positive, finite and not subnormal.
template <bool Normal = false, any_lanes V>
FARNESS_INLINE V log(const V& x) {
  if constexpr (like_scalars<V>) {
    return V::of([&](std::size_t i) FARNESS_LAMBDA { return libm::log(x.at(i)); });
  } else {
    // log(m) = 2 atanh(z) = f - z (f - 2 tail), whose leading term carries no rounding.
    const auto [exponent, m] = split<Normal>(x);
    const V f = pinned(m - 1);
    const V z = f / (m + 1);
    const V log_m = fma(z, fma(atanh_tail(z * z), 2, -f), f);
    return fma(exponent, ln2_high, pinned(fma(exponent, ln2_low, log_m)));
  }
}

/// r log r + 1 − r, which is never negative: KL's term, with r for the ratio. That must be NaN, or
/// positive, finite and not subnormal.
template <any_lanes V>
FARNESS_INLINE V ratio_entropy(const V& r) {
  return fma(r, log<true>(r), 1 - r);
}

/// log(1 + x), accurate for small x. `Normal` is as for `log`, of the sum.
template <bool Normal = false, any_lanes V>
FARNESS_INLINE V log1p(const V& x) {
  if constexpr (like_scalars<V>) {
    return V::of([&](std::size_t i) FARNESS_LAMBDA { return libm::log1p(x.at(i)); });
  } else {
    const V sum = pinned(x + 1);
    const V lost = x - pinned(sum - 1);
    return log<Normal>(sum) + select(abs(lost) > 0, lost / sum, V(0));
  }
}

template <any_lanes V>
FARNESS_INLINE V nearest_whole(const V& x) {
  return pinned(pinned(x + rounder<V>) - rounder<V>);
}

/// x, brought to within a range whose ends still overflow and underflow as powers of 2 or e.
template <any_lanes V>
FARNESS_INLINE V clamp_exponent(const V& x) {
  constexpr int limit = std::numeric_limits<element_t<V>>::max_exponent * 5 / 4;
  return at_most(at_least(x, -limit), limit);
}

template <any_lanes V>
FARNESS_INLINE V exp(const V& x) {
  if constexpr (like_scalars<V>) {
    return V::of([&](std::size_t i) FARNESS_LAMBDA { return libm::exp(x.at(i)); });
  } else {
    const V bounded = clamp_exponent(x);
    const V n = nearest_whole(bounded * std::numbers::log2e);
    const V r = fma(n, -ln2_low, pinned(fma(n, -ln2_high, bounded)));
    constexpr auto from_second_order = series<element_t<V>, is_float<V> ? 6 : 12>(
        [](int k) consteval { return 1 / factorial(k + 2); });
    return join(pinned(fma(r * r, polynomial(r, from_second_order), r)) + 1, n);
  }
}

/// x to the power y, for x ≥ 0 and a finite y other than 0. The relative error grows with the
/// result's exponent: it is within (2 + 2 |log2 result|) epsilons.
template <any_lanes V>
FARNESS_INLINE V pow(const V& x, const std::type_identity_t<V>& y) {
  if constexpr (like_scalars<V>) {
    return V::of([&](std::size_t i) FARNESS_LAMBDA { return libm::pow(x.at(i), y.at(i)); });
  } else {
    // In base 2 throughout, with the constants folded into the series: every product counts here.
    constexpr auto twice_atanh_in_bits = series<element_t<V>, is_float<V> ? 5 : 10>(
        [](int k) { return 2 * std::numbers::log2e_v<long double> / (2 * k + 1); });
    constexpr auto power_of_two_series = series<element_t<V>, is_float<V> ? 8 : 13>([](int k) {
      long double term = 1;
      for (int n = 1; n <= k; ++n) term *= std::numbers::ln2_v<long double> / n;
      return term;
    });
    const auto [exponent, m] = split(x);
    const V z = pinned(m - 1) / (m + 1);
    const V bits = clamp_exponent(y * fma(z, polynomial(z * z, twice_atanh_in_bits), exponent));
    const V n = nearest_whole(bits);
    return join(polynomial(bits - n, power_of_two_series), n);
  }
}

}  // namespace farness::detail::simd::inline FARNESS_FLAGS
