#pragma once

// A search has two halves. A *strategy* offers the points that it cannot rule out, each with
// bounds. A *collector* belongs to one query: it measures what it must, and says what it still
// wants.
//
// Bounds are on the *key*, a function of the metric's computed distance that never decreases. It is
// the distance itself, or for a strategy that works on coordinates, the matching straight line.
// A strategy may also visit the points in an order of its own; a *position* is a place in that.

#include <cfloat>
#include <cstddef>
#include <cstdint>
#include <farness/detail/engine/buffer.hpp>
#include <farness/detail/engine/function_ref.hpp>
#include <farness/detail/simd/special_values.hpp>
#include <limits>
#include <span>

namespace farness::detail::inline FARNESS_FLAGS {

inline double unbounded() { return simd::plus_infinity<double>(); }

struct key_scale {
  double (*curve)(double) = nullptr;
  double unit = 1;

  [[nodiscard]] double key_of(double distance) const {
    return curve == nullptr ? distance / unit : curve(distance / unit);
  }
};

/// Equal bounds are the distance itself. A finite upper bound also says that it is not NaN.
struct candidate {
  candidate() = default;
  candidate(std::size_t index, double least, double most)
      : lower(least), point(index), upper(most) {}

  // Member by member, with the doubles apart: a wide load of two fresh stores stalls the CPU.
  // NOLINTBEGIN(modernize-use-equals-default, bugprone-unhandled-self-assignment)
  candidate(const candidate& other) : candidate(other.point, other.lower, other.upper) {}
  candidate& operator=(const candidate& other) {
    lower = other.lower;
    point = other.point;
    upper = other.upper;
    return *this;
  }
  // NOLINTEND(modernize-use-equals-default, bugprone-unhandled-self-assignment)

  double lower;
  std::size_t point;
  double upper;
};

inline candidate unknown(std::size_t point) { return {point, -unbounded(), unbounded()}; }

/// Whether distinct distances of this type have distinct keys.
template <class Result>
inline constexpr bool fits_key = std::numeric_limits<Result>::digits <= DBL_MANT_DIG;

/// The most candidates that are offered together.
inline constexpr std::size_t largest_offer = 64;

using point_filter = function_ref<bool(std::size_t)>;

/// `measure(query, point)`
template <class Result>
using measurer = function_ref<Result(std::size_t, std::size_t)>;

/// Where an index's points are, so that they can be fetched while others are being measured.
struct point_memory {
  const std::byte* first = nullptr;
  std::size_t bytes_each = 0;

  void fetch(std::size_t point) const {
    constexpr std::size_t most_bytes = 4096;
    prefetch<false>(first, static_cast<std::ptrdiff_t>(point * bytes_each),
                    smaller(bytes_each, most_bytes));
  }
};

template <class Result>
Result distance_of(const candidate& found, std::size_t query, const measurer<Result>& measure) {
  if (fits_key<Result> && found.lower == found.upper) return static_cast<Result>(found.lower);
  return measure(query, found.point);
}

class collector {
 public:
  std::size_t query = 0;
  /// Points from this position on are not wanted.
  std::size_t end_position = SIZE_MAX;
  /// Nor is this one.
  std::size_t left_out = SIZE_MAX;

  /// No point whose key is larger is wanted. It never rises.
  [[nodiscard]] double limit() const { return limit_; }

  /// Whether it might want a point with this lower bound, and this index or a higher one.
  [[nodiscard]] bool wants(double lower, std::size_t point = 0) const {
    // NOLINTNEXTLINE(readability-implicit-bool-conversion): || and && would branch
    return (lower < limit_) | ((lower <= limit_) & (point < last_tie_));
  }
  [[nodiscard]] bool satisfied() const { return !wants(-unbounded()); }

  /// Whether it might want any of the positions [first, last).
  [[nodiscard]] bool wants_any(std::size_t first, std::size_t last) {
    return first < end_position && !(selective_ && passes_over(first, last));
  }

  /// Whether it may refuse points without knowing their distance.
  [[nodiscard]] bool selective() const { return selective_; }

  [[nodiscard]] bool admits(std::size_t point) {
    return point != left_out && (!selective_ || accepts(point));
  }

  /// A strategy offers each point at most once.
  void offer(const candidate& found) {
    if (wants(found.lower, found.point) && admits(found.point)) take(found);
  }

  virtual void offer_all(std::span<const candidate> found) {
    for (const candidate& each : found) offer(each);
  }

  /// The number of candidates that `preview` needs to set a first limit; 0 if it wants none.
  [[nodiscard]] virtual std::size_t preview_size() const { return 0; }
  /// Shows it candidates that are still to be offered.
  virtual void preview(std::span<const candidate> /*found*/) {}

  /// `offer`, for a point that is known to be wanted and admitted.
  virtual void take(const candidate& found) = 0;

  /// Measures whatever has been put off, which may lower the limit.
  virtual void settle() {}

  /// Later bounds are on this scale. A search starts on the identity.
  virtual void use_scale(const key_scale& scale) = 0;

 protected:
  collector() = default;
  collector(const collector&) = default;
  collector& operator=(const collector&) = default;
  ~collector() = default;

  /// Among points whose key equals the limit, only those before `last_tie` are wanted.
  void set_limit(double key, std::size_t last_tie = SIZE_MAX) {
    limit_ = key;
    last_tie_ = last_tie;
  }
  void want_nothing() { set_limit(-unbounded(), 0); }

  /// Has the next two consulted.
  void be_selective() { selective_ = true; }
  virtual bool accepts(std::size_t /*point*/) { return true; }
  virtual bool passes_over(std::size_t /*first*/, std::size_t /*last*/) { return false; }

 private:
  double limit_ = 0;
  std::size_t last_tie_ = 0;
  bool selective_ = false;
};

/// The collectors of queries that are searched together.
using query_batch = std::span<collector* const>;

/// The point at each position. Empty stands for the points' own order.
struct point_order {
  std::span<const std::size_t> points;

  [[nodiscard]] std::size_t operator[](std::size_t position) const {
    return points.empty() ? position : points[position];
  }
};

struct position_range {
  point_order order;
  std::size_t first;
  std::size_t last;
};

using range_search = function_ref<void(query_batch, const position_range&)>;

/// A strategy, ready for one call's queries.
struct route {
  point_order order;
  /// The number of queries that it is best given at once.
  std::size_t batch_size;
  function_ref<void(query_batch)> search;
  /// The order in which it is best given queries that are not the index's own points.
  point_order query_order = {};
};

}  // namespace farness::detail::inline FARNESS_FLAGS
