// A register of numbers, and the operations on it. tiers.hpp includes this once per tier, inside
// that tier's namespace and target region, after the few primitives that name an instruction.

template <class T>
struct lanes;

struct tier : tier_facts {
  template <class T>
  using lanes_of = lanes<T>;

  /// The way into the tier: the job, inlined here, is compiled for its instruction set.
  template <class Job, class... Arguments>
  [[gnu::flatten, gnu::noinline]] static auto enter(Arguments... arguments) {
    return Job::template run<tier>(arguments...);
  }
};

template <class T>
inline constexpr std::size_t lane_count =
    tier::register_bytes == 0 ? 1 : tier::register_bytes / sizeof(T);

// mask and lanes have user-provided copy constructors, so that a call that is not inlined passes
// them in memory whatever the instruction sets of caller and callee.
// NOLINTBEGIN(modernize-use-equals-default)

/// The outcome of a comparison, lane by lane.
template <class T>
struct mask {
  using raw = std::conditional_t<lane_count<T> == 1, bool,
                                 register_t<std::make_signed_t<bits_t<T>>, lane_count<T>>>;
  raw v;

  explicit mask(const raw& set) : v(set) {}
  mask(const mask& other) : v(other.v) {}
  mask& operator=(const mask& other) {
    v = other.v;
    return *this;
  }

  mask operator&(const mask& b) const { return mask(raw(v & b.v)); }
  mask operator|(const mask& b) const { return mask(raw(v | b.v)); }
  mask operator!() const {
    if constexpr (lane_count<T> == 1) {
      return mask(!v);
    } else {
      return mask(~v);
    }
  }
};

template <class T>
struct lanes : lanes_base {
  using value_type = T;
  using tier_type = tier;
  static constexpr std::size_t size = lane_count<T>;
  using raw = register_t<T, size>;
  raw v;

  lanes() = default;  // trivial, or Clang calls it for each element of an array
  lanes(const lanes& other) : lanes_base(), v(other.v) {}
  lanes& operator=(const lanes& other) {
    v = other.v;
    return *this;
  }
  // NOLINTEND(modernize-use-equals-default)

  /// The same number in every lane.
  template <constant Number>
  lanes(Number number) : v(static_cast<T>(number) - raw{}) {}  // NOLINT(*-explicit-constructor)

  static lanes from(const raw& numbers) {
    lanes result;
    result.v = numbers;
    return result;
  }

  /// 0, 1, 2, ...
  static lanes indices() {
    static constexpr T ascending[]{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load(ascending);
  }

  /// Holds in that lane and those above it.
  static mask<T> from_lane(std::size_t lane) {
    if constexpr (size == 1) {
      return mask<T>(true);
    } else {
      return mask<T>(places(std::make_index_sequence<size>{}) > static_cast<place>(lane) - 1);
    }
  }

  /// From memory of any type and alignment.
  static lanes load_bytes(const void* source) {
    raw numbers;
    std::memcpy(&numbers, source, sizeof numbers);
    return from(numbers);
  }

  template <class Stored>
  static lanes load(const Stored* source) {
    if constexpr (half_float<Stored>) {
      register_t<std::uint16_t, size> halves;
      std::memcpy(&halves, static_cast<const void*>(source), sizeof halves);
      return from(converted<T>(floats_of<ieee_half<Stored>>(halves)));
    } else if constexpr (size == 1) {
      return lanes(*source);
    } else {
      using number = vector_element_t<Stored>;
      register_t<number, size> stored;
      std::memcpy(&stored, source, sizeof stored);
      if constexpr (sizeof(number) < 4) {
        auto whole = converted<std::int32_t>(stored);
        // Or GCC merges the two steps into one for which there is no instruction.
        if constexpr (sizeof whole >= 16) pin(whole);
        return from(converted<T>(whole));
      } else {
        return from(converted<T>(stored));
      }
    }
  }

  template <class Stored>
  static lanes load(const Stored* source, std::ptrdiff_t stride) {
    return of([&](std::size_t i)
                  FARNESS_LAMBDA { return source[stride * static_cast<std::ptrdiff_t>(i)]; });
  }

  /// Lane i holds `number(i)`.
  template <class Number>
  static lanes of(const Number& number) {
    return gather(number, std::make_index_sequence<size>{});
  }

  template <class Stored>
  void store(Stored* target) const {
    if constexpr (size == 1) {
      *target = static_cast<Stored>(v);
    } else {
      const auto numbers = converted<Stored>(v);
      std::memcpy(target, &numbers, sizeof numbers);
    }
  }

  [[nodiscard]] T at([[maybe_unused]] std::size_t lane) const {
    if constexpr (size == 1) {
      return v;
    } else {
      return v[lane];
    }
  }
  [[nodiscard]] T first() const { return at(0); }

  lanes operator-() const { return from(-v); }
  lanes operator+(const lanes& b) const { return as_written(v + b.v); }
  lanes operator-(const lanes& b) const { return as_written(v - b.v); }
  lanes operator/(const lanes& b) const {
    raw divisor = b.v;
    if constexpr (fast_math) {
      const volatile raw unknown = divisor;  // or its reciprocal would serve several quotients
      divisor = unknown;
    }
    return as_written(v / divisor);
  }

  /// Always rounded. Compilers would fuse it into a later sum as they please, and a*s - b*t would
  /// then be neither symmetric nor zero between equal points.
  lanes operator*(const lanes& b) const {
    raw product = v * b.v;
    pin(product);
    return from(product);
  }

  lanes operator&(const lanes& b) const { return from(v & b.v); }
  lanes operator|(const lanes& b) const { return from(v | b.v); }
  lanes operator^(const lanes& b) const { return from(v ^ b.v); }
  lanes operator<<(int places) const { return from(v << places); }
  lanes operator>>(int places) const { return from(v >> places); }

  mask<T> operator==(const lanes& b) const { return mask<T>(v == b.v); }
  mask<T> operator!=(const lanes& b) const { return mask<T>(v != b.v); }
  mask<T> operator<(const lanes& b) const { return mask<T>(v < b.v); }
  mask<T> operator<=(const lanes& b) const { return mask<T>(v <= b.v); }
  mask<T> operator>(const lanes& b) const { return mask<T>(v > b.v); }
  mask<T> operator>=(const lanes& b) const { return mask<T>(v >= b.v); }

 private:
  using place = std::make_signed_t<bits_t<T>>;

  template <std::size_t... Lane>
  static auto places(std::index_sequence<Lane...>) {
    return register_t<place, size>{static_cast<place>(Lane)...};
  }

  /// Straight into the register: through memory, the load would wait for all the stores.
  template <class Number, std::size_t... Lane>
  static lanes gather(const Number& number, std::index_sequence<Lane...>) {
    using Stored = decltype(number(0));
    if constexpr (half_float<Stored>) {
      const Stored gathered[]{number(Lane)...};
      return load(gathered);
    } else {
      return from(raw{static_cast<T>(number(Lane))...});
    }
  }

  template <class To, class From>
  static register_t<To, size> converted(const From& numbers) {
    if constexpr (size == 1) {
      return static_cast<To>(numbers);
    } else {
      return __builtin_convertvector(numbers, register_t<To, size>);
    }
  }

  template <bool Ieee, class Halves>
  static auto floats_of(const Halves& halves) {
    using whole = register_t<std::uint32_t, size>;
    using reals = register_t<float, size>;
    if constexpr (!Ieee) {
      return __builtin_bit_cast(reals, converted<std::uint32_t>(halves) << 16);
    } else if constexpr (requires { unhalved(halves); }) {
      return unhalved(halves);
    } else {
      // The exponent's bias grows by 112. A subnormal number gets a leading 1, and loses it again.
      const auto bits = converted<std::uint32_t>(halves);
      const whole exponent = bits & 0x7c00U;
      const whole normal = ((bits & 0x7fffU) << 13) + (112U << 23);
      const reals subnormal = __builtin_bit_cast(reals, normal + (1U << 23)) - 0x1p-14F;
      const whole special =
          exponent == 0 ? __builtin_bit_cast(whole, subnormal) : normal + (112U << 23);
      return __builtin_bit_cast(
          reals, (exponent - 1 < 0x7bffU ? normal : special) | (bits & 0x8000U) << 16);
    }
  }

  /// Keeps -ffast-math from reordering a sum, which would then differ from route to route.
  static lanes as_written(raw result) {
    if constexpr (fast_math) pin(result);
    return from(result);
  }
};

/// A parameter that also takes a plain number.
template <class T>
using operand = const std::type_identity_t<lanes<T>>&;

/// x, hidden from the optimiser, so that -ffast-math cannot rearrange across it.
template <class T>
inline lanes<T> pinned(const lanes<T>& x) {
  typename lanes<T>::raw value = x.v;
  pin(value);
  return lanes<T>::from(value);
}

template <class T>
inline lanes<bits_t<T>> to_bits(const lanes<T>& x) {
  return lanes<bits_t<T>>::from(__builtin_bit_cast(typename lanes<bits_t<T>>::raw, x.v));
}

template <class T>
inline lanes<real_t<T>> from_bits(const lanes<T>& x) {
  return lanes<real_t<T>>::from(__builtin_bit_cast(typename lanes<real_t<T>>::raw, x.v));
}

template <class T>
inline lanes<T> select(const mask<T>& condition, operand<T> yes, operand<T> no) {
  return lanes<T>::from(condition.v ? yes.v : no.v);
}

template <class T>
inline bool any(const mask<T>& condition) {
  return set_bits(condition.v) != 0;
}

template <class T>
inline bool all(const mask<T>& condition) {
  return set_bits(condition.v) == (1U << lane_count<T>)-1;
}

/// Bit i says whether the condition holds in lane i.
template <class T>
inline std::uint64_t where(const mask<T>& condition) {
  return set_bits(condition.v);
}

/// 1 where the condition holds, and 0 elsewhere.
template <class T>
inline lanes<bits_t<T>> one_if(const mask<T>& condition) {
  using whole = lanes<bits_t<T>>;
  return select(mask<bits_t<T>>(condition.v), whole(1), whole(0));
}

template <class T>
inline lanes<T> abs(const lanes<T>& x) {
  if constexpr (lanes<T>::size == 1) {
    return libm::fabs(x.v);
  } else {
    return from_bits(to_bits(x) & (~bits_t<T>{} >> 1));
  }
}

/// x, but no less than `low`. A NaN x stays NaN.
template <class T>
inline lanes<T> at_least(const lanes<T>& x, operand<T> low) {
  if constexpr (std::is_floating_point_v<T> && requires { first_if_greater(low.v, x.v); }) {
    return lanes<T>::from(first_if_greater(low.v, x.v));
  } else {
    const auto first = low.v;
    const auto second = x.v;
    return lanes<T>::from(first > second ? first : second);
  }
}

/// x, but no more than `high`. A NaN x stays NaN.
template <class T>
inline lanes<T> at_most(const lanes<T>& x, operand<T> high) {
  if constexpr (std::is_floating_point_v<T> && requires { first_if_less(high.v, x.v); }) {
    return lanes<T>::from(first_if_less(high.v, x.v));
  } else {
    const auto first = high.v;
    const auto second = x.v;
    return lanes<T>::from(first < second ? first : second);
  }
}

template <class T>
inline lanes<T> sqrt(const lanes<T>& x) {
  // -ffast-math may end a root with a product, and fuse that into a later sum.
  const auto root = lanes<T>::from(square_root(x.v));
  return fast_math ? pinned(root) : root;
}

/// a × b + c, rounded once where the CPU can, and twice elsewhere.
template <class T>
inline lanes<T> fma(const lanes<T>& a, operand<T> b, operand<T> c) {
  if constexpr (!tier::like_scalars && requires { fused(a.v, b.v, c.v); }) {
    return lanes<T>::from(fused(a.v, b.v, c.v));
  } else {
    return a * b + c;
  }
}

// Where the tier has an instruction for them, which `exponential.hpp` otherwise does by hand.

/// floor(log2 |x|), as a floating number.
template <class T>
  requires requires(lanes<T> x) { exponent_field(x.v); }
inline lanes<T> binary_exponent(const lanes<T>& x) {
  return lanes<T>::from(exponent_field(x.v));
}

/// x scaled to within [1, 2); 1 for zero and infinity, and NaN for a negative number.
template <class T>
inline lanes<T> binary_mantissa(const lanes<T>& x) {
  return lanes<T>::from(mantissa_field(x.v));
}

template <class T>
  requires requires(lanes<T> x) { scaled(x.v, x.v); }
inline lanes<T> times_power_of_two(const lanes<T>& x, const lanes<T>& exponent) {
  return lanes<T>::from(scaled(x.v, exponent.v));
}

template <std::same_as<std::uint64_t> T>
inline lanes<T> popcount(const lanes<T>& x) {
  return lanes<T>::from(count_bits(x.v));
}

/// Lanes in two's complement, as floats.
template <std::same_as<std::uint32_t> T>
inline lanes<real_t<T>> signed_to_real(const lanes<T>& x) {
  const auto whole = __builtin_bit_cast(register_t<std::int32_t, lane_count<T>>, x.v);
  if constexpr (lane_count<T> == 1) {
    return whole;
  } else {
    return lanes<real_t<T>>::from(__builtin_convertvector(whole, register_t<float, lane_count<T>>));
  }
}

/// Lane i of the result is lane `From::lane(i)` of a and b laid end to end.
template <class From, class T, std::size_t... Lane>
inline lanes<T> shuffle(From, const lanes<T>& a, const lanes<T>& b, std::index_sequence<Lane...>) {
#ifdef __clang__
  return lanes<T>::from(__builtin_shufflevector(a.v, b.v, From::lane(Lane)...));
#else
  return lanes<T>::from(__builtin_shuffle(
      a.v, b.v, typename lanes<bits_t<T>>::raw{static_cast<bits_t<T>>(From::lane(Lane))...}));
#endif
}

#include <farness/detail/simd/bytes.inl>
