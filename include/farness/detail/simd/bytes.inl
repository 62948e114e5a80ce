// Arithmetic on the bytes within lanes. It ends lanes.inl, and so is included for each tier.

/// Adds to each lane the four products of a's unsigned bytes with b's signed ones. A 64-bit lane is
/// two such sums side by side.
template <std::unsigned_integral T>
inline lanes<T> add_byte_products(const lanes<T>& sum, const lanes<T>& a, const lanes<T>& b) {
  using raw = typename lanes<T>::raw;
  if constexpr (requires { plus_byte_products(sum.v, a.v, b.v); }) {
    return lanes<T>::from(plus_byte_products(sum.v, a.v, b.v));
  } else {
    using quads = register_t<std::uint32_t, sizeof(raw) / 4>;
    using unsigned_halves = register_t<std::uint16_t, sizeof(raw) / 2>;
    using halves = register_t<std::int16_t, sizeof(raw) / 2>;
    return lanes<T>::from(raw(
        quads(sum.v) + paired_products(halves(a.v) & 0xff, halves(unsigned_halves(b.v) << 8) >> 8) +
        paired_products(halves(unsigned_halves(a.v) >> 8), halves(b.v) >> 8)));
  }
}

/// The same for bytes that are all signed or all unsigned, in a register.
template <bool Signed, std::same_as<std::uint64_t> T>
inline lanes<T> add_like_byte_products(const lanes<T>& sum, const lanes<T>& a, const lanes<T>& b) {
  using raw = typename lanes<T>::raw;
  using quads = register_t<std::uint32_t, sizeof(raw) / 4>;
  if constexpr (requires { plus_byte_products(sum.v, a.v, b.v); }) {
    // With b moved by 128, less what that adds.
    const auto moved = [&](const lanes<T>& to, const lanes<T>& x) FARNESS_LAMBDA {
      const lanes<T> flipped = x ^ 0x8080'8080'8080'8080;
      return Signed ? add_byte_products(to, flipped, a) : add_byte_products(to, a, flipped);
    };
    return lanes<T>::from(raw(quads(moved(sum, b).v) - quads(moved(0, 0).v)));
  } else {
    using half = std::conditional_t<Signed, std::int16_t, std::uint16_t>;
    using halves = register_t<half, sizeof(raw) / 2>;
    using shifted = register_t<std::uint16_t, sizeof(raw) / 2>;
    const halves low_a = Signed ? halves(shifted(a.v) << 8) >> 8 : halves(a.v) & 0xff;
    const halves low_b = Signed ? halves(shifted(b.v) << 8) >> 8 : halves(b.v) & 0xff;
    return lanes<T>::from(
        raw(quads(sum.v) +
            (paired_products(low_a, low_b) + paired_products(halves(a.v) >> 8, halves(b.v) >> 8))));
  }
}

/// The larger, or the smaller, of each two unsigned bytes.
template <bool Larger, std::same_as<std::uint64_t> T>
inline lanes<T> extreme_bytes(const lanes<T>& a, const lanes<T>& b) {
  if constexpr (lane_count<T> == 1) {
    T result = 0;
    for (T byte = 0xff; byte != 0; byte <<= 8) {
      result |= ((a.v & byte) > (b.v & byte)) == Larger ? a.v & byte : b.v & byte;
    }
    return result;
  } else {
    using bytes = register_t<std::uint8_t, sizeof a.v>;
    const auto x = bytes(a.v);
    const auto y = bytes(b.v);
    const bytes larger = x > y ? x : y;
    const bytes lesser = x < y ? x : y;
    return lanes<T>::from(typename lanes<T>::raw(Larger ? larger : lesser));
  }
}

template <std::same_as<std::uint64_t> T>
inline lanes<T> larger_bytes(const lanes<T>& a, const lanes<T>& b) {
  return extreme_bytes<true>(a, b);
}

template <std::same_as<std::uint64_t> T>
inline lanes<T> smaller_bytes(const lanes<T>& a, const lanes<T>& b) {
  return extreme_bytes<false>(a, b);
}

/// |a − b| for each unsigned byte.
template <std::same_as<std::uint64_t> T>
inline lanes<T> byte_gaps(const lanes<T>& a, const lanes<T>& b) {
  return larger_bytes(a, b) - smaller_bytes(a, b);
}

/// The sum of a lane's eight `byte_gaps`.
template <std::same_as<std::uint64_t> T>
inline lanes<T> sum_of_byte_gaps(const lanes<T>& a, const lanes<T>& b) {
  if constexpr (requires { absolute_differences(a.v, b.v); }) {
    return lanes<T>::from(absolute_differences(a.v, b.v));
  } else {
    constexpr T even_bytes = 0x00ff'00ff'00ff'00ff;
    const auto gaps = byte_gaps(a, b).v;
    const auto pairs = (gaps & even_bytes) + (gaps >> 8 & even_bytes);
    return lanes<T>::from(pairs * 0x0001'0001'0001'0001 >> 48);
  }
}
