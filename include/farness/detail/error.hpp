#pragma once

#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <farness/detail/config.hpp>
#include <farness/detail/simd/halves.hpp>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

/// How a message names a point.
struct point_label {
  enum class origin : std::uint8_t {
    first_of_pair,
    second_of_pair,
    first_set,
    second_set,
    only_query,
    queries
  };
  origin from;
  std::size_t index;
};

inline constexpr point_label first_of_pair{point_label::origin::first_of_pair, 0};
inline constexpr point_label second_of_pair{point_label::origin::second_of_pair, 0};
inline point_label in_first_set(std::size_t i) { return {point_label::origin::first_set, i}; }
inline point_label in_second_set(std::size_t i) { return {point_label::origin::second_set, i}; }
inline point_label the_query(std::size_t /*i*/) { return {point_label::origin::only_query, 0}; }
inline point_label among_queries(std::size_t i) { return {point_label::origin::queries, i}; }

inline void append(std::string& message, std::string_view text) { message += text; }

template <class Number>
  requires std::is_arithmetic_v<simd::unhalved_t<Number>>
void append(std::string& message, Number number) {
  std::array<char, 64> digits{};
  message.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(),
                                              +static_cast<simd::unhalved_t<Number>>(number))
                                    .ptr);
}

inline void append(std::string& message, point_label point) {
  using origin = point_label::origin;
  if (point.from == origin::first_of_pair || point.from == origin::second_of_pair) {
    append(message, point.from == origin::first_of_pair ? "the first point" : "the second point");
  } else if (point.from == origin::only_query) {
    append(message, "the query");
  } else {
    append(message, point.from == origin::queries ? "query " : "point ");
    append(message, point.index);
    if (point.from == origin::second_set) append(message, " of the second set");
  }
}

/// Throws "who: parts...". Without exceptions, prints that and aborts.
template <class Error = std::invalid_argument, class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void fail(std::string_view who, Parts... parts) {
  std::string message(who);
  append(message, ": ");
  (append(message, parts), ...);
#if defined(__cpp_exceptions)
  throw Error(message);
#else
  std::fprintf(stderr, "%s\n", message.c_str());
  std::abort();
#endif
}

FARNESS_INLINE void check_same_length(std::string_view who, point_label point, std::size_t length,
                                      point_label other, std::size_t other_length) {
  if (length != other_length) [[unlikely]] {
    fail(who, point, " has length ", length, ", but ", other, " has length ", other_length);
  }
}

/// Tells the compiler what an earlier check has shown, lest it warn of a case that cannot arise.
FARNESS_INLINE void assume([[maybe_unused]] bool fact) {
#if defined(__GNUC__)
  if (!fact) __builtin_unreachable();
#endif
}

/// a × b, if that many elements of T can be addressed.
template <class T>
std::size_t checked_size(std::string_view who, std::size_t a, std::size_t b) {
  const bool both_short = (a | b) < 4096;  // spares a small matrix the division
  if (!both_short && b != 0 && a > PTRDIFF_MAX / sizeof(T) / b) {
    fail<std::length_error>(who, a, " x ", b, " values are more than memory can address");
  }
  return a * b;
}

/// What a call with the wrong types returns. It is no number, so `metric_for` is false, yet it
/// converts to one, so the static_assert that explains the mistake is the only error.
struct rejected {
  template <class Number>
    requires std::is_arithmetic_v<Number>
  operator Number() const;  // NOLINT(google-explicit-constructor)
};

template <class...>
inline constexpr bool never = false;

}  // namespace farness::detail::inline FARNESS_FLAGS
