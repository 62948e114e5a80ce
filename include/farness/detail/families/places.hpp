#pragma once

// The family of metrics on places. Their folds take each place as a unit vector.

#include <array>
#include <cmath>
#include <cstddef>
#include <farness/detail/families/basic_metric.hpp>
#include <farness/detail/fold/along.hpp>
#include <farness/detail/fold/lists.hpp>
#include <farness/detail/simd/trigonometry.hpp>
#include <farness/lat_lon.hpp>
#include <type_traits>
#include <utility>

namespace farness::detail::inline FARNESS_FLAGS {

/// The longitude, brought to within ±`limit` if it is beyond. That rounds nothing.
FARNESS_INLINE double wrapped_longitude(lat_lon place, double limit) {
  return std::abs(place.lon) <= limit ? place.lon : std::remainder(place.lon, 360);
}

struct place_reader {
  using element = double;
  static constexpr std::size_t width = 3;

  static const double* read(lat_lon place, double* xyz) {
    using V = simd::lanes_t<simd::baseline_tier, double>;
    const double lon = wrapped_longitude(place, 360);
    std::array<double, 2> sines{};
    std::array<double, 2> cosines{};
    // NOLINTNEXTLINE(bugprone-infinite-loop): k does grow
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

/// One pair of places, in neighbouring lanes.
template <class Metric>
struct place_pair_job {
  using element = double;

  template <class Tier>
  FARNESS_INLINE static double run(const Metric* metric, lat_lon a, lat_lon b) {
    using V = simd::lanes_t<Tier, double>;
    using Family = typename Metric::family;
    if constexpr (V::size == 1) {
      return Family::between(*metric, Family::describe(V(a.lat), V(a.lon)),
                             Family::describe(V(b.lat), V(b.lon)))
          .first();
    } else {
      const auto by_turns = [](double x, double y) FARNESS_LAMBDA {
        return V::of([&](std::size_t i) FARNESS_LAMBDA { return i % 2 == 0 ? x : y; });
      };
      const auto both = Family::describe(by_turns(a.lat, b.lat), by_turns(a.lon, b.lon));
      const auto others = from_parts<std::remove_const_t<decltype(both)>>(
          [&](std::size_t p) FARNESS_LAMBDA { return simd::exchange<1>(both[p]); });
      return Family::between(*metric, both, others).first();
    }
  }
};

/// One side of a list. A place that all the pairs share fills only one register.
struct listed_places {
  bool shared;
  std::array<double, pairs_at_once> lats;
  std::array<double, pairs_at_once> lons;

  template <class Points>
  FARNESS_INLINE listed_places(const list_side<Points>& side, std::size_t count, double limit)
      : shared(side.step == 0) {
    for (std::size_t n = 0; n < (shared ? list_multiple : count); ++n) {
      const lat_lon place = side[n];
      lats[n] = place.lat;
      lons[n] = wrapped_longitude(place, limit);
    }
  }
};

/// Every tier that fuses gives each lane the same bits, and so those of `place_pair_job`.
template <class Metric>
struct place_list_job {
  using element = double;

  template <class Tier>
  FARNESS_INLINE static void run(const Metric* metric, const listed_places* a,
                                 const listed_places* b, std::size_t count, double* out) {
    using V = simd::lanes_t<Tier, double>;
    using Family = typename Metric::family;
    const auto from = [](const listed_places* side, std::size_t n) FARNESS_LAMBDA {
      return Family::describe(V::load(&side->lats[n]), V::load(&side->lons[n]));
    };
    auto left = from_parts<decltype(from(a, 0))>([](std::size_t) FARNESS_LAMBDA { return 0; });
    auto right = copy_of(left);
    for (std::size_t n = 0; n < count; n += V::size) {
      if (n == 0 || !a->shared) assign(left, from(a, n));
      if (n == 0 || !b->shared) assign(right, from(b, n));
      Family::between(*metric, left, right).store(out + n);
    }
  }
};

struct place_family {
  static constexpr double widest_longitude = 360;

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

  /// The numbers that `between` takes: here, unit vectors.
  template <class V>
  FARNESS_INLINE static std::array<V, place_reader::width> describe(const V& lat, const V& lon) {
    const auto north = simd::sin_cos_degrees(lat);
    const auto east = simd::sin_cos_degrees(lon);
    return {north.cosine * east.cosine, north.cosine * east.sine, north.sine};
  }

  template <class Metric, class V>
  FARNESS_INLINE static V between(const Metric& metric, const std::array<V, place_reader::width>& a,
                                  const std::array<V, place_reader::width>& b) {
    const auto with = [&](const auto& total, std::size_t k)
                          FARNESS_LAMBDA { return metric.step(total, a[k], b[k]); };
    return metric.finish(with(with(with(metric.start(V(0)), 0), 1), 2));
  }

  template <bool Checked = false, class Metric>
  FARNESS_INLINE static double measure(const Metric& metric, lat_lon a, lat_lon b) {
    if constexpr (!Checked) check_pair<place_family>(metric, a, b);
    a.lon = wrapped_longitude(a, Metric::family::widest_longitude);
    b.lon = wrapped_longitude(b, Metric::family::widest_longitude);
    return simd::dispatch_within<place_pair_job<Metric>, simd::avx2_tier, simd::avx2_tier>(
        std::size_t{0}, &metric, a, b);
  }

  template <class Metric, class Left, class Right>
  FARNESS_INLINE static listing measure_list(const Metric& metric, const list_side<Left>& a,
                                             const list_side<Right>& b, std::size_t count,
                                             double* out) {
    const listed_places left(a, count, Metric::family::widest_longitude);
    const listed_places right(b, count, Metric::family::widest_longitude);
    simd::dispatch_from_common<place_list_job<Metric>>(SIZE_MAX, &metric, &left, &right, count,
                                                       out);
    return listing::whole;
  }

  template <class Metric, class X, class Y, class Engine>
  static void plan(const Metric& metric, const X& x, const Y& y, std::size_t /*length*/,
                   const Engine& engine) {
    engine.tiles(metric, place_reader{}, x, y);
  }
};

/// For a metric that takes latitudes and longitudes as they are, and whose fold works on its
/// `summary_of(place)` alone. The unit vectors serve a search.
struct charted_family : place_family {
  static constexpr double widest_longitude = 180;

  template <class Metric>
  struct reader : place_reader {
    static void amend(lat_lon place, double* summary) {
      for (const auto& number : Metric::summary_of(place)) *summary++ = number.first();
    }
  };

  template <class V>
  FARNESS_INLINE static std::array<V, 2> describe(const V& lat, const V& lon) {
    return {lat, lon};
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
