#pragma once

// Collects the k nearest points. Measuring is put off: the k-th smallest upper bound serves as the
// limit meanwhile, and most candidates are overtaken before anyone has to measure them.

#include <algorithm>
#include <array>
#include <cstddef>
#include <farness/detail/engine/buffer.hpp>
#include <farness/detail/search/collector.hpp>
#include <farness/detail/search/selection.hpp>
#include <farness/neighbours.hpp>
#include <vector>

namespace farness::detail::inline FARNESS_FLAGS {

template <class Result>
class nearest_collector final : public collector {
 public:
  /// k is at least 1. The result for query q goes to `results[q]`.
  nearest_collector(std::size_t k, measurer<Result> measure, const point_filter* filter,
                    neighbours<Result>* results)
      : k_(k), measure_(measure), filter_(filter), results_(results) {
    if (filter != nullptr) be_selective();
  }

  static std::size_t bytes_for(std::size_t k) { return capacity_for(k) * 2 * sizeof(candidate); }

  bool start(std::size_t /*position*/) {
    pending_.reserve(capacity_for(k_));
    best_.clear();
    use_scale({});
    return true;
  }

  void finish() {
    settle();
    sort_neighbours(best_);
    results_[query] = best_;
  }

  void take(const candidate& found) override {
    pending_.push_back(found);
    if (k_ <= tracked && found.upper < limit()) track(found.upper);
    if (pending_.size() >= capacity_for(k_)) make_room();
  }

  void settle() override {
    drop_overtaken();
    for (std::size_t count = k_; !pending_.empty(); count *= 2) measure_lowest(count);
  }

  void use_scale(const key_scale& scale) override {
    settle();
    scale_ = scale;
    if (k_ <= tracked) std::fill_n(uppers_.begin(), k_, unbounded());
    set_limit(unbounded());
    limit_by_best();
  }

 private:
  /// Up to this k the limit follows every candidate, and beyond it every so many.
  static constexpr std::size_t tracked = 32;

  static std::size_t capacity_for(std::size_t k) { return (k <= tracked ? 6 : 3) * k + 32; }

  bool accepts(std::size_t point) override { return (*filter_)(query, point); }

  void lower_limit(double key) {
    if (key < limit()) set_limit(key);
  }

  /// Inserts into the sorted upper bounds, without a branch to mispredict.
  void track(double upper) {
    for (std::size_t i = k_ - 1; i > 0; --i) {
      uppers_[i] = std::min<double>(uppers_[i], std::max<double>(uppers_[i - 1], upper));
    }
    uppers_[0] = std::min<double>(uppers_[0], upper);
    lower_limit(uppers_[k_ - 1]);
  }

  void make_room() {
    if (k_ > tracked) lower_limit(nth_bound(&candidate::upper, k_));
    drop_overtaken();
    // Loose bounds and ties leave many that only measuring can tell apart.
    const std::size_t crowded = capacity_for(k_) * 2 / 3;
    if (pending_.size() > crowded) measure_lowest(k_);
    if (pending_.size() > crowded) settle();
  }

  double nth_bound(double candidate::*bound, std::size_t n) {
    bounds_.resize(pending_.size());
    for (std::size_t i = 0; i < pending_.size(); ++i) bounds_[i] = pending_[i].*bound;
    return nth_smallest(bounds_, n - 1);
  }

  void drop_overtaken() {
    std::size_t kept = 0;
    for (const candidate found : pending_) {
      pending_[kept] = found;
      kept += static_cast<std::size_t>(wants(found.lower, found.point));
    }
    pending_.resize(kept);
  }

  /// Measures the `count` most promising candidates, or a few more.
  void measure_lowest(std::size_t count) {
    const bool all = pending_.size() <= count + count / 4 + 2;
    const double threshold = all ? unbounded() : nth_bound(&candidate::lower, count);
    std::size_t kept = 0;
    for (const candidate found : pending_) {
      if (!all && found.lower > threshold) {
        pending_[kept++] = found;
      } else if (const Result distance = distance_of(found, query, measure_);
                 !simd::is_nan(distance)) {
        best_.push_back({found.point, distance});
      }
    }
    pending_.resize(kept);
    limit_by_best();
    drop_overtaken();
  }

  void limit_by_best() {
    if (best_.size() < k_) return;
    const neighbour<Result> worst = keep_nearest(best_, k_);
    const double key = scale_.key_of(static_cast<double>(worst.distance));
    if (key <= limit()) set_limit(key, fits_key<Result> ? worst.index : SIZE_MAX);
  }

  std::size_t k_;
  measurer<Result> measure_;
  const point_filter* filter_;
  neighbours<Result>* results_;
  key_scale scale_;
  std::array<double, tracked> uppers_{};
  std::vector<candidate> pending_;
  std::vector<double> bounds_;
  neighbours<Result> best_;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
