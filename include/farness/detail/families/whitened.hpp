#pragma once

// The family of metrics that are Euclidean after a linear map: the metric's `whitening()`.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <farness/detail/column_factors.hpp>
#include <farness/detail/families/vectors.hpp>
#include <farness/metrics/euclidean.hpp>
#include <span>
#include <type_traits>
#include <vector>

namespace farness::detail::inline FARNESS_FLAGS {

/// z = W (x − centre), for a lower triangular W.
struct whitening {
  /// Rows of W that are multiplied together: four AVX-512 registers.
  static constexpr std::size_t strip = 32;

  std::vector<double> centre;
  /// Strip after strip; within one, column after column as far as the diagonal.
  std::vector<double> strips;
  /// In place of the strips, if W is diagonal.
  column_factors diagonal;
  /// A computed z is off by at most this much of its length.
  double rounding = 0;

  [[nodiscard]] std::size_t dimension() const { return centre.size(); }
  [[nodiscard]] std::size_t padded_dimension() const {
    return (dimension() + strip - 1) / strip * strip;
  }

  /// `entry(i, k)` is W's, and is asked for only where k ≤ i.
  template <class Entry>
  void set_factor(const Entry& entry) {
    for (std::size_t first = 0; first < dimension(); first += strip) {
      for (std::size_t k = 0; k < std::min<std::size_t>(first + strip, dimension()); ++k) {
        for (std::size_t i = first; i < first + strip; ++i) {
          strips.push_back(k <= i && i < dimension() ? entry(i, k) : 0);
        }
      }
    }
  }
};

/// z = W x, always summed in the same order. z has room for the padded dimension. Returns |z|².
struct whiten_job {
  using element = double;

  template <class Tier>
  FARNESS_INLINE static double run(const whitening* map, const double* x, double* z) {
    using V = simd::lanes_t<Tier, double>;
    constexpr std::size_t strip = whitening::strip;
    const std::size_t dimension = map->dimension();
    const double* column = map->strips.data();
    V squares = 0;
    for (std::size_t first = 0; first < dimension; first += strip) {
      std::array<V, strip / V::size> sums;
#pragma GCC unroll 32
      for (V& sum : sums) sum = 0;
      const std::size_t columns = first + strip < dimension ? first + strip : dimension;
      for (std::size_t k = 0; k < columns; ++k, column += strip) {
#pragma GCC unroll 32
        for (std::size_t r = 0; r < sums.size(); ++r) {
          sums[r] = fma(V::load(column + r * V::size), x[k], sums[r]);
        }
      }
#pragma GCC unroll 32
      for (std::size_t r = 0; r < sums.size(); ++r) {
        sums[r].store(z + first + r * V::size);
        squares = fma(sums[r], sums[r], squares);
      }
    }
    return combine_lanes(sum_of_squares{}, squares).first();
  }
};

template <class A, class B>
FARNESS_INLINE void subtract(const A& a, const B& b, double scale, double* difference) {
  using exact = exact_t<A, B>;
  for (std::size_t k = 0; k < a.size(); ++k) {
    difference[k] =
        static_cast<double>(static_cast<exact>(a[k]) * scale - static_cast<exact>(b[k]) * scale);
  }
}

/// W × scale × (a − b), in a buffer of the padded dimension.
template <class A, class B>
void whiten_difference(const whitening& map, const A& a, const B& b, double scale, double* z) {
  copied_elements<double> difference(map.dimension());
  double* const x = difference.data();
  subtract(a, b, scale, x);
  if (map.diagonal.size() == 0) simd::dispatch<whiten_job>(&map, difference.begin(), z);
  const auto* const diagonal = map.diagonal.in<double>();
  for (std::size_t k = 0; k < map.diagonal.size(); ++k) z[k] = x[k] * diagonal[k];
}

/// |W (a − b)|² for a diagonal W, in one pass.
template <class T>
struct scaled_squares {
  const T* scales;

  template <class V>
  FARNESS_INLINE V step_at(const V& sum, const auto& column, const V& a, const V& b) const {
    const V z = (a - b) * column(scales);
    return fma(z, z, sum);
  }
};

/// z = (x − centre) × a diagonal W, rounded to T.
template <class T>
struct standardize_job {
  using element = double;

  template <class Tier, class Cursor>
  FARNESS_INLINE static void run(std::size_t length, const whitening* map, Cursor x, T* z) {
    using V = simd::lanes_t<Tier, double>;
    const double* const centre = map->centre.data();
    const auto* const diagonal = map->diagonal.in<double>();
    for_each_whole_register<V>(length, [&](std::size_t k) FARNESS_LAMBDA {
      ((x.template load<V>(k) - V::load(centre + k)) * V::load(diagonal + k)).store(z + k);
    });
  }
};

template <class T>
struct whitening_reader {
  using element = T;
  const whitening& map;
  std::size_t width = map.dimension();

  template <class P>
  const T* read(const P& point, T* scratch) const {
    const auto& in_place = stored(point);
    if constexpr (fits_lanes<P, T>) {
      if (map.diagonal.size() != 0) {
        simd::dispatch_along<standardize_job<T>>(width, &map, cursor_of(elements_of(in_place)),
                                                 scratch);
        return scratch;
      }
    }
    copied_elements<double> z(map.padded_dimension());
    whiten_difference(map, elements_of(in_place), std::span<const double>(map.centre), 1, z.data());
    std::transform(z.data(), z.data() + width, scratch, [](double x) { return static_cast<T>(x); });
    return scratch;
  }

  /// Each whitened point carries a rounding error in proportion to its length. That must stay
  /// within a quarter of the tolerance, t × max(distance, 1).
  template <class P>
  double doubt(const P& point, const T* z) const {
    const auto length =
        static_cast<double>(std::sqrt(fold_point<T, sum_of_squares>(std::span(z, width))));
    if (simd::is_nan(length)) return has_nan(point) ? 0 : simd::plus_infinity<double>();
    const double error_over_tolerance =
        std::is_same_v<T, float> ? 0x1p-24 / 1e-5
                                 : (2 + std::sqrt(static_cast<double>(width))) * 0x1p-53 / 1e-12;
    const double least_trusted = 4 * error_over_tolerance * length;
    return least_trusted > 1 ? least_trusted : 0;
  }

 private:
  template <class P>
  static bool has_nan(const P& point) {
    const auto& in_place = stored(point);
    return std::ranges::any_of(elements_of(in_place), [](auto x) { return simd::is_nan(x); });
  }
};

template <class A, class B>
[[gnu::noinline]] double careful_whitened_distance(const whitening& map, A a, B b) {
  const auto scaled_distance = [&](double scale) {
    copied_elements<double> z(map.padded_dimension());
    copied_elements<double> origin(a.size());
    std::fill_n(origin.data(), a.size(), 0);
    whiten_difference(map, a, b, scale, z.data());
    return euclidean{}(std::span(z.data(), a.size()), origin) / scale;
  };
  const double distance = scaled_distance(1);
  // An overflow on the way need not be one in the result.
  return simd::is_finite(distance) ? distance : scaled_distance(0x1p-64);
}

/// |W (a − b)|², which may be out of range.
template <bool Diagonal, class A, class B>
double whitened_squares(const whitening& map, const A& a, const B& b) {
  if constexpr (Diagonal) {
    const scaled_squares<double> fold{map.diagonal.in<double>()};
    return static_cast<double>(fold_pair<exact_t<A, B>>(fold, a, b));
  } else {
    copied_elements<double> x(a.size());
    copied_elements<double> z(map.padded_dimension());
    subtract(a, b, 1, x.data());
    return simd::dispatch<whiten_job>(&map, x.begin(), z.data());
  }
}

template <bool Diagonal, class A, class B>
[[gnu::noinline]] double whitened_distance(const whitening& map, A a, B b) {
  const double squares = whitened_squares<Diagonal>(map, a, b);
  if (squares > 0x1p-900 && squares < 0x1p1000) return sqrt(lane(squares)).first();
  return careful_whitened_distance(map, a, b);
}

struct whitened_family : vector_family {
  template <class A, class B, class Metric, class P>
  FARNESS_INLINE static std::size_t check(const Metric& metric, const P& point, point_label label) {
    const std::size_t length = vector_family::check<A, B>(metric, point, label);
    check_dimension(Metric::name, point, label, metric.dimension());
    return length;
  }

  /// Subtracts first and whitens after, so that no offset can cost digits.
  template <bool Checked = false, class Metric, class A, class B>
  FARNESS_INLINE static auto measure(const Metric& metric, const A& a, const B& b) {
    if constexpr (!Checked) check_pair<whitened_family>(metric, a, b);
    const auto& stored_a = stored(a);
    const auto& stored_b = stored(b);
    if constexpr (has_quick_form<Metric, A, B>) {
      const auto distance =
          quick_value_of<result<A, B>>(metric, elements_of(stored_a), elements_of(stored_b));
      if (!simd::is_nan(distance)) return distance;
    }
    return simd::rounded_to<result<A, B>>(whitened_distance<has_quick_sums<Metric, double>>(
        metric.whitening(), elements_of(stored_a), elements_of(stored_b)));
  }

  template <class Metric, class X, class Y, class Engine>
  static void plan(const Metric& metric, const X& x, const Y& y, std::size_t /*length*/,
                   const Engine& engine) {
    engine.tiles(euclidean{}, whitening_reader<typename Engine::result>{metric.whitening()}, x, y);
  }
};

}  // namespace farness::detail::inline FARNESS_FLAGS

namespace farness {

/// The base of a metric that has a `whitening()`. A call throws std::invalid_argument for a point
/// of another dimension.
template <class Metric>
class whitened_metric : public basic_metric<Metric, detail::whitened_family> {
 public:
  FARNESS_INLINE static constexpr metric_properties properties() { return true_metric; }

  [[nodiscard]] FARNESS_INLINE std::size_t dimension() const { return map().dimension(); }

  /// Against the exact result of the same whitening. A point that is trusted in a matrix lies
  /// within 2,048 deviations of the centre.
  [[nodiscard]] FARNESS_INLINE error_bound error(double t) const {
    const double share = t + 4096 * map().rounding;
    return {.relative = share, .absolute = share};
  }
  [[nodiscard]] FARNESS_INLINE geometry shape(std::size_t /*length*/) const {
    return {.drift = map().rounding};
  }

 private:
  friend Metric;
  FARNESS_INLINE whitened_metric() = default;

  [[nodiscard]] FARNESS_INLINE const detail::whitening& map() const {
    return static_cast<const Metric&>(*this).whitening();
  }
};

}  // namespace farness
