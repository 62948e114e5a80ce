#pragma once

// Collects the points within a radius.

#include <cstddef>
#include <farness/detail/engine/threads.hpp>
#include <farness/detail/search/collector.hpp>
#include <farness/detail/search/selection.hpp>
#include <farness/neighbours.hpp>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

template <class Result>
bool inside(Result distance, double radius) {
  return !simd::is_nan(distance) &&
         static_cast<std::common_type_t<Result, double>>(distance) <= radius;
}

class radius_collector : public collector {
 public:
  void use_scale(const key_scale& scale) final {
    if (!satisfied()) set_limit(scale.key_of(radius_));
  }

 protected:
  explicit radius_collector(double radius) : radius_(radius) {}
  radius_collector(const radius_collector&) = default;
  radius_collector& operator=(const radius_collector&) = default;
  ~radius_collector() = default;

  [[nodiscard]] double radius() const { return radius_; }
  void restart() { set_limit(radius_); }

 private:
  double radius_;
};

/// The result for query q goes to `results[q]`.
template <class Result>
class within_collector final : public radius_collector {
 public:
  within_collector(double radius, measurer<Result> measure, const point_filter* filter,
                   neighbours<Result>* results)
      : radius_collector(radius), measure_(measure), filter_(filter), results_(results) {
    if (filter != nullptr) be_selective();
  }

  bool start(std::size_t /*position*/) {
    restart();
    found_.clear();
    return true;
  }

  void take(const candidate& found) override {
    const Result distance = distance_of(found, query, measure_);
    if (inside(distance, radius())) found_.push_back({found.point, distance});
  }

  void finish() {
    sort_neighbours(found_);
    results_[query] = found_;
  }

 private:
  bool accepts(std::size_t point) override { return (*filter_)(point); }

  measurer<Result> measure_;
  const point_filter* filter_;
  neighbours<Result>* results_;
  neighbours<Result> found_;
};

/// `visit(i, j, distance)`
template <class Result>
using pair_visitor = function_ref<void(std::size_t, std::size_t, Result)>;

/// Reports each pair of points once, from the later of their positions.
template <class Result>
class pair_collector final : public radius_collector {
 public:
  pair_collector(double radius, measurer<Result> measure, crew& workers, pair_visitor<Result> visit)
      : radius_collector(radius), measure_(measure), workers_(&workers), visit_(visit) {}

  bool start(std::size_t position) {
    restart();
    end_position = position;
    return true;
  }

  void take(const candidate& found) override {
    constexpr std::size_t most_held = 256;
    const Result distance = distance_of(found, query, measure_);
    if (inside(distance, radius())) held_.push_back({found.point, distance});
    if (held_.size() == most_held) finish();
  }

  void finish() {
    if (held_.empty()) return;
    workers_->in_turn([&] {
      for (const auto [point, distance] : held_) {
        visit_(smaller(point, query), larger(point, query), distance);
      }
    });
    held_.clear();
    if (workers_->stopped()) want_nothing();
  }

 private:
  measurer<Result> measure_;
  crew* workers_;
  pair_visitor<Result> visit_;
  neighbours<Result> held_;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
