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
#include <span>
#include <vector>

namespace farness::detail::inline FARNESS_FLAGS {

template <class Result>
struct nearest_task {
  /// At least 1.
  std::size_t k;
  measurer<Result> measure;
  point_memory memory = {};
  const point_filter* filter = nullptr;
  /// Whether each query is one of the points, and leaves itself out.
  bool others = false;
  /// One for each query.
  neighbours<Result>* results = nullptr;
};

template <class Result>
class nearest_collector final : public collector {
 public:
  explicit nearest_collector(const nearest_task<Result>& task) : task_(&task), k_(task.k) {
    if (task.filter != nullptr) be_selective();
  }

  static std::size_t bytes_for(std::size_t k) {
    return capacity_for(k) * (sizeof(candidate) + sizeof(double)) +
           2 * k * sizeof(neighbour<Result>);
  }

  bool start(std::size_t /*position*/) {
    pending_.resize(capacity_for(k_) + largest_offer);
    best_.clear();
    best_.reserve(2 * k_ + 2);
    left_out = task_->others ? query : SIZE_MAX;
    use_scale({});
    return true;
  }

  void finish() {
    finishing_ = true;
    settle();
    finishing_ = false;
    sort_neighbours(best_, 0, smaller(k_, best_.size()));
    task_->results[query].assign(best_.data(), best_.data() + smaller(k_, best_.size()));
  }

  void take(const candidate& found) override { append({&found, 1}); }

  void offer_all(std::span<const candidate> found) override {
    if (task_->filter != nullptr) return collector::offer_all(found);
    append(found);
  }

  [[nodiscard]] std::size_t preview_size() const override {
    const bool helps = k_ <= tracked && task_->filter == nullptr && !simd::is_finite(limit());
    return helps ? k_ + static_cast<std::size_t>(task_->others) : 0;
  }

  void preview(std::span<const candidate> found) override {
    const std::array<double, tracked> before = uppers_;
    for (const candidate& each : found) {
      if (each.point != left_out) track(each.upper);
    }
    lower_limit(uppers_[k_ - 1]);
    uppers_ = before;
  }

  void settle() override {
    drop_overtaken();
    for (std::size_t count = k_; waiting_ != 0; count *= 2) measure_lowest(count);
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

  static std::size_t capacity_for(std::size_t k) { return (k <= tracked ? 8 : 3) * k + 32; }

  bool accepts(std::size_t point) override { return (*task_->filter)(point); }

  void lower_limit(double key) {
    if (key < limit()) set_limit(key);
  }

  /// Whether a candidate is wanted is asked later, of many at once and without a branch.
  void append(std::span<const candidate> found) {
    for (const candidate& each : found) {
      if (each.point == left_out) continue;
      pending_[waiting_++] = each;
      if (k_ <= tracked) track(each.upper);
    }
    if (k_ <= tracked) lower_limit(uppers_[k_ - 1]);
    if (waiting_ >= capacity_for(k_)) make_room();
  }

  /// Inserts into the sorted upper bounds, without a branch to mispredict.
  void track(double upper) {
    double* const uppers = uppers_.data();
    for (std::size_t i = 0, k = k_; i < k; ++i) {
      const double held = uppers[i];
      uppers[i] = std::min<double>(held, upper);
      upper = std::max<double>(held, upper);
    }
  }

  void make_room() {
    if (k_ > tracked) lower_limit(nth_bound(&candidate::upper, k_));
    drop_overtaken();
    // Loose bounds and ties leave many that only measuring can tell apart.
    const std::size_t crowded = capacity_for(k_) * 3 / 4;
    if (waiting_ > crowded) measure_lowest(k_);
    if (waiting_ > crowded) settle();
  }

  double nth_bound(double candidate::* bound, std::size_t n) {
    bounds_.resize(waiting_);
    for (std::size_t i = 0; i < waiting_; ++i) bounds_[i] = pending_[i].*bound;
    return nth_smallest(bounds_, n - 1);
  }

  void drop_overtaken() {
    candidate* kept = pending_.data();
    for (const candidate& each : std::span(pending_.data(), waiting_)) {
      const bool wanted = wants(each.lower, each.point);
      *kept = each;
      kept += static_cast<std::ptrdiff_t>(wanted);
    }
    waiting_ = static_cast<std::size_t>(kept - pending_.data());
  }

  /// Measures the `count` most promising candidates, or a few more.
  void measure_lowest(std::size_t count) {
    candidate* const last = pending_.data() + waiting_;
    candidate* first = pending_.data();
    if (waiting_ > count + count / 4 + 4) {
      const double threshold = nth_bound(&candidate::lower, count);
      first = partition_without_branches(first, last,
                                         [&](const candidate& c) { return c.lower > threshold; });
    }
    measure({first, last});
    waiting_ = static_cast<std::size_t>(first - pending_.data());
    if (waiting_ == 0 && finishing_) return;
    limit_by_best();
    drop_overtaken();
  }

  void measure(std::span<const candidate> chosen) {
    const point_memory& memory = task_->memory;
    const std::size_t ahead = 2 + 2048 / larger(memory.bytes_each, 128);
    for (std::size_t i = 0, fetched = 0; i < chosen.size(); ++i) {
      for (; fetched < smaller(i + ahead, chosen.size()); ++fetched) {
        if (chosen[fetched].lower != chosen[fetched].upper) memory.fetch(chosen[fetched].point);
      }
      const Result distance = distance_of(chosen[i], query, task_->measure);
      if (!simd::is_nan(distance)) best_.push_back({chosen[i].point, distance});
    }
  }

  void limit_by_best() {
    if (best_.size() < k_) return;
    const neighbour<Result> worst = keep_nearest(best_, k_);
    const double key = scale_.key_of(static_cast<double>(worst.distance));
    if (key <= limit()) set_limit(key, fits_key<Result> ? worst.index : SIZE_MAX);
  }

  const nearest_task<Result>* task_;
  std::size_t k_;
  key_scale scale_;
  std::array<double, tracked> uppers_{};
  /// Its first `waiting_` have not been measured.
  std::vector<candidate> pending_;
  std::size_t waiting_ = 0;
  bool finishing_ = false;
  std::vector<double> bounds_;
  neighbours<Result> best_;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
