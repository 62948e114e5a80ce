#pragma once

// The family of metrics on places. Their folds take each place as a unit vector.

#include <array>
#include <cmath>
#include <cstddef>
#include <farness/detail/families/basic_metric.hpp>
#include <farness/detail/fold/along.hpp>
#include <farness/detail/simd/trigonometry.hpp>
#include <farness/lat_lon.hpp>
#include <type_traits>
#include <utility>

namespace farness::detail::inline FARNESS_FLAGS {

struct place_reader {
  using element = double;
  static constexpr std::size_t width = 3;

  static const double* read(lat_lon place, double* xyz) {
    using V = simd::lanes_t<simd::baseline_tier, double>;
    const double lon = std::abs(place.lon) <= 360 ? place.lon : std::fmod(place.lon, 360);
    std::array<double, 2> sines{};
    std::array<double, 2> cosines{};
    for (std::size_t k = 0; k < 2; k += V::size) {
      const auto turned =
          simd::sin_cos_degrees(select(V::indices() + k == 0, V(place.lat), V(lon)));
      turned.sine.store(&sines[k]);
      turned.cosine.store(&cosines[k]);
    }
    xyz[0] = (V(cosines[0]) * cosines[1]).first();
    xyz[1] = (V(cosines[0]) * sines[1]).first();
    xyz[2] = sines[0];
    return xyz;
  }
};

struct place_family {
  template <class A, class B>
  static constexpr bool accepts = std::is_same_v<std::pair<A, B>, std::pair<lat_lon, lat_lon>>;

  template <class A, class B>
  static void explain() {
    static_assert(never<A, B>,
                  "farness: this metric takes farness::lat_lon; as_lat_lon makes one of two "
                  "numbers, latitude first");
  }

  template <class A, class B>
  using result = double;

  template <class A, class B, class Metric>
  FARNESS_INLINE static std::size_t check(const Metric&, lat_lon place, point_label label) {
    if (std::abs(place.lat) > 90) [[unlikely]] {
      fail(Metric::name, label, " has latitude ", place.lat,
           ", outside [-90, 90]; are latitude and longitude swapped?");
    }
    return place_reader::width;
  }

  template <class Metric>
  FARNESS_INLINE static auto describe(const Metric& /*metric*/, lat_lon place) {
    std::array<double, place_reader::width> xyz{};
    place_reader::read(place, xyz.data());
    return xyz;
  }

  template <class Metric, class V>
  FARNESS_INLINE static V between(const Metric& metric, const std::array<V, place_reader::width>& a,
                                  const std::array<V, place_reader::width>& b) {
    const auto with = [&](const auto& total, std::size_t k)
                          FARNESS_LAMBDA { return metric.step(total, a[k], b[k]); };
    return metric.finish(with(with(with(metric.start(V(0)), 0), 1), 2));
  }

  template <class Metric>
  static double measure(const Metric& metric, lat_lon a, lat_lon b) {
    using Family = typename Metric::family;
    check_pair<place_family>(metric, a, b);
    return Family::between(metric, lane(Family::describe(metric, a)),
                           lane(Family::describe(metric, b)))
        .first();
  }

  template <class Metric, class X, class Y, class Engine>
  static void plan(const Metric& metric, const X& x, const Y& y, std::size_t /*length*/,
                   const Engine& engine) {
    engine.tiles(metric, place_reader{}, x, y);
  }
};

/// For a fold that works on the metric's `summary_of(place)` alone. The unit vectors serve a
/// search.
struct charted_family : place_family {
  template <class Metric>
  struct reader : place_reader {
    static void amend(lat_lon place, double* summary) {
      for (const auto& number : Metric::summary_of(place)) *summary++ = number.first();
    }
  };

  template <class Metric>
  FARNESS_INLINE static auto describe(const Metric& /*metric*/, lat_lon place) {
    return numbers_of(Metric::summary_of(place));
  }

  FARNESS_INLINE static auto between(const auto& metric, const auto& a, const auto& b) {
    return metric.between(a, b);
  }

  template <class Metric, class X, class Y, class Engine>
  static void plan(const Metric& metric, const X& x, const Y& y, std::size_t /*length*/,
                   const Engine& engine) {
    engine.tiles(metric, reader<Metric>{}, x, y);
  }
};

}  // namespace farness::detail::inline FARNESS_FLAGS

namespace farness {

/// The base of a metric between two `lat_lon`, in the unit of the sphere's radius: kilometres on
/// the Earth by default. A call throws std::invalid_argument for a latitude beyond ±90.
template <class Metric, class Family>
class place_metric : public basic_metric<Metric, Family> {
 public:
  static constexpr double earth_radius_km = 6371;

  [[nodiscard]] FARNESS_INLINE constexpr double radius() const { return radius_; }

 private:
  friend Metric;

  FARNESS_INLINE constexpr place_metric() = default;
  FARNESS_INLINE constexpr explicit place_metric(double radius) : radius_(radius) {
    if (!detail::simd::is_finite(radius) || radius <= 0) {
      detail::fail(Metric::name, "the radius is ", radius, ", but must be positive and finite");
    }
  }

  double radius_ = earth_radius_km;
};

}  // namespace farness
