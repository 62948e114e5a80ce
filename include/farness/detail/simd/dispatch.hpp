#pragma once

// A job is a type with `using element = ...` and a FARNESS_INLINE `run<Tier>(arguments...)`.

#include <cstddef>
#include <farness/detail/simd/cpu.hpp>
#include <farness/detail/simd/tiers.hpp>
#include <type_traits>

namespace farness::detail::simd::inline FARNESS_FLAGS {

/// What a job or a fold declares as `needs`.
template <class Job>
inline constexpr extension extension_of = extension::none;

template <class Job>
  requires requires { extension{Job::needs}; }
inline constexpr extension extension_of<Job> = Job::needs;

template <class Job>
concept counts_bits = extension_of<Job> == extension::bit_counts;

/// The tier that nearly every CPU has: AVX2 on x86-64, and elsewhere the baseline. Code that only
/// gains speed, or that seldom runs, is compiled for no lower one.
using common_tier = std::conditional_t<std::is_void_v<avx2_tier>, baseline_tier, avx2_tier>;

FARNESS_INLINE bool has_common_tier() {
  return std::is_void_v<avx2_tier> || widest_with(extension::none) != isa::baseline;
}

/// Runs the job on the widest tier whose register holds no more than `most_lanes` elements.
template <class Job, class Avx2 = avx2_tier, class Avx512 = avx512_tier,
          class Baseline = std::conditional_t<counts_bits<Job>, baseline_bits_tier, baseline_tier>,
          class... Arguments>
FARNESS_INLINE auto dispatch_within([[maybe_unused]] std::size_t most_lanes,
                                    Arguments... arguments) {
  using element = typename Job::element;
  if constexpr (std::is_same_v<element, long double>) {
    return scalar::tier::enter<Job>(arguments...);
  } else {
    if constexpr (!std::is_void_v<Avx2>) {
      const isa widest = widest_with(extension_of<Job>);
      if (widest == isa::avx512 && most_lanes >= lanes_t<Avx512, element>::size) {
        return Avx512::template enter<Job>(arguments...);
      }
      if (widest != isa::baseline) return Avx2::template enter<Job>(arguments...);
    }
    return Baseline::template enter<Job>(arguments...);
  }
}

/// The same, for a CPU that is known to have the common tier.
template <class Job, class... Arguments>
FARNESS_INLINE auto dispatch_from_common(std::size_t most_lanes, Arguments... arguments) {
  return dispatch_within<Job, avx2_tier, avx512_tier, common_tier>(most_lanes, arguments...);
}

/// Runs the job on the widest tier.
template <class Job, class... Arguments>
FARNESS_INLINE auto dispatch(Arguments... arguments) {
  return dispatch_within<Job>(SIZE_MAX, arguments...);
}

template <class T>
inline constexpr std::size_t narrowest_lanes =
    lanes_t<std::conditional_t<std::is_same_v<T, long double>, scalar::tier, baseline_tier>,
            T>::size;

/// The lanes of T in a register of the tier that `dispatch` picks.
template <class T>
FARNESS_INLINE std::size_t widest_lanes() {
  if constexpr (std::is_same_v<T, long double>) {
    return 1;
  } else {
    return narrowest_lanes<T> << static_cast<int>(widest_with(extension::none));
  }
}

/// A point shorter than this is not worth a call. Any longer one fills an AVX2 register.
inline constexpr std::size_t short_length = 8;

/// The scalar tier, for a point known to be short.
struct short_tier : scalar::tier {};

/// Runs a job that walks along a point, on a tier whose register the point fills. Its last
/// register can then overlap the one before, and nothing is read past the end.
template <class Job, class... Arguments>
FARNESS_INLINE auto dispatch_along(std::size_t length, Arguments... arguments) {
  if (length < short_length) return Job::template run<short_tier>(length, arguments...);
  return dispatch_within<Job>(length, length, arguments...);
}

/// The same for a job that seldom runs, which is compiled twice and not four times.
template <class Job, class... Arguments>
FARNESS_INLINE auto dispatch_seldom(std::size_t length, Arguments... arguments) {
  if constexpr (!std::is_same_v<typename Job::element, long double>) {
    if (length >= short_length && has_common_tier()) {
      return common_tier::enter<Job>(length, arguments...);
    }
  }
  return scalar::tier::enter<Job>(length, arguments...);
}

}  // namespace farness::detail::simd::inline FARNESS_FLAGS
