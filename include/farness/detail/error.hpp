#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <farness/detail/config.hpp>
#include <farness/detail/simd/halves.hpp>
#include <stdexcept>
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

/// An error's text, cut off at 1,023 bytes. A std::string would be compiled anew in every file that
/// calls a metric, for a tenth of that file's time.
class message {
 public:
  [[nodiscard]] const char* text() const { return text_; }

  [[gnu::cold, gnu::noinline]] void add(std::string_view words) {
    for (const char letter : words) {
      if (size_ + 1 < sizeof text_) text_[size_++] = letter;
    }
  }

  template <class Number, class Plain = simd::unhalved_t<Number>>
    requires std::is_arithmetic_v<Plain>
  void add(Number number) {
    char digits[64]{};
    if constexpr (std::is_floating_point_v<Plain>) {
      std::to_chars(digits, digits + sizeof digits - 1, static_cast<Plain>(number));
    } else if constexpr (std::is_signed_v<Plain>) {
      std::snprintf(digits, sizeof digits, "%jd", static_cast<std::intmax_t>(number));
    } else {
      std::snprintf(digits, sizeof digits, "%ju", static_cast<std::uintmax_t>(number));
    }
    add(digits);
  }

  [[gnu::cold, gnu::noinline]] void add(point_label point) {
    using origin = point_label::origin;
    if (point.from == origin::first_of_pair || point.from == origin::second_of_pair) {
      add(point.from == origin::first_of_pair ? "the first point" : "the second point");
    } else if (point.from == origin::only_query) {
      add("the query");
    } else {
      add(point.from == origin::queries ? "query " : "point ");
      add(point.index);
      if (point.from == origin::second_set) add(" of the second set");
    }
  }

 private:
  char text_[1024]{};
  std::size_t size_ = 0;
};

/// Throws "who: parts...". Without exceptions, prints that and aborts.
template <class Error = std::invalid_argument, class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void fail(std::string_view who, Parts... parts) {
  message what;
  what.add(who);
  what.add(": ");
  (what.add(parts), ...);
#ifdef __cpp_exceptions
  throw Error(what.text());
#else
  std::fprintf(stderr, "%s\n", what.text());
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
#ifdef __GNUC__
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
